#pragma once

#include "particles/resistance.h"
#include "particles/substep.h"

#include <optional>

namespace scoria {

/// The surface around a body: columns in a ring, each as high as its highest particle. Its lengths
/// are in spacings, and its axes are across, up and along.
class Shoreline {
public:
    static constexpr std::size_t side = 24;

    /// A column is just wide enough that a layer of particles cannot miss it.
    static constexpr double column_width = 1.4;

    Shoreline(const Region& body, Vec3 up, double particle_spacing);

    void add(Vec3 position);

    /// The columns' median height over a point, in metres. There is none if the surface is rough,
    /// or if too little of it is near.
    std::optional<double> level_over(Vec3 center);

    Vec3 middle; // In metres.
    std::array<Vec3, 3> axes;
    Vec3 hole, reach; // Half the ring's inner and outer sizes.
    double spacing = 0, pitch = 0;
    std::array<double, side * side> tops{};
};

/// The move and turn about `center` that would take a body toward floating in balance at that
/// level. There is none unless it is a plain lump, which can hold no air.
/// @param share  Its density over the liquid's.
std::optional<Screw> way_to_balance(const Region& body, Vec3 center, Vec3 up, double level,
                                    double share);

/// Two directions square to `up` and to each other.
std::array<Vec3, 2> level_axes(Vec3 up);

} // namespace scoria
