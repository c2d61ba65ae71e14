#pragma once

// What flames do to the places around them, by radiation and by their plumes.

#include "body/body.h"
#include "body/fuel.h"
#include "body/proxy.h"
#include "core/handle.h"

namespace scoria {

/// The flames of a body, or of some burning liquid.
struct Blaze {
    Handle body;
    std::span<const Hearth> hearths; // A tree, as in Fuel.
    Pose pose;
    Vec3 seat; // In the world, as is the next.
    Vec3 lean;
    double reach = 0; // From its seat, beyond which it is not felt.
    double jump_distance = -1;

    const Hearth& root() const { return hearths[1]; }
};

/// A body that may stand in the way of radiation.
struct Screen {
    Region region;
    Handle body;

    /// A bend changes little of what it hides, and is slow to see through.
    static Screen of(Handle handle, const Body& body) {
        return {{body.reshaped() ? &body.shape() : body.surface.shape.get(), body.motion.pose()},
                handle};
    }
};

/// Leaves those that would hide most, in an order that does not depend on the one that they had.
void keep_largest(Vector<Screen>& screens, std::size_t count);

/// Whether any screen but those of these bodies lies between two points.
bool is_screened(Vec3 from, Vec3 to, std::span<const Screen> screens, Handle one,
                 Handle other = {});

/// How far a fire of this power gives more than `flux`.
double reach_of(double watts, double flux);

/// By Heskestad (1983), or else as a low carpet of flames.
double flame_height(double watts, double width);

/// Sums the glare at one place.
class Exposure {
public:
    /// @param frame  The result is in its axes.
    /// @param screens  What may stand in the way.
    Exposure(Vec3 place, Quat frame, std::span<const Screen> screens)
        : place_(place), undo_(frame.inverse()), screens_(screens) {}

    void add(const Blaze& blaze);

    /// A body's own flames lie along its surface, whose front sees to that. So they only count
    /// where they face it.
    void add_own(const Blaze& blaze, std::size_t leaf);

    Glare glare() const;

private:
    void add_below(const Blaze& blaze, std::size_t node, Vec3f local);
    void add_hearth(const Blaze& blaze, const Hearth& hearth);

    Vec3 place_;
    Quat undo_;
    std::span<const Screen> screens_;
    std::size_t own_leaf_ = 0;
    Glare glare_;
    double plume_ = 0,
           own_plume_ = 0; // Each adds up as the excess temperature to the power of 1.5.
    Vec3 own_way_;
};

} // namespace scoria
