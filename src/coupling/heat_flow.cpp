#include "coupling/heat_flow.h"

#include "core/check.h"
#include "core/random.h"
#include "coupling/boiling.h"
#include "coupling/fire_heat.h"

namespace scoria {
namespace {

// K. What is nearer than this to the air's temperature starts no flow of heat.
constexpr double calm_margin = 0.01;

// K over the boiling point at which a surface begins to raise bubbles.
constexpr double boiling_superheat = 5;

// Enough for a few thousand drops and a block, so that a small scene soon allocates no more.
constexpr std::size_t least_arena_bytes = 4U << 20U;

// A heater sees this far into a region's surroundings if nothing lies inside, in lumps of matter.
constexpr double heater_slack = 0.87;

EnthalpyRange calm_range(const HeatCurve& curve, double air) {
    const bool has_form =
        !curve.changes || (curve.is_solid ? air <= curve.plateau : air >= curve.plateau);
    if (!has_form) {
        return {1, 0};
    }
    EnthalpyRange range{curve.enthalpy(air - calm_margin), curve.enthalpy(air + calm_margin)};
    if (curve.changes && curve.is_solid) {
        range.high = std::min(range.high, curve.solid_until);
    } else if (curve.changes) {
        range.low = std::max(range.low, curve.liquid_from);
    }
    return range;
}

bool lies_within(const Body& body, EnthalpyRange range) {
    if (!body.cells) {
        return range.holds(body.enthalpy);
    }
    return std::ranges::all_of(body.cells->bricks(), [&](const Brick& brick) {
        unsigned outside = 0;
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            outside += brick.mass[cell] > 0 && !range.holds(brick.enthalpy[cell]) ? 1 : 0;
        }
        return outside == 0;
    });
}

// Rounds up or down by chance, in proportion, so that changes too small for a float are not lost.
float round_fairly(double value, double chance) {
    const auto nearest = static_cast<float>(value);
    const float step =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) & 0x7F800000U) * 0x1p-23F;
    return static_cast<float>(value + (chance - 0.5) * step);
}

// Returns the joules that came or went.
double heat_patch(Patch& patch, const Body& body, double gain, double limit) {
    const double before = patch.heat(body.fuel->density);
    for (float& enthalpy : patch.enthalpy) {
        enthalpy = static_cast<float>(gain > 0 ? std::min(enthalpy + gain, limit)
                                               : std::max(enthalpy + gain, limit));
    }
    return std::abs(patch.heat(body.fuel->density) - before);
}

} // namespace

HeatFlow::HeatFlow(double spacing, Memory& memory, Jobs& jobs)
    : memory_(memory), jobs_(jobs), arena_(memory), drops_(spacing, memory, jobs), network_(memory),
      curves_(&memory), calm_(&memory), solids_(&memory), heated_(&memory), hot_spots_(&memory),
      touches_(&memory), meetings_(&memory), heated_fuel_(&memory), heated_patches_(&memory),
      shares_(&memory), gains_(&memory) {}

bool HeatFlow::is_calm(const HeatRequest& request) {
    curves_.clear();
    calm_.clear();
    request.materials.for_each([&](Handle, const Material& material) {
        boiling_points_[curves_.size()] = static_cast<float>(
            material.boils ? material.boiling_point + boiling_superheat : infinity);
        curves_.push_back(HeatCurve::of_liquid(material));
        calm_.push_back(calm_range(curves_.back(), request.air.temperature));
    });
    list_solids(request);
    return request.sources.empty() && !request.has_fire() &&
           std::ranges::none_of(solids_, &Solid::warm) && request.particles.all_within(calm_);
}

