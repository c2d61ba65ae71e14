#include "api/arguments.h"

using namespace scoria;
using namespace scoria::api;

namespace {

template <class T, class Read>
const T* column(Vector<T>& array, std::span<const Puff> puffs, const Read& read) {
    array.reserve(puffs.empty() ? 0 : Steam::budget); // So that a frame allocates nothing.
    array.resize(puffs.size());
    std::ranges::transform(puffs, array.begin(), read);
    return array.data();
}

scoria_steam_view map_steam(std::span<const Puff> puffs, SteamViews& views, Vec3 origin) {
    const auto offset = [&](const Puff& puff) { return (puff.position - origin).as<float>(); };
    return {.struct_size = 0,
            .count = static_cast<uint32_t>(puffs.size()),
            .origin = to_c(origin),
            .position = reinterpret_cast<const float*>(column(views.position, puffs, offset)),
            .velocity =
                reinterpret_cast<const float*>(column(views.velocity, puffs, &Puff::velocity)),
            .radius = column(views.radius, puffs, &Puff::radius),
            .density = column(views.density, puffs, &Puff::density),
            .age = column(views.age, puffs, &Puff::age),
            .material = column(views.material, puffs, &Puff::material),
            .seed = column(views.seed, puffs, &Puff::seed)};
}

} // namespace

scoria_status scoria_steam_map(scoria_world world, scoria_vec3 origin, scoria_steam_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        check_position("origin", from_c(origin));
        const std::size_t size = size_of("view", view, false);
        copy_out(view, map_steam(self.state().steam.puffs(), instance.views.steam, from_c(origin)),
                 size);
    });
}

scoria_status scoria_smoke_map(scoria_world world, scoria_vec3 origin, scoria_steam_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        check_position("origin", from_c(origin));
        const std::size_t size = size_of("view", view, false);
        copy_out(view, map_steam(self.state().smoke.puffs(), instance.views.smoke, from_c(origin)),
                 size);
    });
}
