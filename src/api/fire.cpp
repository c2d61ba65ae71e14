// Lighting fires, and reading them.

#include "api/arguments.h"
#include "core/random.h"
#include "world/fires.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(sizeof(scoria_burn) == sizeof(BurnLook));

constexpr float coolest_flame = 850, flame_range = 350; // °C

void put(float (&out)[3], Vec3 vector) { // NOLINT(modernize-avoid-c-arrays): the struct is C's.
    for (int axis = 0; axis < 3; ++axis) {
        out[axis] = static_cast<float>(vector[axis]);
    }
}

scoria_flame flame_at(const World& world, Vec3 seat, Vec3 origin, double height,
                      const FireDials& dials) {
    scoria_flame flame{};
    put(flame.position, seat - origin);
    put(flame.lean, normalized(world.fires().draught_at(seat).lean(height)));
    put(flame.color, dials.flame_color);
    flame.height = static_cast<float>(height * dials.flame_size);
    flame.temperature = coolest_flame + flame_range * static_cast<float>(height / (height + 0.3));
    return flame;
}

// Flames that stand close together draw each other up.
double merged_height(const Fuel& fuel, std::size_t leaf) {
    double height = 0;
    for (std::size_t node = leaf; node > 0; node /= 2) {
        height = std::max(
            height,
            (node == leaf ? 1 : 0.7) *
                flame_height(fuel.hearths[node].power, fuel.hearths[node].width) *
                std::min(3 * fuel.hearths[leaf].width / (fuel.hearths[node].width + 1e-9F), 1.0F));
    }
    return height;
}

void add_flames(const World& world, Handle handle, const Body& body, Vec3 origin,
                Vector<scoria_flame>& flames) {
    const Fuel& fuel = *body.fuel;
    const Material& material = world.state().materials[body.material];
    const Pose& pose = body.motion.pose();
    for (std::size_t leaf = fuel.first_leaf(); leaf < fuel.hearths.size(); ++leaf) {
        const Hearth& hearth = fuel.hearths[leaf];
        Vec3f moment;
        Vec3f facing;
        float rate = 0;
        float left = 0;
        for (const Patch& patch :
             std::span(fuel.patches).subspan(hearth.first, hearth.end - hearth.first)) {
            if (patch.burn == Burn::flaming) {
                moment += (patch.point - patch.normal * patch.recession(fuel.density)) * patch.rate;
                facing += patch.normal * (patch.sides == 1 ? patch.rate : 0);
                left += patch.share(patch.sound) * patch.rate;
                rate += patch.rate;
            }
        }
        if (rate == 0 || hearth.power == 0) {
            continue;
        }
        const auto power = static_cast<float>(rate * material.combustion.heat);
        const Vec3 seat = (moment / rate).as<double>();
        scoria_flame& flame = flames.emplace_back(
            flame_at(world, pose.to_world(body.position_of(seat)), origin,
                     merged_height(fuel, leaf) * std::sqrt(std::min(power / hearth.power, 1.0F)),
                     body.fire_dials(material)));
        put(flame.facing, pose.rotation.rotate((facing / rate).as<double>()));
        flame.width = hearth.width;
        flame.power = power;
        flame.fuel = left / rate;
        flame.seed = static_cast<uint32_t>(random_bits(handle.id, leaf));
        flame.material = body.material;
        flame.body = {handle.id};
    }
}

void add_pool_flames(const World& world, Vec3 origin, Vector<scoria_flame>& flames) {
    const State& state = world.state();
    for (const auto& [seat, hearths, row] : state.pool_fire.flames) {
        const Hearth& own = hearths[1];
        double power = 0;
        double area = 0;
        for (const PoolFlame& other : state.pool_fire.flames) {
            if (length(other.seat - seat) < 3 * own.width) {
                power += other.hearths[1].power;
                area += other.hearths[1].width * other.hearths[1].width;
            }
        }
        scoria_flame& flame = flames.emplace_back(
            flame_at(world, seat, origin, 0.8 * flame_height(power, std::sqrt(area)),
                     state.materials[static_cast<MaterialIndex>(row)].combustion.dials));
        put(flame.facing, world.fires().draught_at(seat).up);
        flame.width = own.width;
        flame.power = own.power;
        flame.fuel = 1;
        const Vec3 cell = seat / (3 * state.laws.particle_spacing);
        flame.seed = static_cast<uint32_t>(
            mix_bits(std::bit_cast<std::uint64_t>(std::floor(cell.x) + 4099 * std::floor(cell.z))));
        flame.material = static_cast<uint32_t>(row);
    }
}

/// How a body's patches look.
class Looks {
public:
    Looks(const World& world, const Body& body)
        : fuel_(*body.fuel), burning_(*body.fuel, body, world.state().materials[body.material],
                                      world.fires().draught_at({}), 1, unused_) {}

    scoria_burn of(const Patch& patch) const {
        return std::bit_cast<scoria_burn>(burning_.look_of(patch));
    }

