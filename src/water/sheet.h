#pragma once

#include "water/water.h"

namespace scoria::water {

/// A part of a liquid's surface, as triangles that face the air.
struct Sheet {
    struct Vertex {
        Vec3f position, normal, velocity;
        float warmth = 0; // Its enthalpy, at first.
    };

    explicit Sheet(Memory& memory) : vertices(&memory), indices(&memory) {}

    void clear() {
        vertices.clear();
        indices.clear();
    }

    /// Takes out what lies where `is_hidden` says, to a sixteenth of an edge.
    void clip(Exemption is_hidden);

    Vec3 origin;
    Vector<Vertex> vertices;
    Vector<std::uint32_t> indices;
};

/// By marching cubes, from the centres of a brick's cells to those of the next. The brick need not
/// exist. Where liquid lies against something, the surface is just inside that.
void mesh_brick(const Water& water, Place place, const Land& land, Sheet& sheet);

/// A sea's level surface, ever coarser away from the eye, and with no cracks.
/// @param meshed  The places that mesh_brick() sees to, in order.
void mesh_sea(const Water& water, const Sea& sea, std::span<const Place> meshed, Vec3 eye,
              const Land& land, Sheet& sheet);

} // namespace scoria::water
