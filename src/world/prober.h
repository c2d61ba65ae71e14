#pragma once

#include "world/world.h"

namespace scoria {

enum class Sort : std::uint8_t { nothing = 0, body = 1, ground = 2, particles = 4, water = 8 };

/// As scoria_hit.
struct Encounter {
    Sort sort = Sort::nothing;
    Handle body{}, material{};
    Vec3 position{}, normal{}, velocity{};
    double distance = 0, share = 0, temperature = 0;
};

struct Capsule {
    Vec3 from, to;
    double radius = 0;
};

/// As scoria_probe.
struct Feeling {
    double depth = 0, density = 0;
    Vec3 flow{};
    Handle material{}, body{};
    double temperature = 0, heat_flux = 0;
};

/// Answers the questions of a host's own engine, for as long as the world does not change.
class Prober {
public:
    /// @param sorts  Bits of Sort.
    Prober(World& world, std::uint32_t sorts, Handle except);

    Encounter cast(Vec3 from, Vec3 to);
    void overlap(const Capsule& capsule, Vector<Encounter>& found);

    /// @param from_flames  W/m² there.
    Feeling feel(Vec3 point, double from_flames);

    /// The fluxes for feel().
    void find_glare(std::span<const Vec3> points, std::span<double> fluxes);

private:
    /// The liquid of one sort at a point. It has no density if there is none.
    struct Wetness {
        Handle material{};
        double density = 0, pressure = 0, temperature = 0;
        Vec3 velocity{};
    };

    bool sees(Sort sort) const;
    Vec3 up_at(Vec3 point) const;
    double grain_of(Sort liquid) const;
    WetLine trace(Sort liquid, Vec3 from, Vec3 to);
    Wetness wetness(Sort liquid, Vec3 point, double least_fullness);
    double depth_in(Sort liquid, Vec3 point, const Wetness& wet);

    Encounter on_body(Handle handle, Vec3 position, Vec3 normal) const;
    Encounter cast_at_ground(Vec3 from, Vec3 to) const;
    Encounter cast_at_liquid(Sort liquid, Vec3 from, Vec3 to);
    Vec3 normal_of(Sort liquid, Vec3 point, Vec3 fallback);
    Encounter deepest_in(Handle handle, const Capsule& capsule) const;
    Encounter immersion(Sort liquid, const Capsule& capsule);

    /// Calls `visit(handle)` for each body near, in no fixed order.
    template <class Visit>
    void for_each_body(const Bounds& bounds, const Visit& visit);

    World& world_;
    const State& state_;
    const Surroundings& surroundings_;
    std::uint32_t sorts_;
    Handle except_;
};

} // namespace scoria
