#pragma once

// Arguments that several groups of entry points share.

#include "api/instance.h"

namespace scoria::api {

inline constexpr scoria_quat no_rotation{0, 0, 0, 1};

template <class Def>
Label label_of(const Def& def) {
    return {from_c(def.name), def.user_data};
}

/// A null material stands for water.
LiquidKind liquid_kind_of(const State& state, scoria_material material, double temperature,
                          std::uint32_t layer);

/// Throws if `on` is stale, unless it is what was there `before`.
Handle read_carrier(const State& state, scoria_body on, Handle before = {});

/// Handles that `before` holds are good even if they have gone stale since.
Mount read_mount(const State& state, const scoria_region& region, std::uint32_t mask,
                 const Mount& before = {});

/// Where a region is now. It points to a shape that the state holds.
Region read_region(const State& state, const scoria_region& region, std::uint32_t mask = ~0U);
water::Site read_site(const State& state, const scoria_region& region);

/// Whether it is the grid.
bool read_solver(scoria_solver solver);

/// Asks the host for a callback shape's function, and throws if it has none.
void find_distance(const scoria_host_def& host, std::uint64_t key, scoria_distance_fn& distance,
                   void*& context);

/// The callback's `function`, `context` and `call`.
void attach(DistanceCallback& callback, scoria_distance_fn distance, void* context);

} // namespace scoria::api