void HeatFlow::list_solids(const HeatRequest& request) {
    solids_.clear();
    request.bodies.for_each([&](Handle handle, Body& body) {
        Solid solid{handle, &body, body.region().bounds()};
        // Cells count mass in 64 bits, which a mountain outweighs.
        solid.takes_heat = !body.inert && !body.fuel && body.mass.high == 0 && body.mass.low > 0;
        if (solid.takes_heat) {
            const Material& material = request.materials[body.material];
            solid.warm =
                !lies_within(body, calm_range(body.curve(material), request.air.temperature)) ||
                body.melt.mass.kilograms() >= material.density(Phase::liquid) * drops_.volume() ||
                (body.curve(material).changes &&
                 request.air.temperature > material.melting_point - material.habits.softening);
        }
        solids_.push_back(solid);
    });
}

void HeatFlow::warm(Solid& solid) {
    Body& body = *solid.body;
    solid.warm = solid.takes_heat;
    if (solid.warm && !body.cells) {
        const double size =
            body.cell_size > 0 ? body.cell_size : usual_cell_size(body.shape(), drops_.spacing());
        body.cells = make_cells(body.shape(), size, body.mass, body.enthalpy, memory_);
    }
}

std::uint32_t HeatFlow::conduct_in_back_end(const HeatRequest& request,
                                            std::span<const Bounds> spots) {
    const std::span<ThermalRow> rows = arena_.take<ThermalRow>(curves_.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Material& material = request.materials[static_cast<MaterialIndex>(row)];
        const HeatCurve& curve = curves_[row];
        const EnthalpyRange unchanging{curve.changes ? curve.solid_until : -infinity,
                                       curve.boils_from - 2 * near_boiling / curve.hot_slope};
        rows[row] = {.calm = calm_[row],
                     .plain = burns_as_liquid(material) ? calm_[row] : unchanging,
                     .solid_conductivity = material.conductivity(Phase::solid),
                     .liquid_conductivity = material.conductivity(Phase::liquid),
                     .emissivity = material.emissivity,
                     .raises_bubbles = boiling_points_[row]};
    }
    const std::span<Warmth> bodies = arena_.take<Warmth>(solids_.size());
    std::ranges::transform(solids_, bodies.begin(), [](const Solid& solid) {
        if (solid.warm) {
            return Warmth::warm;
        }
        return solid.body->inert ? Warmth::inert : Warmth::calm;
    });
    conducted_ = request.particles.conduct({.seconds = request.seconds,
                                            .air_temperature = request.air.temperature,
                                            .convection = request.air.convection,
                                            .air_cools = request.air_cools,
                                            .seed = request.seed,
                                            .materials = rows,
                                            .bodies = bodies,
                                            .hot_spots = spots},
                                           *request.surroundings);
    return conducted_.selected;
}

Trade HeatFlow::run(const HeatRequest& request) {
    arena_.reset(least_arena_bytes);
    hot_spots_.assign(request.hot_spots.begin(), request.hot_spots.end());
    heated_fuel_.clear();
    for (const HeatSource& source : request.sources) {
        hot_spots_.push_back(source.region.bounds());
    }
    const std::size_t heaters_and_fires = hot_spots_.size();
    for (Solid& solid : solids_) {
        const auto reaches = [&](const HeatSource& source) {
            return source.region.bounds().overlaps(solid.bounds);
        };
        if (solid.warm || std::ranges::any_of(request.sources, reaches) ||
            std::ranges::find(request.scorched, solid.handle) != request.scorched.end()) {
            warm(solid);
        }
        if (solid.warm) {
            hot_spots_.push_back(solid.bounds);
        }
    }
    conducted_ = {};
    std::optional<std::uint32_t> selected;
    if (request.particles.conducts()) {
        selected = conduct_in_back_end(request, std::span(hot_spots_).first(heaters_and_fires));
    }
    drops_.gather(request.particles, calm_, hot_spots_, selected, arena_);
    find_touches();
    find_meetings();

    enter_nodes(request);
    link_drops(request);
    for (const Wetting& touch : touches_) {
        link_touch(touch, request);
    }
    for (const Meeting& meeting : meetings_) {
        link_meeting(solids_[meeting.a], solids_[meeting.b], request.seconds);
    }
    if (request.air_cools) {
        expose(request);
    }
    Trade of_patches;
    gains_.clear();
    for (const HeatSource& source : request.sources) {
        gains_.push_back(supply(source, request.materials, of_patches));
    }
    Trade trade = network_.run(arena_, request.seconds, request.air);
    trade.from_air += conducted_.from_air;
    trade.to_air += conducted_.to_air;
    trade.from_heaters += of_patches.from_heaters;
    trade.to_coolers += of_patches.to_coolers;

    leave_drops(request.seed);
    for (const HeatedBody& body : heated_) {
        body.leave(network_);
    }
    return trade;
}

