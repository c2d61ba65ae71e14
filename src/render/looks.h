#pragma once

// What a world does not know about its own appearance.

#include "render/image.h"

#include <array>
#include <map>
#include <memory>
#include <string>

namespace scoria::render {

/// A body's own surface, in its frame, to be drawn in place of its shape.
struct Model {
    struct Vertex {
        std::array<float, 3> position{};
        std::array<float, 3> normal{};
        std::array<float, 2> uv{};                             ///< [0, 0] is an image's top left.
        std::array<std::uint8_t, 4> color{255, 255, 255, 255}; ///< Linear.
        std::array<float, 3> shift{};                          ///< How far bending has moved it.

        /// For each side of its triangle, 0 if that is a sharp edge and this lies on it.
        std::array<std::uint8_t, 4> inset{255, 255, 255, 255};
    };

    enum class Wrap : std::uint8_t { repeat, clamp, mirror };

    /// Triangles that share a material, as glTF defines one. A map that is null counts as white.
    struct Patch {
        std::uint32_t first_index = 0, index_count = 0;
        std::array<float, 4> color{1, 1, 1, 1}; ///< Linear.
        float metallic = 0, roughness = 0.6F;
        std::array<float, 3> emission{};
        float alpha_cutoff = 0; ///< Where the colour's alpha is less, nothing is drawn.
        Wrap wrap = Wrap::repeat;
        std::shared_ptr<const Image> color_map, emission_map; ///< sRGB.
        std::shared_ptr<const Image> metallic_roughness_map;  ///< Linear: blue and green.
        std::shared_ptr<const Image> normal_map;              ///< In tangent space; null for flat.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Patch> patches;
};

struct Looks {
    /// For a material that the host added, the built-in one that it looks like, in its own colour.
    std::map<std::string, std::string, std::less<>> like;

    /// By the name of the body.
    std::map<std::string, std::shared_ptr<const Model>, std::less<>> models;

    /// Pieces have no name, but inherit their body's `user_data`. By that, the body's name.
    std::map<std::uint64_t, std::string> names;

    /// By that too, the size of the box around the body as it was made. Patterns follow it, so that
    /// they stay as they were when the body bends or breaks.
    std::map<std::uint64_t, std::array<float, 3>> extents;
};

} // namespace scoria::render
