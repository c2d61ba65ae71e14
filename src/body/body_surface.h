#pragma once

#include "body/body.h"

namespace scoria {

/// As scoria_surface_view.
struct CarriedSurface {
    explicit CarriedSurface(Memory& memory)
        : position(&memory), normal(&memory), rest(&memory), weights(&memory), source(&memory) {}

    Vector<Vec3f> position, normal, rest, weights;
    Vector<std::uint32_t> source;
};

/// As scoria_model_def.
struct HostModel {
    std::span<const float> vertices, normals;
    std::span<const std::uint32_t> indices;
};

/// Cuts and bends a model as the body has been. Throws if the model is unsound.
/// @param model  Null for the triangles of the shape that the body was made from.
void carry(const Body& body, const HostModel* model, CarriedSurface& carried);

} // namespace scoria