void HeatFlow::enter_nodes(const HeatRequest& request) {
    heated_.clear();
    Node nodes = drops_.size();
    for (Solid& solid : solids_) {
        if (solid.warm) {
            solid.heated = static_cast<std::uint32_t>(heated_.size());
            nodes =
                heated_.emplace_back(*solid.body, request.materials[solid.body->material], nodes)
                    .end();
        }
    }
    network_.start(arena_, nodes, drops_.size());
    bare_ = arena_.take<float>(nodes, 0);
    const double face = drops_.spacing() * drops_.spacing();
    for (DropIndex drop = 0; drop < drops_.size(); ++drop) {
        network_.kilograms()[drop] = static_cast<float>(to_kilograms(drops_.mass(drop)));
        network_.enthalpies()[drop] = drops_.enthalpy(drop);
        bare_[drop] = static_cast<float>(drops_.bare_area(drop) * face);
        if (drop + 1 == drops_.size() || drops_.material(drop + 1) != drops_.material(drop)) {
            const double density = request.materials[drops_.material(drop)].density(Phase::liquid);
            network_.add_run(drop + 1, curve_of(drop), density * drops_.volume() / 2);
        }
    }
    for (const HeatedBody& body : heated_) {
        body.enter(network_);
        body.for_each_patch(
            [&](Node node, const SurfacePatch& patch) { bare_[node] = patch.area; });
    }
    network_.find_temperatures();
}

void HeatFlow::link_drops(const HeatRequest& request) {
    conductivities_ = arena_.take<float>(drops_.size());
    for (DropIndex drop = 0; drop < drops_.size(); ++drop) {
        const Material& material = request.materials[drops_.material(drop)];
        const bool frozen = curve_of(drop).solid_share(drops_.enthalpy(drop)) >= 1;
        conductivities_[drop] =
            static_cast<float>(material.conductivity(frozen ? Phase::solid : Phase::liquid));
    }
    const auto spacing = static_cast<float>(drops_.spacing());
    for (const DropPair& pair : drops_.pairs()) {
        float a = conductivities_[pair.a];
        float b = conductivities_[pair.b];
        if (drops_.material(pair.a) != drops_.material(pair.b)) {
            const float stirred = heat_law::boiling_transfer * spacing / 2;
            a = would_boil(pair.a, pair.b) ? std::max(a, stirred) : a;
            b = would_boil(pair.b, pair.a) ? std::max(b, stirred) : b;
        }
        network_.link(pair.a, pair.b, pair.weight * spacing * 2 * a * b / (a + b));
    }
}

void HeatFlow::expose(const HeatRequest& request) {
    const double spacing = drops_.spacing();
    const Bounds open = request.tank.grown(-0.9 * spacing);
    for (DropIndex drop = 0; drop < drops_.size(); ++drop) {
        double area = bare_[drop];
        const Vec3 position = drops_.position(drop);
        for (int axis = 0; axis < 3 && area > 0; ++axis) {
            const int walls = (position[axis] < open.min[axis] ? 1 : 0) +
                              (position[axis] > open.max[axis] ? 1 : 0);
            area -= walls * spacing * spacing;
        }
        if (area > 0) {
            network_.expose(
                drop, static_cast<float>(area),
                static_cast<float>(request.materials[drops_.material(drop)].emissivity));
        }
    }
    for (const HeatedBody& body : heated_) {
        const Bounds clear = request.tank.grown(-body.contact_gap());

        const auto emissivity = static_cast<float>(body.material().emissivity);
        const double face = body.cell_size() * body.cell_size();
        body.for_each_patch_about(clear, [&](Node node, bool covered) {
            if (const double area = bare_[node] - (covered ? 1.2 * face : 0); area > 0) {
                network_.expose(node, static_cast<float>(area), emissivity);
            }
        });
    }
}

