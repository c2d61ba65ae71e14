#include "heat/heated_body.h"

namespace scoria {
namespace {

// A cell that holds less than this share of a whole one is not waited for.
constexpr double slight_cell = 0.25;

constexpr bool is_last(std::size_t cell, std::size_t axis) {
    return (cell >> (2 * axis)) % brick_side == brick_side - 1;
}

// For each axis: 1 where the next cell is in the same brick, and the cells where it is not.
struct Sides {
    std::array<std::array<float, brick_cells>, 3> inner{};
    std::array<std::array<std::uint8_t, brick_cells / brick_side>, 3> last{};
};

constexpr Sides sides = [] {
    Sides made;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::size_t found = 0;
        for (std::uint8_t cell = 0; cell < brick_cells; ++cell) {
            made.inner[axis][cell] = is_last(cell, axis) ? 0 : 1;
            if (is_last(cell, axis)) {
                made.last[axis][found++] = cell;
            }
        }
    }
    return made;
}();

} // namespace

HeatedBody::HeatedBody(const Body& body, const Material& material, Node first)
    : cells_(body.cells.get()), bricks_(cells_->bricks_to_heat()), material_(&material),
      curve_(body.curve(material)), pose_(body.motion.pose()), bounds_(body.region().bounds()),
      origin_(cells_->origin()), size_(cells_->size()),
      layer_density_(material.density(Phase::solid) * size_ * size_),
      conductivity_(material.conductivity(Phase::solid)), first_(first),
      end_(node(bricks_.size(), 0)), wet_(body.melt.mass != MassTotal{}) {}

CellPlace HeatedBody::brick_of(Vec3 point) const {
    constexpr double farthest = 1 << 28;
    const Vec3 place =
        min(max((point - origin_) / (brick_side * size_), {-farthest, -farthest, -farthest}),
            {farthest, farthest, farthest});
    return Vec3{std::floor(place.x), std::floor(place.y), std::floor(place.z)}.as<std::int32_t>();
}

void HeatedBody::enter(Network& network) const {
    const std::span<float> enthalpies = network.enthalpies();
    for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
        std::ranges::copy(bricks_[brick].kilograms, &network.kilograms()[node(brick, 0)]);
        std::ranges::transform(bricks_[brick].enthalpy, &enthalpies[node(brick, 0)],
                               [](double enthalpy) { return static_cast<float>(enthalpy); });
    }
    network.add_run(end_, curve_, slight_cell * layer_density_ * size_);

    // Heat that leaves the warmer of two cells crosses its melt, if it holds any.
    const auto solid = static_cast<float>(conductivity_ * size_);
    const auto liquid = static_cast<float>(material_->conductivity(Phase::liquid) * size_);
    const auto molten = static_cast<float>(curve_.changes ? curve_.liquid_from : HeatCurve::never);
    const auto between = [=](float a, float b) {
        return a > molten || b > molten ? liquid : solid;
    };
    for (std::size_t index = 0; index < bricks_.size(); ++index) {
        const Brick& brick = bricks_[index];
        const float* own = &enthalpies[node(index, 0)];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t stride = Network::strides[axis];
            float* conductances = &network.lattice(axis)[node(index, 0)];
            for (std::size_t cell = 0; cell < brick_cells - stride; ++cell) {
                conductances[cell] = brick.openings[axis][cell] * sides.inner[axis][cell] *
                                     between(own[cell], own[cell + stride]);
            }
            const std::uint32_t next = brick.beside[2 * axis + 1];
            for (const std::size_t cell : sides.last[axis]) {
                if (const float opening = brick.openings[axis][cell];
                    opening > 0 && next != no_brick) {
                    const Node other = node(next, cell - (brick_side - 1) * stride);
                    network.seam(node(index, cell), other,
                                 opening * between(own[cell], enthalpies[other]));
                }
            }
        }
    }
}

double HeatedBody::resistance(const Network& network, Node node, double celsius, double outside,
                              double deepest) const {
    const double depth =
        std::min(std::min(size_, network.kilograms()[node] / layer_density_) / 2, deepest);
    const double own = network.temperatures()[node];
    if (curve_.changes && own > curve_.plateau) {
        return depth / material_->conductivity(Phase::liquid);
    }
    if (!curve_.changes || celsius <= curve_.plateau) {
        return depth / conductivity_;
    }
    // A surface is never hotter than its melting point, however coarse the cell behind it.
    return std::min(depth / conductivity_,
                    outside * (curve_.plateau - own) / (celsius - curve_.plateau));
}

double HeatedBody::with_growing_film(double resistance, double own, double celsius,
                                     double seconds) const {
    const double latent = curve_.liquid_from - curve_.solid_until;
    if (!curve_.changes || latent <= 0 || own > curve_.plateau || celsius <= curve_.plateau) {
        return resistance;
    }
    const double solid =
        material_->density(Phase::solid) * (latent + (curve_.plateau - own) / curve_.cold_slope);
    const double growth =
        2 * (celsius - curve_.plateau) * seconds / (material_->conductivity(Phase::liquid) * solid);
    return (resistance + std::sqrt(resistance * resistance + growth)) / 2;
}

void HeatedBody::leave(const Network& network) const {
    for (std::size_t index = 0; index < bricks_.size(); ++index) {
        Brick& brick = bricks_[index];
        const float* gains = &network.gains()[node(index, 0)];
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            // An empty cell has no links, and so gains exactly nothing.
            brick.enthalpy[cell] += gains[cell] / (brick.kilograms[cell] + 1e-30F);
        }
    }
}

} // namespace scoria
