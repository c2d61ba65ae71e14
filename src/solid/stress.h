#pragma once

#include "solid/model.h"

namespace scoria {

/// In one element, by half: xx, yy, zz, yz, zx and xy, over the cold modulus.
using ElementStress = std::array<std::array<Quad, 6>, 2>;

/// How the points of half an element are turned, and how their areas are carried.
struct Turns {
    Matrix3<Quad> rotation, cofactors;
};

Turns turns_in(const Element& element, std::size_t half, std::span<const Vec3> shifts);

/// The most that a field turns any part of a model by, and changes it by in all; both squared.
struct Distortion {
    double turn = 0, change = 0;
};

Distortion distortion_of(const Model& model, std::span<const Vec3> field);

/// All strengths here are over the modulus, which makes them strains.
struct Straining {
    std::span<const Vec3> shifts;
    std::span<const double> vigours; // By element of the model.
    double yield = infinity;
    Vector<Scar>* scars = nullptr; // They are made when they are first needed.
};

struct Strained {
    double energy = 0; // Over the modulus.
    double stress = 0; // The highest of von Mises, likewise.
    bool flowed = false;
};

/// Finds the forces with which the elements resist, over the modulus, and dents what yields.
Strained strain(const Model& model, const Straining& straining, std::span<Vec3> forces,
                std::span<ElementStress> stresses);

} // namespace scoria
