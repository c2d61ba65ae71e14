#pragma once

// What a scene and its files may hold. Each is checked before the work that it bounds.

#include <cstddef>

namespace scoria::scene {

constexpr std::size_t largest_scene = std::size_t{16} << 20;  ///< Bytes.
constexpr std::size_t largest_model = std::size_t{256} << 20; ///< Bytes, of any file that it names.
constexpr std::size_t most_values = 1'000'000;                ///< In a scene.
constexpr std::size_t most_entries = 50'000;                  ///< In one list, such as [[body]].
constexpr std::size_t most_on_a_panel = 1000;                 ///< Controls, or readouts.
constexpr std::size_t most_drains = 2000;         ///< All are placed anew when any body is.
constexpr std::size_t most_grid_fills = 1000;     ///< Each weighs all the water that is there.
constexpr std::size_t deepest_nesting = 200;      ///< Of keys, lists and a model's nodes.
constexpr std::size_t most_triangles = 5'000'000; ///< Or vertices, nodes or tets.
constexpr double longest_duration = 1e6;          ///< Seconds.

} // namespace scoria::scene
