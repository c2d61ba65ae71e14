#pragma once

// What water lies on, and how much of a cell and of a face that leaves open.

#include "body/proxy.h"
#include "core/jobs.h"

namespace scoria::water {

/// Gravity as a potential, which is the only way in which it acts on the grid.
struct Potential {
    struct Point {
        Vec3 position;
        double radius = 1, strength = 0;
    };

    Vec3 uniform;
    std::span<const Point> points;

    double at(Vec3 point) const;
    Vec3 gravity(Vec3 point) const;
    Vec3 up(Vec3 point) const { return normalized(-gravity(point)); }
};

struct Obstacles {
    std::span<const Region> regions;

    /// To the nearest surface, from either side; `reach` if none is nearer.
    double clearance(Vec3 point, double reach) const;
    bool contains(Vec3 point) const;
    bool blocks(Vec3 from, Vec3 to) const;
    double clear_share(Vec3 from, Vec3 to) const;

    /// Those with a surface in the box, or that hold it. They are kept in `room`.
    Obstacles within(const Bounds& box, Vector<Region>& room) const;
};

struct Land {
    Bounds tank;
    Potential potential;
    Obstacles obstacles;
    Jobs* jobs = nullptr;
};

inline constexpr int samples_in_a_cell = 64;

/// Four to a side, and each at a height of its own along every axis.
Vec3 sample_in(const Bounds& box, int index);

/// The part of a box that is not solid.
struct Opening {
    Bounds box;
    Vec3 node;       // It stands for the box: of a wall's two sides, only this one counts.
    float share = 0; // Of the box.
    bool is_clear = false;
};

Opening survey_cell(const Obstacles& obstacles, const Bounds& box);

/// The share of the face between two boxes through which a path leads from node to node. So no wall
/// leaks, however thin, and a hole far smaller than a box still counts.
float survey_face(const Obstacles& obstacles, const Opening& low, const Opening& high, int axis,
                  int samples_across = 4);

} // namespace scoria::water
