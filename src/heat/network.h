#pragma once

// Lumps of matter that trade heat with each other and with the air, for one span of time.

#include "core/arena.h"
#include "material/heat_curve.h"

#include <array>
#include <cstdint>

namespace scoria {

using Node = std::uint32_t;

struct Atmosphere {
    double temperature = 0;
    double convection = 0; // W/(m² K)
};

/// Joules that crossed the edge of the network. None is negative.
struct Trade {
    double from_air = 0, to_air = 0, from_heaters = 0, to_coolers = 0;
};

/// Explicit steps, short enough that no node passes those around it. Each link moves the same heat
/// out of one node as into the other. Where the steps cannot be made that short, the links of the
/// nodes that would overshoot are weakened instead.
class Network {
public:
    /// Nodes in a lattice are joined to those this much further on, along x, y and z.
    static constexpr std::array<Node, 3> strides{1, 4, 16};

    explicit Network(Memory& memory)
        : runs_(&memory), links_(&memory), seams_(&memory), skins_(&memory), supplies_(&memory) {}

    /// Starts with empty nodes, of which those from `first_in_lattice` on may have lattice links.
    void start(Arena& arena, Node nodes, Node first_in_lattice);

    /// Gives the curve of the nodes from the end of the last run up to `end`.
    /// @param slightest  kg. A lighter node does not get to shorten the steps any further.
    void add_run(Node end, const HeatCurve& curve, double slightest);

    const HeatCurve& curve_of(Node node) const {
        return std::ranges::upper_bound(runs_, node, {}, &Run::end)->curve;
    }
    std::span<float> kilograms() const { return kilograms_; }
    std::span<float> enthalpies() const { return enthalpies_; }

    /// Call it once the runs, masses and enthalpies are in.
    void find_temperatures();
    std::span<const float> temperatures() const { return temperatures_; }

    /// W/K to the next node along an axis, by node. It starts at zero.
    std::span<float> lattice(std::size_t axis) const { return lattice_[axis]; }
    void link(Node a, Node b, float conductance) { links_.push_back({a, b, conductance}); }
    /// Joins two nodes of a lattice that are not a stride apart.
    void seam(Node a, Node b, float conductance) { seams_.push_back({a, b, conductance}); }
    void expose(Node node, float area, float emissivity) {
        skins_.push_back({node, area, emissivity});
    }

    /// Gives a node, or takes from it, this heat in the whole span of time. It stops at `limit`, an
    /// enthalpy.
    void supply(Node node, double joules, double limit) {
        supplies_.push_back({node, joules, limit});
    }

    Trade run(Arena& arena, double seconds, const Atmosphere& air);

    /// Joules, by node.
    std::span<const float> gains() const { return gains_; }

    /// The most that a node's enthalpy changed, in the kelvins that it would come to.
    double greatest_change() const;

private:
    struct Run {
        Node first, end;
        HeatCurve curve;
        float slightest;
    };
    struct Link {
        Node a, b;
        float conductance; // While it runs, J/K in one step.
    };
    struct Skin {
        Node node;
        float area, emissivity;
    };
    struct Supply {
        Node node;
        double joules, limit;
    };

    std::uint32_t plan(Arena& arena, double seconds, const Atmosphere& air);
    void weaken(std::span<float> linked, std::span<float> latticed, float step);
    void conduct();
    void meet_air(float step, const Atmosphere& air, Trade& trade);
    void take_supplies(double share, Trade& trade);

    Node first_in_lattice_ = 0;
    Vector<Run> runs_;
    Vector<Link> links_, seams_;
    Vector<Skin> skins_;
    Vector<Supply> supplies_;
    std::span<float> kilograms_, enthalpies_, per_kilogram_, capacities_;
    std::span<float> temperatures_, gains_, fluxes_;
    std::array<std::span<float>, 3> lattice_;
};

} // namespace scoria
