#pragma once

// A step is far too long to see a blow between stiff bodies. So its forces are found from one
// static solve, scaled until the bodies and their contact hold the energy that the blow has to
// give.

#include "solid/bond.h"
#include "solid/failure.h"
#include "solid/meetings.h"

namespace scoria {

/// A body that is to break, and how. Points and directions are in its material.
struct Rupture {

    Handle body{}, projectile{}; // The second is null unless something dynamic struck it.
    WeakSpot spot{};

    Vec3 hit{}, normal{}; // Where it was struck, and from which side; else at the weak spot.
    double opening = 0;   // How wide a way must be cleared for what struck it, as a radius.
    double energy = 0;    // J that there are for cracks.
    double spent = 0;     // J of motion or of strain that it took.
    double scatter = 0;   // J of that which its pieces get back.
};

/// An impulse or a force on a party's material.
struct Push {
    Vec3 rest, amount; // The amount is in world axes.
};

/// What a blow would do.
struct Finding {
    enum class Outcome : std::uint8_t { misses, harmless, bends, breaks };

    Outcome outcome = Outcome::misses;
    double delay = 0;   // Until it lands.
    double lasting = 0; // How long it takes, if it bends.
    std::array<bool, 2> concerns{};
};

class Judge {
public:
    Judge(Memory& memory, Library& library);

    struct Scene {
        std::span<Party> parties; // The last is the floor.
        std::span<const Tie> ties;
        Bounds tank;
        const MaterialTable* materials = nullptr;
    };

    /// Whether a blow between two parties is worth weighing.
    static bool may_matter(const Party& one, const Party& other, double speed);

    /// Weighs the blow that two parties are about to strike. If it breaks either, it adds to
    /// `ruptures`, unless that is null, and leaves both where they meet, with the speeds that are
    /// left.
    Finding weigh(const Scene& scene, std::array<std::uint32_t, 2> pair, double ahead,
                  Vector<Rupture>* ruptures);

    /// Adds to `ruptures` if steady forces break a party.
    bool bear(Party party, std::span<const Push> pushes, const MaterialTable& materials,
              Vector<Rupture>& ruptures);

    /// Likewise for impulses that have this much energy to give. If they bend it, it says so, and
    /// sets `flesh` moving.
    bool jolt(Party party, std::span<const Push> impulses, double energy,
              const MaterialTable& materials, Vector<Rupture>& ruptures, Flesh& flesh);

private:
    /// What some load does to a party.
    struct Response {
        std::span<Vec3> shifts;
        std::span<ElementStress> stresses;
        double scale = 0;                               // From those two to the real thing.
        double sway = 0;                                // The root of its mean square shift.
        double breaking = 0, yielding = 0, bending = 0; // Each matters from 1 on.
    };
    struct Press : Row {
        float impulse = 0, target = 0, softness = 0, weight = 0;
    };
    struct Blow {
        double energy = 0, speed = 0;
        double force = 0, lasting = 0, crushing = 0;
        std::span<Twist> stopped; // As the parties would move if they met without bouncing.
    };

    std::optional<double> bring_together(double ahead);
    void gather(const Scene& scene, std::array<std::uint32_t, 2> pair);
    void make_static(Party& party, const MaterialTable& materials);
    void add_rows(const Scene& scene);
    void press(int rounds);
    double stiffness_of_contact() const;
    double stop(Blow& blow);
    void squeeze(Blow& blow, std::array<Response, 2>& responses);
    Response respond(const Party& party, Packed plain, double scale, double crush_ratio);
    Packed load(const Party& party, std::span<const Push> pushes);
    static Rupture& add_rupture(const Party& party, const Response& response, double crush_ratio,
                                Vector<Rupture>& ruptures);
    void break_through(const Blow& blow, const std::array<Response, 2>& responses,
                       const Finding& finding, Vector<Rupture>& ruptures);

    Library& library_;
    Arena arena_;
    Meetings meetings_;
    Assembly assembly_;
    Vector<Party> parties_; // The two, their neighbours, and the floor.
    Vector<std::uint32_t> sources_;
    Vector<Contact> contacts_; // Those of the two come first.
    std::size_t struck_count_ = 0;
    std::array<std::uint32_t, 2> pair_{};
    Bounds tank_;
    Vector<Press> presses_;
    Vector<Bond> bonds_;
};

} // namespace scoria
