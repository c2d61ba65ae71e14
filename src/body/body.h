#pragma once

#include "body/motion.h"
#include "body/proxy.h"
#include "body/shared_shape.h"
#include "core/handle.h"
#include "core/mass.h"
#include "material/heat_curve.h"
#include "material/table.h"

namespace scoria {

class BentShape;
class Cells;
class Fuel;
struct Flesh;

/// How a dynamic body stands.
struct Footing {
    Rest rest = Rest::awake;
    bool told_asleep = false; // By the latest event about it.
    double still = 0;         // Seconds that it has stayed close to `still_at`.
    Pose still_at;
    Twist support; // The acceleration that contacts and joints gave it in its latest step.

    bool is_borne() const { return support != Twist{} || still > 0; }
};

/// How much there is of one material, in kilograms.
struct Stock {
    double solid = 0, liquid = 0, temperature = 0, boiled = 0, burnt = 0;
};

inline constexpr std::uint32_t most_pieces = 2000;

/// How a body breaks.
struct Frailty {
    Pattern pattern = Pattern::usual;
    std::uint32_t pieces = 0; // 0 is the pattern's usual number.
    double broken_at = 0;     // When it last broke, or came off another; 0 if it never has.
    double vigour = 1;        // The share of its strength that heat had left it when it last woke.

    bool is_shard = false; // One of many that lay side by side in a plate, or what pierced it.

    /// The blow that broke it is still landing.
    bool is_fresh(double now) const { return broken_at > 0 && now < broken_at + 0.12; }
    friend bool operator==(const Frailty&, const Frailty&) = default;
};

/// Where water has been on a body that has no patches yet.
struct Damp {
    Bounds region; // In its frame.
    double until = 0;
};

/// What grid water does to a body. It has no padding, and is saved as it lies.
struct Wash {
    Vec3 force{}, torque{}; // About its centre of mass.
    double carried = 0;     // kg in its rooms, which it moves with.
    double level = 0;       // Of the water around it, as a potential.
    Vec3 slope{}, current{};
    double still = 0; // Seconds that it has floated at rest.
    std::uint8_t is_wet = 0;
    std::uint8_t blocks = 0; // Water flows around it, and not through it.
    std::uint8_t flows = 0;  // Into its rooms, or out.
    std::array<std::uint8_t, 5> padding{};
};

/// A shape that moves, and what it is made of.
struct Body {
    explicit Body(Memory& memory) : motion(memory) {}

    SharedShape surface; // What it was made from. Ask shape() for what it is now.
    Motion motion;
    Footing footing;
    std::uint32_t mask = ~0U;
    bool inert = true; // A collider alone, without material or mass.
    MaterialIndex material = 0;
    MassTotal mass;      // Of its solid. Once it has cells, it is their sum.
    double enthalpy = 0; // J/kg, until it has cells.

    // What heat has to do with it.
    std::uint32_t can = can_all;
    double cell_size = 0;         // As the host asked; 0 is the usual one.
    std::shared_ptr<Cells> cells; // Null until heat first reaches it.
    Amount melt;                  // What has left its cells, and is not yet particles.
    Handle origin;                // Null unless it is a piece of another.
    bool casting = false;
    bool has_melted = false;

    // What stress has to do with it.
    Frailty frailty;
    std::shared_ptr<BentShape> bent; // Null until it bends. Never shared.

    // What fire has to do with it.
    FireDials dials = FireDials::unset();
    Damp damp;
    std::shared_ptr<Fuel> fuel; // Null until fire reaches it. It then holds all its mass and heat.

    Wash wash;

    bool is_debris() const { return casting || origin; }
    bool is_awake() const { return motion.dynamic() && footing.rest == Rest::awake; }

    /// Whether its cells, and not the shape that it was made from, give its form.
    bool reshaped() const;
    const Shape& shape() const;

    /// Equal keys mean equal shapes.
    std::uint64_t form_key() const;

    /// Whether it is bent or broken, and has not melted since.
    bool deformed() const;
    bool flexing() const;
    /// From where some of its material was at first to where it is now, in its frame, and back.
    Vec3 position_of(Vec3 rest) const;
    Vec3 rest_of(Vec3 local) const;
    void take_form(const Flesh& flesh, Memory& memory);

    /// Gives it the mass of its volume in the solid of that row.
    void make_of(const MaterialTable& materials, MaterialIndex row, double celsius, double air);

    /// Its solid and its melt, summed from its cells if it has any.
    Amount amount() const;
    HeatCurve curve(const Material& substance) const {
        return HeatCurve::of_solid(substance, (can & can_melt) != 0 && !fuel);
    }

    /// Call it after mass has come to its cells or left them.
    void weigh_cells();
    void take_melt(Mass quanta, double joules_per_kilogram);

    /// Its solid and its liquid by their shares of the latent heat, and its mean temperature.
    Stock stock(const MaterialTable& materials) const;
    double temperature(const MaterialTable& materials, double air) const {
        return inert ? air : stock(materials).temperature;
    }

    /// That of the matter nearest to a point in its own frame.
    double temperature_at(Vec3 local, const MaterialTable& materials) const;
    Region region() const { return {&shape(), motion.pose(), mask}; }

    /// Its centre of mass, and how its mass lies about that, in its own frame.
    Vec3 center() const;
    Spread spread() const;
    double radius_about(Vec3 local) const;
    double moving_mass() const {
        return std::max(mass.kilograms() + wash.carried, to_kilograms(1));
    }
    Twist twist_at_center(double rate) const;

    /// Makes it dynamic, with this velocity at its centre of mass. Throws if that is unsound.
    void release(const Pose& pose, const Twist& at_center);

    /// Fills some of `room` with points that lie evenly through its matter, in its own frame.
    std::span<const Vec3> sample_matter(std::span<Vec3> room) const;

    /// How many kilograms of it lie in `other`, to about a percent of what their bounds share.
    double mass_within(const Region& other) const;

    /// Gives a piece the settings of what it came from.
    void take_after(const Body& whole);

    void check(const MaterialTable& materials, Moment now) const;
    void visit(Archive& archive, ShapeLinks& shapes);

    /// This is saved apart, and only by worlds that have dynamic bodies.
    void visit_footing(Archive& archive);

    /// What heat has to do with it is saved apart, and only by worlds in which some body has any.
    bool has_history() const;
    void visit_history(Archive& archive, Memory& memory);
    void forget_history();

    /// Likewise what stress has to do with it.
    bool has_frailty() const;
    void visit_frailty(Archive& archive, Memory& memory);

    FireDials fire_dials(const Material& substance) const {
        return dials.over(substance.combustion.dials);
    }
    bool may_burn(const Material& substance) const;
    double burning() const; // m²

    /// Likewise what fire has to do with it.
    bool has_fire() const;
    void visit_fire(Archive& archive, ShapeLinks& shapes, Memory& memory);
    void forget_fire();
};

} // namespace scoria
