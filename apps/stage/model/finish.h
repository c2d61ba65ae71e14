#pragma once

#include "render/srgb.h"
#include "stage/model/textures.h"

#include "render/looks.h"

struct aiMaterial; // NOLINT(readability-identifier-naming)

namespace scoria::stage {

/// One of a model's materials.
struct Finish {
    /// Where the images lie on the surface.
    struct Mapping {
        unsigned set = 0; ///< Of the mesh's texture coordinates.
        /// From assimp's [u, v, 1] to the renderer's u and v, which counts from the top.
        std::array<std::array<float, 3>, 2> rows{{{1, 0, 0}, {0, -1, 1}}};

        bool operator==(const Mapping&) const = default;
    };

    render::Model::Patch patch; ///< With no triangles.
    Mapping mapping;
    bool is_chosen = false; ///< By the artist, rather than filled in by an exporter or a reader.
};

Finish read_finish(const aiMaterial& material, bool is_gltf, Textures& textures);

/// Only glTF's colours are linear already.
using render::from_srgb;

} // namespace scoria::stage