    scoria_burn at(Vec3f point) const {
        using Numbers = std::array<float, sizeof(scoria_burn) / sizeof(float)>;
        const float radius = length(fuel_.patches[fuel_.nearest(point)].point - point) +
                             static_cast<float>(0.8 * fuel_.size);
        Numbers sums{};
        float total = 0;
        fuel_.for_each_near(point, radius, [&](std::uint32_t index) {
            const float weight = 1.001F - length(fuel_.patches[index].point - point) / radius;
            const auto own = std::bit_cast<Numbers>(of(fuel_.patches[index]));
            for (std::size_t field = 0; field < sums.size(); ++field) {
                sums[field] += weight * own[field];
            }
            total += weight;
        });
        for (float& sum : sums) {
            sum /= std::max(total, 1e-9F);
        }
        return std::bit_cast<scoria_burn>(sums);
    }

private:
    FireBooks unused_;
    const Fuel& fuel_;
    Burning burning_;
};

} // namespace

scoria_status scoria_world_ignite(scoria_world world, const scoria_region* region) {
    return with_input(world, std::tuple(region), [&](World& self) {
        self.ignite(read_region(self.state(), required("region", region)));
    });
}

scoria_status scoria_body_get_fire(scoria_world world, scoria_body body, scoria_fire_dials* dials) {
    return with_world(world, [&](World& self) {
        required("dials", dials) =
            std::bit_cast<scoria_fire_dials>(self.state().bodies.at({body.id}).dials);
    });
}

scoria_status scoria_body_set_fire(scoria_world world, scoria_body body,
                                   const scoria_fire_dials* dials) {
    return with_input(world, std::tuple(body, dials), [&](World& self) {
        self.set_fire_dials({body.id}, std::bit_cast<FireDials>(required("dials", dials)));
    });
}

scoria_status scoria_fire_map(scoria_world world, scoria_vec3 origin, scoria_fire_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const Vec3 from = from_c(origin);
        check_position("origin", from);
        const std::size_t size = size_of("view", view, false);
        Views& views = instance.views;
        views.flames.clear();
        self.state().bodies.for_each([&](Handle handle, const Body& body) {
            if (body.burning() > 0) {
                add_flames(self, handle, body, from, views.flames);
            }
        });
        add_pool_flames(self, from, views.flames);
        views.embers.clear();
        for (const Ember& ember : self.state().embers.all()) {
            scoria_ember& shown = views.embers.emplace_back();
            put(shown.position, ember.position - from);
            put(shown.velocity, ember.velocity.as<double>());
            shown.glow = 1 - ember.age / ember.lifetime;
            shown.seed = ember.seed;
        }
        copy_out(view,
                 {0, origin, views.flames.data(), views.embers.data(),
                  static_cast<uint32_t>(views.flames.size()),
                  static_cast<uint32_t>(views.embers.size())},
                 size);
    });
}

scoria_status scoria_body_sample_burn(scoria_world world, scoria_body body, const float* points,
                                      uint32_t count, scoria_burn* burns) {
    return with_world(world, [&](World& self) {
        const State& state = self.state();
        const Body& found = state.bodies.at({body.id});
        const std::span<const float> numbers = array_of("points", points, 3 * std::size_t{count});
        array_of("burns", burns, count);
        const auto point_at = [&](std::size_t index) {
            return Vec3f{numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
        };
        for (std::size_t index = 0; index < count; ++index) {
            check_entry("points", index,
                        [&] { check_position("the point", point_at(index).as<double>()); });
        }
        if (found.fuel) {
            const Looks looks(self, found);
            for (std::size_t index = 0; index < count; ++index) {
                burns[index] = looks.at(point_at(index));
            }
            return;
        }
        for (std::size_t index = 0; index < count; ++index) {
            const Vec3 point = found.position_of(point_at(index).as<double>());
            const bool is_wet =
                found.damp.until > state.now().seconds() && found.damp.region.contains(point);
            const double celsius = found.inert ? state.laws.air_temperature
                                               : found.temperature_at(point, state.materials);
            burns[index] = {static_cast<float>(celsius), 0, 0, 0, 1, is_wet ? 1.0F : 0.0F};
        }
    });
}

scoria_status scoria_body_map_patches(scoria_world world, scoria_body body,
                                      scoria_patch_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        const std::size_t size = size_of("view", view, false);
        const Body& found = self.state().bodies.at({body.id});
        if (!found.fuel) {
            copy_out(view, {}, size);
            return;
        }
        Views& views = instance.views;
        views.patch_point.clear();
        views.patch_burn.clear();
        const Looks looks(self, found);
        for (const Patch& patch : found.fuel->patches) {
            views.patch_point.push_back(patch.point);
            views.patch_burn.push_back(looks.of(patch));
        }
        copy_out(view,
                 {0, static_cast<uint32_t>(views.patch_burn.size()), !found.fuel->course.is_thick,
                  found.fuel->size, reinterpret_cast<const float*>(views.patch_point.data()),
                  views.patch_burn.data()},
                 size);
    });
}
