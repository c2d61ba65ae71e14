#pragma once

// One pass of heat through all matter: particles, bodies' cells, where they touch, and the air.

#include "body/fuel.h"
#include "core/handle_pool.h"
#include "coupling/drops.h"
#include "heat/heated_body.h"

namespace scoria {

struct HeatSource {
    Region region;
    double joules = 0;  // In this pass.
    double on_grid = 0; // kg of grid water, which have their share.
};

struct HeatRequest {
    HandlePool<Body>& bodies;
    const MaterialTable& materials;
    ParticleBackend& particles;
    Bounds tank;
    Atmosphere air;
    bool air_cools = true;
    double seconds = 0; // On heat's own clock.
    std::span<const HeatSource> sources;
    std::uint64_t seed = 0; // Another in each pass.

    // For fire.
    std::span<const Bounds> hot_spots{}; // Liquid in these is to be gathered.
    std::span<const Handle> scorched{};  // These are to have cells.

    const Surroundings* surroundings = nullptr; // For a back end that conducts.

    bool has_fire() const { return !hot_spots.empty() || !scorched.empty(); }
};

/// A drop that lies against a body.
struct Wetting {
    DropIndex drop;
    std::uint32_t solid;
    Vec3 point{}, normal{}; // Of the surface, in the body's frame.
    double gap = 0, area = 0;
};

/// A body, as it stood when the pass began.
struct Solid {
    static constexpr std::uint32_t unheated = ~0U;

    Handle handle;
    Body* body; // Valid only until a body is added.
    Bounds bounds;
    bool takes_heat = false;
    bool warm = false; // It is not at the air's temperature, or something that touches it is not.
    bool wet = false;  // A film of melt, its own or a neighbour's, bridges gaps to it.
    std::uint32_t heated = unheated;
};

class HeatFlow {
public:
    HeatFlow(double spacing, Memory& memory, Jobs& jobs);

    /// Whether all matter is at the air's temperature, and none is about to change its form.
    bool is_calm(const HeatRequest& request);

    /// Whether more such liquid would leave it so.
    bool is_calm(const Substance& substance) const {
        return calm_[substance.material].holds(substance.enthalpy);
    }

    /// Changes the bodies' enthalpies, and those in drops(); the caller hands these to the back
    /// end. Patches are heated before it has all its memory. Call is_calm() first.
    Trade run(const HeatRequest& request);

    // These tell of the latest pass.
    Arena& arena() { return arena_; }
    double gain_from(std::size_t source) const { return gains_[source]; } // J/kg
    const Drops& drops() const { return drops_; }
    const HeatCurve& curve_of(DropIndex drop) const { return curves_[drops_.material(drop)]; }
    float gain_of(DropIndex drop) const { return network_.gains()[drop]; }
    std::span<const Wetting> touches() const { return touches_; }
    std::span<const Solid> solids() const { return solids_; }
    double greatest_change() const {
        return std::max(network_.greatest_change(), conducted_.greatest_change);
    }
    /// The drops, and the particles whose heat the back end moved by itself.
    std::uint32_t particles_reached() const { return std::max(drops_.size(), conducted_.reached); }

    struct Meeting {
        std::uint32_t a, b; // Solids.
    };
    std::span<const Meeting> meetings() const { return meetings_; }

    /// The bodies with patches that a heater reached.
    std::span<const Handle> heated_fuel() const { return heated_fuel_; }

private:
    bool would_boil(DropIndex drop, Node beside) const {
        return network_.temperatures()[beside] > boiling_points_[drops_.material(drop)];
    }

    // ---- heat_flow.cpp
    void list_solids(const HeatRequest& request);
    void warm(Solid& solid);
    std::uint32_t conduct_in_back_end(const HeatRequest& request, std::span<const Bounds> spots);
    void enter_nodes(const HeatRequest& request);
    void link_drops(const HeatRequest& request);
    void expose(const HeatRequest& request);
    double supply(const HeatSource& source, const MaterialTable& materials, Trade& trade);
    double weigh_patches(const Region& region, double slack);
    void leave_drops(std::uint64_t seed);

    // ---- heat_particles.cpp
    void find_touches();
    void measure_touches(std::span<Wetting> touches) const;
    void link_touch(const Wetting& touch, const HeatRequest& request);

    // ---- heat_bodies.cpp
    void find_meetings();
    void link_meeting(const Solid& own, const Solid& other, double seconds);

    /// Calls `visit(node, share)` for the cells whose surface lies about a point, in that body's
    /// frame. The shares add up to one.
    template <class Visit>
    void spread_over(const HeatedBody& body, Vec3 point, double width, const Visit& visit) {
        const auto radius = static_cast<float>(std::max(0.85 * width, 1.05 * body.cell_size()));
        const Vec3f center = point.as<float>();
        shares_.clear();
        float total = 0;
        body.for_each_patch_near(
            Bounds{point, point}.grown(radius), [&](Node node, const SurfacePatch& patch) {
                const float nearness =
                    radius * radius - dot(patch.point - center, patch.point - center);
                if (nearness > 0 && patch.area > 0) {
                    shares_.emplace_back(node, nearness * patch.area);
                    total += shares_.back().second;
                }
            });
        for (const auto& [node, weight] : shares_) {
            visit(node, double{weight} / total);
        }
    }

    Memory& memory_;
    Jobs& jobs_;
    Arena arena_;
    Drops drops_;
    Network network_;
    Conduction conducted_;
    Vector<HeatCurve> curves_;                // Of each material's liquid.
    Vector<EnthalpyRange> calm_;              // Likewise.
    std::array<float, 256> boiling_points_{}; // Likewise; infinite if it has none.
    Vector<Solid> solids_;
    Vector<HeatedBody> heated_;
    Vector<Bounds> hot_spots_;
    Vector<Wetting> touches_;
    Vector<Meeting> meetings_;
    Vector<Handle> heated_fuel_;
    Vector<std::pair<Patch*, const Body*>> heated_patches_;
    Vector<std::pair<Node, float>> shares_;
    Vector<double> gains_;            // By source.
    std::span<float> bare_;           // m², by node: what the air can still reach.
    std::span<float> conductivities_; // By drop.
};

} // namespace scoria
