#pragma once

#include "solid/flexer.h"
#include "solid/pressing.h"

namespace scoria {

/// What a step does to solids, besides moving their frames.
struct Aftermath {
    explicit Aftermath(Memory& memory) : drafts(memory), holds(&memory), ruptures(&memory) {}

    Drafts drafts;
    Vector<Hold> holds;
    Vector<Rupture> ruptures;
};

/// Steps an island in which something bends, with all the rigid bodies in it. Substeps are short
/// only while a blow lands, so its outcome does not depend on the length of a step.
class Flexing {
public:
    Flexing(Memory& memory, Library& library, Judge& judge, Aftermath& aftermath);

    /// Fills in the ends of the actors and the loads of the ties, and adds to `touches`.
    void solve(const Zone& zone, const Circumstances& circumstances, Vector<Touch>& touches);

private:
    /// Two parties that may meet in this step.
    struct Pair {
        std::array<std::uint32_t, 2> parties{};
        std::uint32_t first_hold = 0, hold_count = 0;
        std::uint32_t first = 0, count = 0; // Of its contacts.
        bool looked_at = false;             // In this substep.
        bool judged = false, touched = false;
        bool has_pressed = false; // In any substep. The liquid's forecast of either is then void.
        double blow = 0;          // The speed of one that lands in this substep.
    };
    struct Burden : Push {
        std::uint32_t party = 0;
    };

    // ---- flexing.cpp
    void begin(const Zone& zone);
    void list_pairs();
    void rouse(std::uint32_t index);
    Flexer& flexer_for(std::uint32_t party);
    double nominal_step() const;
    void take_substep();
    void find_contacts(double seconds);
    bool look_at(Pair& pair, double seconds);
    void recall(const Pair& pair, double seconds);
    void press(double seconds);
    double lasting_share(double seconds) const;
    bool advance_nodes(double seconds);
    void forget_forces();
    void move(double seconds);
    void bounce(std::span<const Twist> stopped, double most_energy);
    void remember(double seconds);
    void end(Vector<Touch>& touches);
    std::span<Contact> contacts_of(const Pair& pair) {
        return std::span(contacts_).subspan(pair.first, pair.count);
    }
    std::array<Handle, 2> handles_of(const Pair& pair) const;

    // ---- flexing_blows.cpp
    /// Returns how long it is until the first that needs short substeps.
    double meet_blows(double seconds, Vector<Touch>& touches);
    double judge_blow(Pair& pair, const Contact& hardest, double seconds);
    bool cushion(const Pair& pair);
    double rebound_of(const Pair& pair, const Contact& contact) const;
    double frame_closing(const Contact& contact) const;
    void halt(std::uint32_t party);
    void weigh_burdens();

    Library& library_;
    Judge& judge_;
    Aftermath& aftermath_;
    Arena arena_;
    Meetings meetings_;
    Pressing pressing_;

    // Of one island.
    const Zone* zone_ = nullptr;
    Circumstances circumstances_;
    Vector<Touch>* touches_ = nullptr;
    std::span<Party> parties_;
    std::span<Flexer*> flexers_; // By party.
    std::span<Hold> bond_holds_; // By tie.
    std::span<bool> pressed_;    // By party, in this substep.
    double usual_ = 0, elapsed_ = 0, burdened_for_ = 0;
    double latest_ = 0; // The length of the substep before.
    std::uint32_t substeps_ = 0, judgements_ = 0;
    Vector<Pair> pairs_;
    Vector<Contact> contacts_;
    Vector<Hold> holds_;
    Vector<Burden> burdens_; // Impulses on rigid parties.
    Vector<Push> pushes_;
};

} // namespace scoria
