#pragma once

#include "geometry/bounds_tree.h"
#include "rigid/deputy.h"
#include "rigid/solver.h"

namespace scoria {

/// The bodies' side of a world, for one step.
struct Playground {
    HandlePool<Body>& bodies;
    HandlePool<Joint>& joints;
    ContactMemory& contacts;
    const MaterialTable& materials;
    BoundsTree& tree;                 // Of every body, by slot.
    std::span<const Handle> restless; // Those that are awake or driven, in order of slot.
    std::span<const Proxy> proxies;   // With the motion of this step.
    std::span<const Handle> handles;  // By proxy.
    std::span<const Vec3> torques;    // From forces; by proxy.
    std::span<const Shove> shoves;    // From liquid.
    std::span<const std::uint32_t> proxy_of_slot;
    std::span<const Load> loads;
    Deputy& deputy;
    double now = 0, duration = 0;
    Vec3 gravity;
    Bounds tank;
    bool can_sleep = true;

    const Proxy& proxy(Handle body) const { return proxies[proxy_of_slot[body.index()]]; }
};

/// Sets of numbers that can be merged. The least of each set stands for it.
class Partition {
public:
    explicit Partition(Memory& memory) : parents_(&memory) {}

    void clear() { parents_.clear(); }
    void add() { parents_.push_back(static_cast<std::uint32_t>(parents_.size())); }
    std::uint32_t root(std::uint32_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }
    void merge(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    Vector<std::uint32_t> parents_;
};

/// Finds the dynamic bodies that take part in a step, and sorts those that may meet into zones.
class Islands {
public:
    static constexpr std::uint32_t none = ~0U;

    struct Member {
        Actor actor;
        const Shove* shove = nullptr;
        bool alone = true; // Nothing is in its reach, and so it is in no zone.
    };

    /// What an earlier try at the same step has shown.
    struct Hindsight {
        explicit Hindsight(Memory& memory) : travels(&memory), broken(&memory), claimed(&memory) {}

        bool wakes = false; // Then all that sleepers lean on must be there too.
        Vector<std::pair<Handle, double>> travels; // Of those that went further than foreseen.
        Vector<Handle> broken;
        Vector<Handle> claimed; // By the deputy.
    };

    explicit Islands(Memory& memory);

    void gather(const Playground& ground, const Hindsight& hindsight);

    std::span<Member> members() { return members_; }
    std::uint32_t member_of(Handle body) const { return body ? slots_[body.index()].member : none; }
    std::span<const Zone> zones() const { return zones_; }

private:
    struct Slot {
        std::uint32_t member = none;
        std::uint32_t actor = none;     // In the zone that is being filled.
        std::uint32_t first_end = none; // Of its joints.
        const Shove* shove = nullptr;
        double travel = 0;
        bool welded = false;
    };
    struct End {
        Handle joint, other;
        std::uint32_t next = none;
    };
    struct ZoneKey {
        std::array<double, 3> cell{};
        std::uint32_t substeps = 0;
        std::uint32_t island = 0; // Counted from 1 if it is the deputy's, which has each apart.

        friend auto operator<=>(const ZoneKey&, const ZoneKey&) = default;
    };
    /// A thing that a member brings into its zone.
    struct Entry {
        enum class Sort : std::uint8_t { member, prop, joint };

        ZoneKey zone;
        Sort sort = Sort::member;
        std::uint32_t slot = 0, member = 0;
    };

    Slot& mark(Handle body);
    void index_joints(const Playground& ground, const Hindsight& hindsight);
    Actor cast(const Playground& ground, Handle handle) const;
    std::uint32_t enlist(const Playground& ground, Handle handle);
    std::span<const std::uint32_t> near(const Playground& ground, const Actor& actor);
    void meet(const Playground& ground, std::uint32_t member, Handle other);
    void follow_driven(const Playground& ground, Handle handle);
    void explore(const Playground& ground, std::uint32_t member);
    void choose_zones(const Playground& ground, const Hindsight& hindsight);
    void hand_over(const Playground& ground, const Hindsight& hindsight);
    void fill_zones(const Playground& ground);
    Tie tie_of(const Playground& ground, Handle handle) const;

    Vector<Slot> slots_;
    Vector<std::uint32_t> marked_; // The slots that are not blank.
    Vector<End> ends_;
    Vector<Member> members_;
    Partition islands_;
    Vector<std::uint32_t> found_;
    Vector<Entry> entries_;
    Vector<ZoneKey> keys_;                                   // By member.
    Vector<std::pair<Deputy::Claim, std::uint32_t>> claims_; // By island, with its size.
    Vector<Actor> actors_;
    Vector<Tie> ties_;
    Vector<Zone> zones_;
};

} // namespace scoria
