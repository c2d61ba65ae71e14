#pragma once

#include "rigid/islands.h"

namespace scoria {

/// What a step did to bodies and joints. It is valid until the next.
struct Happenings {
    explicit Happenings(Memory& memory) : moved(&memory), broken(&memory), impacts(&memory) {}

    Vector<Handle> moved; // All that were awake in it, in order of slot.
    Vector<Handle> broken;
    Vector<Touch> impacts; // In order of their bodies.
    bool crowded = false;  // Some contacts were left out.
};

/// Moves dynamic bodies, and has them sleep and wake. Nothing in it is state.
class Mechanics {
public:
    explicit Mechanics(Memory& memory);

    /// Does the slow work that a dynamic body needs, so that no step has to.
    void prepare(const Body& body);
    void forget(Handle body);

    /// If it throws, no body has moved.
    const Happenings& step(const Playground& ground);

private:
    struct Verdict {
        bool held = false, tied = false; // By contact or a joint; by a joint.
        bool stirred = false;            // By a driven body or a motor.
        bool struck = false;
        bool island_stays_up = false;
    };

    Solver& solver();
    void solve(const Playground& ground, const Zone& zone);
    bool attempt(const Playground& ground, bool last);
    bool find_overloads(bool all);
    void pick_impacts(const Playground& ground);
    void weigh_contacts(const Playground& ground);
    void move(const Playground& ground);
    void settle(const Playground& ground);
    void record_joints(const Playground& ground);

    Memory& memory_;
    std::shared_ptr<Solver> solver_; // Made when it is first needed.
    Islands islands_;
    Islands::Hindsight hindsight_;
    ContactMemory learnt_;
    Vector<Touch> touches_;
    Vector<Verdict> verdicts_; // By member.
    Partition leaning_;        // Members that touch or are joined, and so sleep together.
    Happenings happenings_;
};

} // namespace scoria
