// How fire first reaches a body.

#include "core/random.h"
#include "geometry/form.h"
#include "geometry/fragment.h"
#include "world/fires.h"

namespace scoria {
namespace {

constexpr double kindling_flux = 3000; // W/m². Less could light nothing, even with some help.
constexpr double warming_flux = 1000;
constexpr double touching = 0.01;   // m: a flame passes such a gap as if there were none.
constexpr double drying_time = 300; // s
constexpr std::size_t most_layouts = 16;

// Some fifty steps for a typical patch to burn away, at a typical 0.01 kg/(m² s).
double pace_for(double kilograms_a_square_metre, double fuel) {
    return std::clamp(2 * kilograms_a_square_metre * fuel, 0.02, 3.0);
}

void share_out(Fuel& fuel, Mass mass) {
    double total = 0;
    for (const Patch& patch : fuel.patches) {
        total += static_cast<double>(patch.whole);
    }
    Mass spare = mass - fuel.patches.size(); // Each has one quantum at least.
    for (Patch& patch : fuel.patches) {
        const auto own = static_cast<double>(patch.whole);
        const Mass share =
            own >= total
                ? spare
                : std::min(static_cast<Mass>(static_cast<double>(spare) * (own / total)), spare);
        patch.whole = patch.sound = share + 1;
        spare -= share;
        total -= own;
    }
}

// The least of those that are set.
double jump_between(double one, double other) {
    return std::min(one, other) < 0 ? std::max(one, other) : std::min(one, other);
}

double gap_between(const Bounds& one, const Bounds& other) {
    return length(max(max(one.min - other.max, other.min - one.max), Vec3{}));
}

/// The point of a shape's surface that is nearest, or the point itself if it is inside.
std::optional<Vec3> foot_on(const Region& region, Vec3 point, double reach) {
    const Vec3 local = region.pose.to_local(point);
    if (squared_distance(region.shape->bounds(), local) > reach * reach) {
        return std::nullopt;
    }
    const auto [distance, normal] = region.shape->nearest(local, reach);
    if (distance <= reach) {
        return region.pose.to_world(local - normal * std::max(distance, 0.0));
    }
    return region.shape->contains(local) ? std::optional(point) : std::nullopt;
}

} // namespace

const Fuel& Fires::layout_for(const Body& body) {
    const Shape& shape = *body.surface.shape;
    // A piece has its whole's cell, which is far finer than fire needs.
    const bool has_own_size = body.cell_size > 0 && &shape == whole_of(body.surface.shape).get();
    double size = has_own_size ? body.cell_size
                               : std::max(usual_patch_size(shape),
                                          usual_patch_size(*whole_of(body.surface.shape)) / 2);
    for (;; size *= 2) {
        auto known = std::ranges::find_if(layouts_, [&](const Layout& layout) {
            return layout.digest == body.surface.digest && layout.size == size;
        });
        if (known == layouts_.end()) {
            layouts_.resize(std::min(layouts_.size(), most_layouts - 1));
            known = layouts_.insert(layouts_.begin(), {body.surface.digest, size,
                                                       lay_out_fuel(shape, size, world_.memory_)});
        }
        if (64 * known->fuel->patches.size() <= body.mass.low) {
            return *known->fuel;
        }
    }
}

Fuel& Fires::kindle(Handle handle) {
    Body& body = state_.bodies.at(handle);
    if (!body.fuel) {
        const Material& material = state_.materials[body.material];
        const FireDials dials = body.fire_dials(material);
        const HeatCurve curve = body.curve(material);
        FuelRef fuel = Fuel::make(world_.memory_);
        *fuel = layout_for(body);
        fuel->source = body.surface;
        fuel->density =
            body.mass.kilograms() / std::max(body.surface.shape->solidity().volume, 1e-18);
        share_out(*fuel, body.mass.low);
        const std::uint64_t seed = random_bits(state_.laws.seed ^ 0x6675656CU, handle.id);
        const double damp = std::clamp((body.damp.until - state_.now().seconds()) *
                                           state_.laws.heat_time_scale / drying_time,
                                       0.0, 1.0);
        double area = 0;
        for (std::size_t index = 0; index < fuel->patches.size(); ++index) {
            Patch& patch = fuel->patches[index];
            const Vec3 point = body.position_of(patch.point.as<double>());
            patch.enthalpy.fill(static_cast<float>(
                body.cells ? curve.enthalpy(body.temperature_at(point, state_.materials))
                           : body.enthalpy));
            patch.plenty = static_cast<float>(
                std::max(1 + dials.fuel_variation * (2 * random_share(seed, index) - 1), 0.01));
            patch.head_start = static_cast<float>(dials.temperature_variation *
                                                  (2 * random_share(~seed, index) - 1));
            patch.wet = body.damp.region.contains(point) ? static_cast<float>(damp) : 0;
            area += patch.area;
        }
        const double error =
            body.cells ? (body.cells->amount().heat - fuel->amount().heat) / body.mass.kilograms()
                       : 0;
        for (Patch& patch : fuel->patches) {
            for (float& enthalpy : patch.enthalpy) {
                enthalpy += static_cast<float>(error);
            }
        }
        const double load = body.mass.kilograms() / area;
        fuel->course = {.glare_age = max_time,
                        .pace = pace_for(load, dials.fuel),
                        .mass_at_cut = body.mass.low,
                        .is_thick = load > 0.004 * fuel->density};
        fuel->gather_flames(0);
        active_.reserve(active_.size() + 1);
        body.fuel = std::move(fuel);
        body.cells = nullptr;
        body.damp = {};
    }
    enlist(handle);
    return *body.fuel;
}

void Fires::pilot(Handle handle, Vec3 local) {
    Fuel& fuel = kindle(handle);
    Body& body = state_.bodies.at(handle);
    FireBooks books;
    Burning burning = burning_of(body, books);
    if (Patch& patch = fuel.patches[fuel.nearest(body.rest_of(local).as<float>())];
        burning.would_catch(patch)) {
        patch.is_piloted = true;
        fuel.course.is_safe = false;
    }
}

void Fires::ignite(const Region& region) {
    for (const Handle handle : bodies_near(region.bounds().grown(touching))) {
        Body& body = state_.bodies[handle.index()];
        if (!body.may_burn(state_.materials[body.material])) {
            continue;
        }
        Fuel& fuel = kindle(handle);
        FireBooks books;
        Burning burning = burning_of(body, books);
        const Pose& pose = body.motion.pose();
        // A flame may be far smaller than a patch, and then lights the one that it touches.
        const auto light_under = [&](Vec3 point) {
            if (const std::optional<Vec3> foot = foot_on(body.region(), point, touching)) {
                burning.pilot(
                    fuel.patches[fuel.nearest(body.rest_of(pose.to_local(*foot)).as<float>())]);
            }
        };
        for (const Patch& patch : fuel.patches) {
            if (const auto flame =
                    foot_on(region, pose.to_world(body.position_of(patch.point.as<double>())),
                            1.5 * fuel.size + touching)) {
                const std::optional<Vec3> foot = foot_on(body.region(), *flame, fuel.size);
                light_under(foot ? foot_on(region, *foot, fuel.size).value_or(*flame) : *flame);
            }
        }
        burning.finish();
    }

    ParticleBackend& particles = *world_.particles_;
    arena_.reset();
    const std::size_t count = particles.select(region.bounds().grown(state_.laws.particle_spacing));
    ParticleArrays all;
    all.selected = true;
    all.world_position = arena_.take<Vec3>(count);
    all.id = arena_.take<std::uint64_t>(count);
    all.material = arena_.take<std::uint8_t>(count);
    particles.read(all);
    Vector<Wick>& wicks = state_.pool_fire.wicks;
    for (std::size_t index = 0; index < all.id.size(); ++index) {
        if (burns_as_liquid(state_.materials[all.material[index]]) &&
            foot_on(region, all.world_position[index], state_.laws.particle_spacing)) {
            auto place = std::ranges::lower_bound(wicks, all.id[index], {}, &Wick::id);
            place = place != wicks.end() && place->id == all.id[index]
                        ? place
                        : wicks.insert(place, {all.id[index]});
            place->dose = 1;
            state_.pool_fire.is_fresh = true;
        }
    }
}

void Fires::reach_out(const Blaze& blaze) {
    const Hearth& root = blaze.root();
    const Body* source = state_.bodies.find(blaze.body);
    const Bounds own = source != nullptr ? source->region().bounds()
                                         : Bounds{blaze.seat, blaze.seat}.grown(root.width / 2);
    const Vec3 tip = blaze.seat + blaze.lean * flame_height(root.power, root.width);
    const double kindling =
        std::max(reach_of(root.power, kindling_flux), source != nullptr ? 0 : blaze.reach) +
        root.width / 2;
    const double warming = reach_of(root.power, warming_flux) + root.width / 2;
    Bounds around = own.grown(std::max({blaze.jump_distance, touching, state_.longest_jump}));
    around.include(
        Bounds{min(blaze.seat, tip), max(blaze.seat, tip)}.grown(std::max(kindling, warming)));
    bodies_near(around);
    scorched_.assign(found_.begin(), found_.end());
    for (const Handle handle : scorched_) {
        const Body& body = state_.bodies[handle.index()];
        const Material& material = state_.materials[body.material];
        if (handle == blaze.body || body.inert) {
            continue;
        }
        const Bounds bounds = body.region().bounds();
        const double distance = std::sqrt(
            std::min(squared_distance(bounds, blaze.seat), squared_distance(bounds, tip)));
        if (!body.may_burn(material)) {
            if (source != nullptr && distance < warming) {
                source->fuel->course.warms_others = true;
            }
            continue;
        }
        double jump = jump_between(blaze.jump_distance, body.fire_dials(material).jump_distance);
        // Where rubble happens to roll must not undo a designer's firebreak.
        jump = source != nullptr && source->fuel->course.has_fallen ? std::min(jump, 0.0) : jump;
        if (jump < 0 && distance < kindling) {
            kindle(handle);
        }
        const double reach = std::max(jump, touching);
        if (gap_between(own, bounds) > reach) {
            continue;
        }
        if (source != nullptr) {
            leap(blaze.body, handle, jump);
        } else if (const auto foot = foot_on(body.region(), blaze.seat, reach + root.width / 2)) {
            pilot(handle, body.motion.pose().to_local(*foot));
        }
    }
}

void Fires::leap(Handle from, Handle to, double jump) {
    const double reach = std::max(jump, touching);
    Body& source = state_.bodies[from.index()];
    const Region target = state_.bodies[to.index()].region();
    const Fuel& fuel = *source.fuel;
    FireBooks books;
    const double speed = burning_of(source, books).leap_speed();
    screens_.clear();
    if (reach > touching) {
        for (const Handle other : bodies_near(
                 source.region().bounds().grown(reach).clipped(target.bounds().grown(reach)))) {
            screens_.push_back(Screen::of(other, state_.bodies[other.index()]));
        }
    }
    // Where many burn, a few of them in turn will do.
    const std::size_t stride =
        1 + static_cast<std::size_t>(fuel.course.burning / (100 * fuel.size * fuel.size));
    for (std::size_t index = random_bits(state_.steps, to.id) % stride; index < fuel.patches.size();
         index += stride) {
        const Patch& patch = fuel.patches[index];
        if (patch.burn == Burn::unlit || (patch.burn == Burn::glowing && jump >= 0)) {
            continue;
        }
        const Vec3 point =
            source.motion.pose().to_world(source.position_of(patch.point.as<double>()));
        const std::optional<Vec3> far = foot_on(target, point, reach + fuel.size);
        if (!far) {
            continue;
        }
        if (const Body& other = state_.bodies[to.index()];
            other.fuel &&
            other.fuel->patches[other.fuel->nearest(target.pose.to_local(*far).as<float>())].burn !=
                Burn::unlit) {
            continue;
        }
        // That it slumps toward something as it burns must not undo a firebreak either.
        if (jump > 0 && fuel.course.is_settled_in &&
            !foot_on({fuel.source.shape.get(), fuel.course.place}, *far, reach)) {
            continue;
        }
        // The patch's edge may be nearer than its middle.
        const std::optional<Vec3> near = foot_on(source.region(), *far, reach);
        if (near && length(*near - point) <= fuel.size &&
            (patch.lit_for * speed >= length(*far - *near) || patch.share(patch.sound) < 0.5F) &&
            !is_screened(*near, *far, screens_, from, to)) {
            pilot(to, target.pose.to_local(*far));
        }
    }
}

// A few times a second, by a few hundred of the particles, so that it costs next to nothing.
void Fires::note_wetting(double rate) {
    constexpr std::size_t most_samples = 400;
    ParticleBackend& particles = *world_.particles_;
    if (particles.awake_count() == 0 ||
        state_.steps % static_cast<std::uint64_t>(rate / 4 + 1) != 0) {
        return;
    }
    const auto may_burn = [&](const Body& body) {
        return body.may_burn(state_.materials[body.material]);
    };
    bool is_wanted = false;
    state_.bodies.for_each(
        [&](Handle, const Body& body) { is_wanted = is_wanted || may_burn(body); });
    if (!is_wanted) {
        return;
    }
    arena_.reset();
    const std::size_t count = particles.select(
        everywhere, static_cast<std::uint32_t>(1 + particles.count() / (4 * most_samples)));
    ParticleArrays all;
    all.selected = true;
    all.world_position = arena_.take<Vec3>(count);
    all.id = arena_.take<std::uint64_t>(count);
    all.material = arena_.take<std::uint8_t>(count);
    all.enthalpy = arena_.take<float>(count);
    particles.read(all);
    const double spacing = state_.laws.particle_spacing;
    const double now = state_.now().seconds();
    const std::uint64_t stride = std::bit_ceil(1 + all.id.size() / most_samples);
    for (std::size_t index = 0; index < all.id.size(); ++index) {
        const Material& liquid = state_.materials[all.material[index]];
        if ((mix_bits(all.id[index] + (state_.steps << 32U)) & (stride - 1)) != 0 ||
            burns_as_liquid(liquid) ||
            liquid.temperature(Phase::liquid, all.enthalpy[index]) > 110) {
            continue;
        }
        const Vec3 point = all.world_position[index];
        for (const Handle handle : bodies_near(Bounds{point, point}.grown(spacing))) {
            Body& body = state_.bodies[handle.index()];
            const std::optional<Vec3> foot =
                may_burn(body) ? foot_on(body.region(), point, spacing) : std::nullopt;
            if (!foot) {
                continue;
            }
            const Vec3 local = body.motion.pose().to_local(*foot);
            if (body.fuel) {
                Fuel& fuel = kindle(handle);
                fuel.for_each_near(local.as<float>(),
                                   static_cast<float>(std::max(2 * spacing, fuel.size)),
                                   [&](std::uint32_t patch) { fuel.patches[patch].wet = 1; });
                continue;
            }
            body.damp.region = body.damp.until > now ? body.damp.region : Bounds{};
            body.damp.region.include(Bounds{local, local}.grown(2 * spacing));
            body.damp.until = now + drying_time / std::max(state_.laws.heat_time_scale, 1e-6);
        }
    }
}

} // namespace scoria
