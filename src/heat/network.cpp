#include "heat/network.h"

#include "core/check.h"

#include <bit>

namespace scoria {
namespace {

using heat_law::longest_stride;

// Of a node's stride, the share that links may take before the lattice has any.
constexpr float links_first = 0.7F;

// Steps times nodes. It bounds the cost of good conductors in small cells.
constexpr double most_work = 1 << 22;
constexpr double always_affordable_steps = 16;

// The lattice reads this far past the last node.
constexpr Node padding = Network::strides.back();

float film_coefficient(float celsius, float emissivity, const Atmosphere& air) {
    const float own = std::max(celsius - static_cast<float>(absolute_zero), 0.0F);
    const auto other = static_cast<float>(air.temperature - absolute_zero);
    return heat_law::film_between(own, other, static_cast<float>(air.convection), emissivity);
}

// Floats that are not negative have the order of their bits, whose greatest is found in SIMD lanes.
std::int32_t bits_of(float value) {
    return std::bit_cast<std::int32_t>(value);
}

} // namespace

void Network::start(Arena& arena, Node nodes, Node first_in_lattice) {
    first_in_lattice_ = first_in_lattice;
    runs_.clear();
    links_.clear();
    seams_.clear();
    skins_.clear();
    supplies_.clear();
    for (std::span<float>* values : {&kilograms_, &enthalpies_, &per_kilogram_, &capacities_}) {
        *values = arena.take<float>(nodes);
    }
    gains_ = arena.take<float>(nodes + padding, 0).first(nodes);
    temperatures_ = arena.take<float>(nodes + padding, 0).first(nodes);
    fluxes_ = arena.take<float>(nodes);
    for (std::span<float>& conductances : lattice_) {
        conductances = arena.take<float>(nodes, 0);
    }
}

void Network::add_run(Node end, const HeatCurve& curve, double slightest) {
    const Node first = runs_.empty() ? 0 : runs_.back().end;
    const auto specific_heat = static_cast<float>(curve.least_specific_heat());
    runs_.push_back(
        {first, end, curve, std::max(static_cast<float>(slightest) * specific_heat, 1e-20F)});
    for (std::size_t node = first; node < end; ++node) {
        per_kilogram_[node] = 1 / std::max(kilograms_[node], 1e-20F);
        capacities_[node] = kilograms_[node] * specific_heat;
    }
}

void Network::find_temperatures() {
    for (const Run& run : runs_) {
        const auto plateau = static_cast<float>(run.curve.plateau);
        const auto solid_until = static_cast<float>(run.curve.solid_until);
        const auto liquid_from = static_cast<float>(run.curve.liquid_from);
        const auto boils_from = static_cast<float>(run.curve.boils_from);
        const auto cold_slope = static_cast<float>(run.curve.cold_slope);
        const auto hot_slope = static_cast<float>(run.curve.hot_slope);
        for (std::size_t node = run.first; node < run.end; ++node) {
            const float enthalpy = enthalpies_[node] + gains_[node] * per_kilogram_[node];
            const float cold = enthalpy < solid_until ? enthalpy : solid_until;
            const float unboiled = enthalpy < boils_from ? enthalpy : boils_from;
            const float hot = unboiled > liquid_from ? unboiled : liquid_from;
            temperatures_[node] =
                plateau + (cold - solid_until) * cold_slope + (hot - liquid_from) * hot_slope;
        }
    }
}

// Chooses the number of steps, and turns each conductance into what one step moves.
std::uint32_t Network::plan(Arena& arena, double seconds, const Atmosphere& air) {
    const std::size_t nodes = gains_.size();
    const auto sum = [&](std::span<const Link> links) {
        const std::span<float> loads = arena.take<float>(nodes + padding, 0); // W/K
        for (const Link& link : links) {
            loads[link.a] += link.conductance;
            loads[link.b] += link.conductance;
        }
        return loads;
    };
    const std::span<float> linked = sum(links_);
    const std::span<float> latticed = sum(seams_);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const Node offset : {Node{0}, strides[axis]}) {
            for (std::size_t node = first_in_lattice_; node < nodes; ++node) {
                latticed[node + offset] += lattice_[axis][node];
            }
        }
    }
    for (std::size_t node = 0; node < nodes; ++node) {
        fluxes_[node] = linked[node] + latticed[node];
    }
    // The air cannot overshoot, so it asks for steps only to keep up with the fourth power.
    for (const Skin& skin : skins_) {
        fluxes_[skin.node] +=
            4 * skin.area * film_coefficient(temperatures_[skin.node], skin.emissivity, air);
    }
    std::int32_t fastest = 0;
    for (const Run& run : runs_) {
        for (std::size_t node = run.first; node < run.end; ++node) {
            const float capacity = std::max(capacities_[node], run.slightest);
            fastest = std::max(fastest, bits_of(fluxes_[node] / capacity));
        }
    }
    const double affordable =
        std::max(most_work / static_cast<double>(nodes + 64), always_affordable_steps);
    const double wanted = seconds * std::bit_cast<float>(fastest) / longest_stride + 1;
    const double steps = std::floor(std::min(wanted, affordable));
    weaken(linked, latticed, static_cast<float>(seconds / steps));
    return static_cast<std::uint32_t>(steps);
}

