// What emitters, pipes, drains, forces and blasts do to grid water.

#include "geometry/form.h"
#include "world/waters.h"

namespace scoria {
namespace {

using water::cell_count;
using water::Parcel;
using water::Water;

constexpr double discharge = 0.61;
constexpr double least_head = 0.004,
                 linear_head = 0.1;      // In cells; under the second, flow is eased.
constexpr double highest_sounding = 400; // Cells.
constexpr std::uint64_t sleepers_turns = 16;

bool comes_near(const Region& region, const Bounds& box) {
    const double radius = length(box.size()) / 2;
    const Vec3 local = region.pose.to_local(box.center());
    return region.shape == nullptr ||
           std::abs(region.shape->nearest(local, radius).distance) < radius ||
           region.shape->contains(local);
}

/// Calls `visit(liquid, point, kilograms, enthalpy)`.
template <class Visit>
void for_each_wet_cell(std::span<Water> liquids, const Region& region, const Visit& visit) {
    for (Water& liquid : (region.mask & 1U) != 0 ? liquids : liquids.first(0)) {
        liquid.for_each_in(region.bounds(), [&](water::Brick& brick) {
            for (int cell = 0; cell < cell_count && brick.wet_cells > 0; ++cell) {
                if (const Vec3 point = liquid.center_of(water::cell_in(brick.place, cell));
                    brick.mass[cell] > 0 && region.contains(point)) {
                    visit(liquid, point, to_kilograms(liquid.unit()) * brick.mass[cell],
                          brick.enthalpy[cell]);
                }
            }
        });
    }
}

} // namespace

void Waters::deliver(std::size_t liquid, const Parcel& parcel, Vec3 point, Vec3 velocity,
                     double radius) {
    Water& own = waters_.liquids[liquid];
    ++revision_;
    if (Bilge* bilge = bilge_at(point); bilge != nullptr && bilge->water == liquid) {
        bilge->liquid += parcel;
        state_.bodies.at(bilge->body).wash.flows = 1;
    } else if (water::Sea* sea = own.resting_sea_at(point, land_.potential);
               sea != nullptr && !is_watched({point, point})) {
        own.give_to(*sea, parcel);
    } else if (parcel.mass > 0) {
        own.give(parcel, point, velocity, land_, radius);
    }
}

void Waters::emit(double rate) {
    const double now = state_.now().seconds();
    state_.emitters.for_each([&](Handle, const Emitter& emitter) {
        const EmitterSettings& settings = emitter.settings;
        const double seconds =
            std::min(settings.stop - now, 1 / rate) - std::max(settings.start - now, 0.0);
        const std::optional<Pose> frame =
            settings.on_grid ? frame_of(state_.bodies, settings.on) : std::nullopt;
        if (!frame || settings.flow == 0 || seconds <= 0) {
            return;
        }
        const Vec3 point = frame->to_world(settings.position);
        const float enthalpy = settings.liquid.substance(state_.materials, state_.laws).enthalpy;
        const Water& liquid = liquid_for(settings.liquid.material, point, enthalpy);
        if (liquid.is_choked()) {
            state_.log.bite({.type = EventType::budget, .budget = Budget::water}, state_.now());
            return;
        }
        const Parcel parcel{to_quanta(std::min(settings.flow * seconds * liquid.density(), 1e9)),
                            enthalpy};
        const Twist twist =
            settings.on ? state_.bodies.at(settings.on).motion.twist(rate) : Twist{};
        const double speed = length(settings.velocity);
        const double radius =
            std::max(settings.radius, speed > 0.1 ? std::sqrt(settings.flow / (pi * speed)) : 0);
        berths();
        deliver(static_cast<std::size_t>(&liquid - waters_.liquids.data()), parcel, point,
                frame->rotation.rotate(settings.velocity) + twist.at(point - frame->position),
                radius);
        state_.ledger.book(Cause::emitted, parcel.amount());
    });
}

// A pipe is a link between two heads, and so works the same however coarse or far off they are.
void Waters::pump(Pipe& pipe, double seconds) {
    struct End {
        Vec3 point;
        double head;
        std::optional<std::size_t> liquid{};
        Bilge* bilge = nullptr;
    };
    pipe.passed = 0;
    const std::optional<Pose> frame = frame_of(state_.bodies, pipe.on);
    if (!frame) {
        return;
    }
    const double cell = waters_.laws.cell;
    const double gravity = length(land_.potential.gravity(frame->to_world(pipe.from)));
    const auto end_at = [&](Vec3 point) {
        End end{point, land_.potential.at(point), {}, bilge_at(point)};
        if (end.bilge != nullptr) {
            const Vec3 origin = state_.bodies.at(end.bilge->body).motion.pose().position;
            const double depth =
                end.bilge->depth + dot(land_.potential.gravity(point), point - origin);
            // A pump draws from the sump of its room.
            end.liquid = end.bilge->liquid.mass > 0 && (depth > 0 || pipe.is_pump)
                             ? std::optional(end.bilge->water)
                             : std::nullopt;
            end.head += end.liquid ? std::max(depth, 0.0) : 0;
        }
        for (std::size_t index = 0;
             index < waters_.liquids.size() && !end.liquid && end.bilge == nullptr; ++index) {
            if (const auto found =
                    waters_.liquids[index].sound(point, highest_sounding * cell, land_);
                found && found->level > end.head) {
                end.liquid = index;
                end.head = found->level;
            }
        }
        return end;
    };
    std::array ends{end_at(frame->to_world(pipe.from)), end_at(frame->to_world(pipe.to))};
    const double excess = ends[0].head - ends[1].head;
    const double eased = std::max(std::abs(excess), linear_head * cell * gravity) + 1e-12;
    const double flow = pipe.is_pump ? pipe.flow
                                     : (std::abs(excess) > least_head * cell * gravity
                                            ? discharge * pipe.area * excess * std::sqrt(2 / eased)
                                            : 0);
    const auto& [source, sink] = flow > 0 ? std::tie(ends[0], ends[1]) : std::tie(ends[1], ends[0]);
    if (flow == 0 || !source.liquid) {
        return;
    }
    Water& liquid = waters_.liquids[*source.liquid];
    Parcel parcel{to_quanta(std::min(std::abs(flow) * seconds * liquid.density(), 1e9))};
    if (source.bilge != nullptr) {
        parcel = {std::min(parcel.mass, source.bilge->liquid.mass), source.bilge->liquid.enthalpy};
        source.bilge->liquid.mass -= parcel.mass;
        state_.bodies.at(source.bilge->body).wash.flows = 1;
    } else {
        parcel = liquid.take(parcel.mass, source.point, land_);
    }
    const double passed = to_kilograms(parcel.mass) / (liquid.density() * seconds);
    pipe.passed = flow > 0 ? passed : -passed;
    const Twist twist = pipe.on ? state_.bodies.at(pipe.on).motion.twist(1 / seconds) : Twist{};
    deliver(*source.liquid, parcel, sink.point, twist.at(sink.point - frame->position), 0);
}

void Waters::push(const RegionForce& force, double seconds) {
    const Region& region = force.region;
    for (Water& liquid :
         (region.mask & 1U) != 0 ? std::span(waters_.liquids) : std::span<Water>()) {
        liquid.stir(region.bounds(), land_, true);
        liquid.for_each_in(region.bounds(), [&](water::Brick& brick) {
            if (brick.wet_cells == 0 ||
                !comes_near(region, liquid.bounds_of(brick.place).grown(liquid.cell()))) {
                return;
            }
            for (int index = 0; index < 3 * cell_count; ++index) {
                const int axis = index / cell_count;
                const int cell = index % cell_count;
                Vec3 point = liquid.center_of(water::cell_in(brick.place, cell));
                point[axis] -= liquid.cell() / 2;
                if (brick.aperture[axis][cell] > 0 && region.contains(point)) {
                    const Vec3 toward = region.pose.position - point;
                    const Vec3 pull =
                        force.acceleration +
                        toward * (force.attract / std::max(length(toward), liquid.cell()));
                    brick.speed_up(axis, cell, pull[axis] * seconds);
                }
            }
        });
    }
}

void Waters::blow_on(const Blast& blast) {
    // A tenth of its energy goes into a shell of water around it, as far as that is a few cells.
    for (Water& liquid : waters_.liquids) {
        const double radius = std::max(cube_root(blast.energy / 1e6), 2 * liquid.cell());
        const double speed = std::min(
            std::sqrt(0.05 * blast.energy / (liquid.density() * radius * radius * radius)), 15.0);
        const Bounds bounds = Bounds{blast.position, blast.position}.grown(2 * radius);
        liquid.stir(bounds, land(), true);
        liquid.for_each_in(bounds, [&](water::Brick& brick) {
            for (int cell = 0; cell < cell_count; ++cell) {
                const Vec3 point = liquid.center_of(water::cell_in(brick.place, cell));
                const double nearness = 1 - length(point - blast.position) / (2 * radius);
                if (brick.mass[cell] > 0 && nearness > 0 &&
                    !land_.obstacles.blocks(blast.position, point)) {
                    const Vec3 way =
                        normalized(point - blast.position) + land_.potential.up(point) * 1.5;
                    for (int axis = 0; axis < 3; ++axis) {
                        brick.speed_up(axis, cell, way[axis] * speed * nearness);
                    }
                }
            }
        });
    }
}

void Waters::drain(Water& liquid, const Region& region, Cause cause, bool spares_sleepers) {
    if ((region.mask & 1U) == 0) {
        return;
    }
    const Bounds bounds = region.shape != nullptr ? region.bounds() : everywhere;
    if (region.shape != nullptr &&
        liquid.resting_sea_at(bounds.center(), land_.potential) != nullptr) {
        liquid.stir(bounds, land_, true);
    }
    const bool is_sleepers_turn = !spares_sleepers || state_.steps % sleepers_turns == 0;
    const double reach = 0.45 * liquid.cell();
    Parcel gone;
    liquid.for_each_in(bounds, [&](water::Brick& brick) {
        if (brick.wet_cells == 0 || !(brick.is(water::Brick::awake) || is_sleepers_turn) ||
            !comes_near(region, liquid.bounds_of(brick.place))) {
            return;
        }
        const Mass before = gone.mass;
        for (int cell = 0; cell < cell_count; ++cell) {
            const Vec3 point = liquid.center_of(water::cell_in(brick.place, cell));
            const Vec3 local = region.pose.to_local(point);
            if (brick.mass[cell] > 0 && bounds.grown(liquid.cell() / 2).contains(point) &&
                (region.shape == nullptr || region.shape->contains(local) ||
                 region.shape->nearest(local, 2 * reach).distance <
                     (largest(-bounds.size()) > -liquid.cell() ? 1.12 : 1) * reach)) {
                gone += liquid.take_from({&brick, cell}, brick.mass[cell]);
            }
        }
        if (gone.mass > before + liquid.unit() * (water::full / 1000)) {
            liquid.stir(brick);
            // In a long stride, liquid would leap a thin drain.
            brick.is_hurried = largest(-bounds.size()) > -2 * liquid.cell() ? 1 : brick.is_hurried;
        }
    });
    state_.ledger.book(cause, gone.amount());
    revision_ += gone.mass > 0 ? 1 : 0;
}

void Waters::remove(const Region& region, Cause cause) {
    land();
    for (Water& liquid : waters_.liquids) {
        drain(liquid, region, cause, false);
        for (water::Brick* brick : liquid.awake()) {
            liquid.summarise(*brick, land_.potential);
        }
    }
    for (Bilge& bilge : waters_.bilges) {
        if (state_.bodies.holds(bilge.body) && bilge.liquid.mass > 0 && (region.mask & 1U) != 0 &&
            (region.shape == nullptr || region.contains(bilge.place))) {
            state_.ledger.book(cause, bilge.liquid.amount());
            bilge.liquid.mass = 0;
            state_.bodies.at(bilge.body).wash.flows = 1;
            ++revision_;
        }
    }
}

void Waters::keep_in_bounds(Water& liquid) {
    const Bounds& bounds = state_.laws.bounds;
    Parcel gone;
    for (water::Brick* brick :
         state_.laws.has_bounds ? liquid.awake() : std::span<water::Brick* const>()) {
        const Bounds own = liquid.bounds_of(brick->place);
        for (int cell = 0; cell < cell_count && brick->wet_cells > 0 && bounds.clipped(own) != own;
             ++cell) {
            if (brick->mass[cell] > 0 && !brick->of_sea.has(cell) &&
                !bounds.contains(liquid.center_of(water::cell_in(brick->place, cell)))) {
                gone += liquid.take_from({brick, cell}, brick->mass[cell]);
            }
        }
    }
    state_.ledger.book(Cause::out_of_bounds, gone.amount());
}

double Waters::weigh(const Region& region) {
    double total = 0;
    for_each_wet_cell(waters_.liquids, region,
                      [&](const Water&, Vec3, double kilograms, double) { total += kilograms; });
    return total;
}

void Waters::supply(const Region& region, double joules_per_kilogram) {
    land();
    for_each_wet_cell(
        waters_.liquids, region, [&](Water& liquid, Vec3 point, double kilograms, double enthalpy) {
            // Grid water does not freeze.
            const double least =
                HeatCurve::of_liquid(state_.materials[liquid.material()]).liquid_from;
            const double gain =
                kilograms * std::max(joules_per_kilogram, std::min(least - enthalpy, 0.0));
            liquid.add_heat(point, gain, land_.potential);
            state_.ledger.book(gain > 0 ? Cause::heated : Cause::cooled, {{}, std::abs(gain)});
        });
    ++revision_;
}

} // namespace scoria