double HeatFlow::weigh_patches(const Region& region, double slack) {
    double total = 0;
    for (const Solid& solid : solids_) {
        const Body& body = *solid.body;
        if (!body.fuel || !solid.bounds.overlaps(region.bounds())) {
            continue;
        }
        heated_fuel_.push_back(solid.handle);
        for (Patch& patch : body.fuel->patches) {
            const Vec3 middle = (patch.point - patch.normal * (patch.reach / 2)).as<double>();
            const Vec3 local = region.pose.to_local(body.motion.pose().to_world(middle));
            const double reach = slack * (body.fuel->size + patch.reach);
            if (patch.mass() > 0 && (region.shape->contains(local) ||
                                     region.shape->nearest(local, reach).distance < reach)) {
                heated_patches_.emplace_back(&patch, &body);
                total += to_kilograms(patch.mass());
            }
        }
    }
    return total;
}

double HeatFlow::supply(const HeatSource& source, const MaterialTable& materials, Trade& trade) {
    const Region& region = source.region;
    double total = source.on_grid;
    const auto consider = [&](Node node, Vec3 position, double size, double slack, bool whole) {
        const Vec3 local = region.pose.to_local(position);
        const double distance = std::abs(region.shape->nearest(local, size).distance);
        const double depth = (region.shape->contains(local) ? distance : -distance) / size + slack;
        const double share = whole ? (depth >= 0 ? 1 : 0) : std::clamp(0.5 + depth, 0.0, 1.0);
        if (share > 1e-6) {
            shares_.emplace_back(node, static_cast<float>(share) * network_.kilograms()[node]);
            total += shares_.back().second;
        }
    };
    shares_.clear();
    heated_patches_.clear();
    for (const double slack : {0.0, heater_slack}) {
        if (slack > 0 && total > 0) {
            break;
        }
        total += weigh_patches(region, slack);
        drops_.for_each_within(
            region.bounds().grown(slack * drops_.spacing()), [&](DropIndex drop) {
                if (drops_.meets(drop, region.mask)) {
                    consider(drop, drops_.position(drop), drops_.spacing(), slack, true);
                }
            });
        for (const Solid& solid : solids_) {
            if (solid.warm && solid.bounds.overlaps(region.bounds())) {
                const HeatedBody& body = heated_[solid.heated];
                body.for_each_cell_near(region.bounds(), [&](Node node, Vec3 center) {
                    consider(node, center, body.cell_size(), slack, false);
                });
            }
        }
    }
    const double extreme = source.joules > 0 ? max_temperature : absolute_zero;
    for (const auto& [patch, body] : heated_patches_) {
        (source.joules > 0 ? trade.from_heaters : trade.to_coolers) +=
            heat_patch(*patch, *body, source.joules / total,
                       materials[body->material].enthalpy(Phase::solid, extreme));
    }
    for (const auto& [node, kilograms] : shares_) {
        if (kilograms > 0) {
            const HeatCurve& curve = network_.curve_of(node);
            const double limit =
                curve.enthalpy(extreme) + (source.joules > 0 ? curve.latent_vaporisation : 0);
            network_.supply(node, source.joules * kilograms / total, limit);
        }
    }
    return total > 0 ? source.joules / total : 0;
}

void HeatFlow::leave_drops(std::uint64_t seed) {
    for (DropIndex drop = 0; drop < drops_.size(); ++drop) {
        if (const double gain = network_.gains()[drop]; gain != 0) {
            drops_.enthalpy(drop) =
                round_fairly(drops_.enthalpy(drop) + gain / to_kilograms(drops_.mass(drop)),
                             random_share(seed, drops_.id(drop)));
        }
    }
}

} // namespace scoria
