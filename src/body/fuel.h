#pragma once

// A body that fire has reached, as patches of its surface, each with the column of matter behind
// it. They lie on a lattice, so they do not depend on its triangles. Points are in its material.

#include "body/shared_shape.h"
#include "core/mass.h"
#include "material/heat_curve.h"

namespace scoria {

enum class Burn : std::uint8_t { unlit, flaming, glowing };

inline constexpr std::size_t layer_count = 4;
using Layers = std::array<double, layer_count>;

struct Patch {
    Mass whole = 0, sound = 0, charcoal = 0; // At first; not yet charred; charred.
    Vec3f point, normal;
    float area = 0;                            // m², of both sides if it has two.
    float reach = 0;                           // From its surface to the middle of the body.
    std::array<float, layer_count> enthalpy{}; // J/kg, from the skin inward.
    float plenty = 1, head_start = 0;          // Its luck: a multiple of fuel, and kelvins.

    // Times are on heat's clock.
    float lit_for = 0;
    float crossing = 0; // How long the flame takes to cross it.
    float hold = 0;     // How long it has yet to burn to light its neighbours.
    float goaded = 0;   // How long it has had cause to ignite, toward the delay.
    float wet = 0, scorch = 0;
    float feed = 0;   // W/m² from other flames.
    float rate = 0;   // kg/s that it loses.
    float alight = 0; // m²
    Burn burn = Burn::unlit;
    std::uint8_t sides = 1;
    bool is_piloted = false;
    std::uint8_t padding = 0;

    Mass mass() const { return sound + charcoal; }
    float share(Mass part) const { return static_cast<float>(part) / static_cast<float>(whole); }

    /// How far its surface has burnt back.
    float recession(double density) const;

    /// kg/m² of one side. The skin is thin, so that it heats as fast as a real one.
    Layers layers(double density) const;
    double heat(double density) const; // J
};
static_assert(sizeof(Patch) == 120);

/// The radiation and the hot gas at a place, in W/m².
struct Glare {
    float total = 0, gas = 0;
    Vec3f toward, squares, products; // Sums over its directions, by their strengths.

    void add(Vec3f direction, float flux);
    Glare& operator+=(const Glare& other);

    /// On the front and on the back of a surface.
    std::array<float, 2> on(Vec3f normal) const;
};

/// Some patches that lie together, and their flames.
struct Hearth {
    Vec3f low, high; // Around their points.
    Vec3f seat;      // The middle of what burns.
    float power = 0; // W
    float width = 0; // Of what burns.
    std::uint32_t first = 0, end = 0;

    Vec3f center() const { return (low + high) * 0.5F; }
};

/// A patch's number, and whether the way to it leads through the body and not over its surface.
struct Link {
    static constexpr std::uint16_t buried_bit = 0x8000;
    std::uint16_t bits = 0;

    std::uint32_t patch() const { return bits & (buried_bit - 1U); }
    bool is_buried() const { return (bits & buried_bit) != 0; }
};

struct PatchPair {
    std::uint32_t one, other;
    bool is_buried;

    friend auto operator<=>(const PatchPair&, const PatchPair&) = default;
};

class Fuel;
using FuelRef = std::shared_ptr<Fuel>; // Never shared: it only knows how to free itself.

class Fuel {
public:
    static constexpr std::size_t most_patches = 16000;

    /// What it is doing, as of its latest update.
    struct Course {
        double owed = 0, idle = 0; // Seconds since then: on heat's clock, and on the world's.
        double glare_age = 0, glare_idle = 0; // Likewise since its glares were found.
        double pace = 1;                      // The longest step that it should take.
        double burning = 0;                   // m²
        double cut_at = 0;                    // When its shape last followed its patches.
        double vigour = 1; // The share of its strength that is left, where that is least.
        double spray = 0;  // How far the spray of a jet that strikes it has spread.
        Mass mass_at_cut = 0;
        std::uint32_t lost = 0;     // Patches that have burnt away since.
        bool is_active = true;      // If not, it is cold and dry, and costs nothing.
        bool is_thick = false;      // It is no sheet.
        bool stood = false;         // It is fixed, and something held it when it caught fire.
        bool has_fallen = false;    // From a body that burnt apart.
        bool is_safe = false;       // Nothing is about to light it, so it may take long steps.
        bool is_settled_in = false; // It caught fire at rest, at `place`, and is still about there.
        Pose place{};
        bool warms_others = false, told_alight = false;
    };

    explicit Fuel(Memory& memory);
    static FuelRef make(Memory& memory);

    Memory& memory() const { return *patches.get_allocator().resource(); }
    std::span<const Link> links_of(std::size_t patch) const {
        return std::span(links).subspan(first_link[patch],
                                        first_link[patch + 1] - first_link[patch]);
    }

    /// The hearths are a binary tree: the children of n are 2 n and 2 n + 1, and leaves come last.
    std::size_t first_leaf() const { return hearths.size() / 2; }
    const Hearth& root() const { return hearths[1]; }

    /// Puts its patches in order, and links them.
    void arrange(Vector<PatchPair>& pairs);

    /// Sums the flames of its patches into its hearths.
    void gather_flames(double joules_per_kilogram);

    std::uint32_t nearest(Vec3f point) const;

    /// Calls `visit(index)` for the patches within `radius`.
    template <class Visit>
    void for_each_near(Vec3f point, float radius, const Visit& visit, std::size_t node = 1) const {
        if (squared_gap(hearths[node], point) > radius * radius) {
            return;
        }
        if (node < first_leaf()) {
            for_each_near(point, radius, visit, 2 * node);
            for_each_near(point, radius, visit, 2 * node + 1);
            return;
        }
        for (std::uint32_t index = hearths[node].first; index < hearths[node].end; ++index) {
            if (const Vec3f away = patches[index].point - point;
                dot(away, away) <= radius * radius) {
                visit(index);
            }
        }
    }

    Amount amount() const;
    Mass mass() const;

    /// J/kg at a point in or near it.
    double enthalpy_at(Vec3 rest) const;

    /// A copy with this much of each patch. The burnt patches beside those come too, to mark holes.
    FuelRef portion(std::span<const Mass> masses) const;

    /// Loading, it checks what it reads.
    void visit(Archive& archive, ShapeLinks& shapes);

    SharedShape source; // The shape that is cut down as it burns.
    double size = 1, density = 1;
    Vec3 origin; // Of its lattice.
    Course course;
    Imprint imprint; // Of the arrays below, which change only while it is active.
    Vector<Patch> patches;
    Vector<std::uint32_t> first_link;
    Vector<Link> links;
    Vector<Hearth> hearths;
    Vector<Glare> glares; // By leaf, in the body's axes.

private:
    static float squared_gap(const Hearth& hearth, Vec3f point) {
        const Vec3f gap = max(max(hearth.low - point, point - hearth.high), Vec3f{});
        return dot(gap, gap);
    }
    void sort_below(std::size_t node, std::span<std::uint32_t> order, std::uint32_t first);
    void search(std::size_t node, Vec3f point, std::pair<float, std::uint32_t>& best) const;
    void check() const;
};

/// The patch that suits a shape.
double usual_patch_size(const Shape& shape);

/// Patches for a shape, whose `whole` masses are only in proportion.
FuelRef lay_out_fuel(const Shape& shape, double size, Memory& memory);

} // namespace scoria