// Each load becomes the longest step that its node can take with it. Links come first, since they
// bring a melting cell its heat, and the less is left of that cell the less its lattice matters.
void Network::weaken(std::span<float> linked, std::span<float> latticed, float step) {
    const std::size_t nodes = gains_.size();
    for (std::size_t node = 0; node < nodes; ++node) {
        const float room = longest_stride * capacities_[node];
        const float links = linked[node] + 1e-30F;
        const float lattice = latticed[node] + 1e-30F;
        const float fair = std::min(links / links_first, links + lattice);
        linked[node] = std::min(room / fair, step);
        latticed[node] = std::min(std::max(room - linked[node] * links, 0.0F) / lattice, step);
    }
    for (Link& link : links_) {
        link.conductance *= std::min(linked[link.a], linked[link.b]);
    }
    for (Link& seam : seams_) {
        seam.conductance *= std::min(latticed[seam.a], latticed[seam.b]);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float* further = &latticed[strides[axis]];
        for (std::size_t node = first_in_lattice_; node < nodes; ++node) {
            lattice_[axis][node] *= latticed[node] < further[node] ? latticed[node] : further[node];
        }
    }
}

void Network::conduct() {
    const float* temperatures = temperatures_.data();
    float* gains = gains_.data();
    for (const Vector<Link>* links : {&links_, &seams_}) {
        for (const Link& link : *links) {
            const float flux = link.conductance * (temperatures[link.b] - temperatures[link.a]);
            gains[link.a] += flux;
            gains[link.b] -= flux;
        }
    }
    const std::size_t nodes = gains_.size();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t stride = strides[axis];
        for (std::size_t node = first_in_lattice_; node < nodes; ++node) {
            fluxes_[node] =
                lattice_[axis][node] * (temperatures[node + stride] - temperatures[node]);
            gains[node] += fluxes_[node];
        }
        for (std::size_t node = first_in_lattice_; node < nodes; ++node) {
            gains[node + stride] -= fluxes_[node];
        }
    }
}

// Conduction may use up half of a node's way to its neighbours, and the air gets under the other.
void Network::meet_air(float step, const Atmosphere& air, Trade& trade) {
    for (const Skin& skin : skins_) {
        const float celsius = temperatures_[skin.node];
        const float wanted = skin.area * step * film_coefficient(celsius, skin.emissivity, air);
        const float allowed = std::min(wanted, (1 - longest_stride) * capacities_[skin.node]);
        const float gain = allowed * (static_cast<float>(air.temperature) - celsius);
        gains_[skin.node] += gain;
        trade.from_air += std::max(gain, 0.0F);
        trade.to_air += std::max(-gain, 0.0F);
    }
}

void Network::take_supplies(double share, Trade& trade) {
    for (const Supply& supply : supplies_) {
        const Node node = supply.node;
        const double room = (supply.limit - enthalpies_[node]) * kilograms_[node] - gains_[node];
        const double wanted = supply.joules * share;
        const double gain = std::clamp(room, std::min(wanted, 0.0), std::max(wanted, 0.0));
        gains_[node] += static_cast<float>(gain);
        trade.from_heaters += std::max(gain, 0.0);
        trade.to_coolers += std::max(-gain, 0.0);
    }
}

Trade Network::run(Arena& arena, double seconds, const Atmosphere& air) {
    const std::uint32_t steps = plan(arena, seconds, air);
    Trade trade;
    for (std::uint32_t step = 0; step < steps; ++step) {
        if (step > 0) {
            find_temperatures();
        }
        conduct();
        meet_air(static_cast<float>(seconds / steps), air, trade);
        take_supplies(1.0 / steps, trade);
    }
    return trade;
}

double Network::greatest_change() const {
    std::int32_t greatest = 0;
    for (const Run& run : runs_) {
        for (std::size_t node = run.first; node < run.end; ++node) {
            const float capacity = std::max(capacities_[node], run.slightest);
            greatest = std::max(greatest, bits_of(std::abs(gains_[node]) / capacity));
        }
    }
    return std::bit_cast<float>(greatest);
}

} // namespace scoria
