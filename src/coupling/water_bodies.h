#pragma once

// What grid water does to a body that it does not have to flow around: it lifts it, drags it, and
// floods its rooms. Liquid passes through such a body, and holds a stand-in for what it displaces.

#include "body/body.h"
#include "water/hull.h"
#include "water/water.h"

namespace scoria {

/// The liquid and the air in a room of a hull.
struct Bilge {
    Handle body;
    std::uint64_t hull = 0; // The digest of the shape whose room it is.
    Vec3 anchor, place;     // Its middle: in the body's frame, and where that last was.
    water::Parcel liquid;
    double air = 0;          // m³ at the open air's pressure.
    double depth = 0;        // Of the frame's origin under its surface, as a potential.
    std::uint64_t water = 0; // Which of the world's liquids.
};

/// One body in one liquid, for one step.
class Afloat {
public:
    Afloat(Body& body, const water::Hull& hull, std::span<Bilge> bilges, water::Water& liquid,
           const water::Land& land, double matter, double seconds);

    /// Finds the liquid's level around it. Returns whether there is any.
    bool sound();

    /// Lets liquid in and out by its gaps. Returns whether any flowed.
    bool flood();

    /// Sets the body's wash.
    void lift();

    bool displaces() const { return displaced_ > 0; }

    /// Calls `visit(point, volume)` for parts of what it displaces, each well under the surface.
    template <class Visit>
    void for_each_displaced(const Visit& visit) const {
        const double ramp = length(sea_.gradient) * hull_.lobe_size + 1e-9;
        const double total = hull_.lobes.below(sea_, ramp).volume;
        const double strength = length(sea_.gradient) + 1e-9;
        hull_.lobes.for_each([&](Vec3 center, double volume) {
            const double depth = sea_.at(center);
            if (const double share = std::clamp(0.5 + depth / ramp, 0.0, 1.0);
                share > 0 && total > 0) {
                const double lacking =
                    std::clamp(liquid_.cell() - depth / strength, 0.0, 2 * liquid_.cell());
                visit(pose_.to_world(center) - up_ * lacking, volume * share * displaced_ / total);
            }
        });
    }

private:
    struct Side {
        water::Depth depth;
        double gauge = 0; // Of its air, over the liquid's density.
        double area = infinity, space = infinity;
    };

    Side side_of(int room) const;
    void find_level(std::size_t room);
    bool flow_through(std::span<const water::Gap> gaps);
    void vent(std::span<const water::Gap> gaps);
    double space_in(std::size_t room) const;

    Body& body_;
    const water::Hull& hull_;
    std::span<Bilge> bilges_;
    water::Water& liquid_;
    const water::Land& land_;
    double matter_; // The true volume of the hull's boxes, as a multiple.
    double seconds_;
    Pose pose_;
    Vec3 middle_, gravity_, up_, current_;
    water::Depth sea_{-1e30, {}};
    double displaced_ = 0;
};

/// The push of the liquid on a body that it flows around, from points on the box around that.
void press_on(Body& body, const water::Water& liquid, const water::Land& land);

} // namespace scoria
