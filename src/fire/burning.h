#pragma once

// What happens to the patches of one body: they warm, light, pass the flame on, char and burn away.

#include "body/body.h"
#include "body/fuel.h"

namespace scoria {

/// The air that a fire burns in.
struct Draught {
    double temperature = 20;
    double convection = 0; // W/(m² K)
    bool cools = true;
    Vec3 up;   // Of unit length at Earth's gravity or more.
    Vec3 wind; // m/s

    /// The way that a flame of this height leans, of length 1 in still air.
    Vec3 lean(double height = 0) const;
};

/// What has crossed the world's edge, in joules.
struct FireBooks {
    Amount burnt;        // With the enthalpy that it had.
    double released = 0; // By burning.
    double absorbed = 0; // From flames.
    double from_air = 0; // Negative if it was lost.
};

/// The patches' state as it looks.
struct BurnLook {
    float temperature = 0, charred = 0, glow = 0, ash = 0, left = 0, wet = 0;
};

class Burning {
public:
    Burning(Fuel& fuel, const Body& body, const Material& material, const Draught& air,
            double time_scale, FireBooks& books);

    /// Takes its patches on by so many seconds of heat's clock.
    void advance(double seconds, Vector<std::uint32_t>& queue);

    /// Holds a flame to a patch. It lights after its delay, unless it is wet.
    void pilot(Patch& patch);
    bool would_catch(const Patch& patch) const;

    /// A flame that is held to a lit patch feeds it only until this is next called.
    void withdraw_pilots();

    /// Burns all that is left of a patch at once.
    void consume(Patch& patch);

    /// Sums its flames, and sees whether it still has anything to do.
    void finish();

    /// m/s on heat's clock at which flame leaps a gap.
    double leap_speed() const;
    const FireDials& dials() const { return dials_; }
    BurnLook look_of(const Patch& patch) const;

private:
    // ---- burning.cpp
    void tend(Patch& patch, std::array<float, 2> flux, double seconds);
    void conduct(Patch& patch, std::array<float, 2> flux, double seconds);
    void eat(Patch& patch, double seconds);
    void lose(Patch& patch, Mass sound, Mass charcoal);
    void light(Patch& patch, double since, double crossing);
    double free_rate(const Patch& patch) const;
    float ignition_of(const Patch& patch) const { return ignition_ - patch.head_start * capacity_; }

    // ---- front.cpp
    void spread(double seconds, Vector<std::uint32_t>& queue);
    void pass_on(std::uint32_t index, double seconds, Vector<std::uint32_t>& queue);
    double time_between(const Patch& from, const Patch& to) const;

    Fuel& fuel_;
    const Material& material_;
    FireDials dials_;
    HeatCurve curve_;
    Draught air_;
    FireBooks& books_;
    Vec3f lean_; // In the body's axes.
    double time_scale_;
    float capacity_;           // J/(kg K)
    float ambient_, ignition_; // Enthalpies.
    bool may_burn_;
};

} // namespace scoria
