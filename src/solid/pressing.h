#pragma once

#include "solid/bond.h"

namespace scoria {

/// Contacts with friction, and joints, solved in turn (projected Gauss-Seidel), and hastened by
/// conjugate directions (Silcowitz-Hansen, Niebe and Erleben 2010).
class Pressing {
public:
    explicit Pressing(Memory& memory) : assembly(memory), bonds(&memory), presses_(&memory) {}

    void begin(std::span<Party> parties);
    /// The velocity at which a pair is to part, if its contacts disagree about that.
    std::optional<Vec3> way_out(std::span<const Contact> contacts) const;
    /// Its `force` is a first guess. It must last until end().
    /// @param rebound  The speed at which it should part afterward; below zero if it is no blow.
    void add(Contact& contact, double seconds, double rebound, std::optional<Vec3> way);

    /// Call it once the assembly is finished, and has the speeds that the parties would have alone.
    void solve(double seconds);
    /// Gives the contacts their forces.
    void end(double seconds);
    /// Has the frames bounce, once they have been moved. False if none does.
    bool rebound();

    Assembly assembly;
    Vector<Bond> bonds;

private:
    struct Press {
        std::array<Row, 3> rows; // Along its normal, and across it.
        Contact* contact = nullptr;
        Vec3 tangent;
        Vec3f impulse, change, course;
        float target = 0, friction = 0, rebound = 0;
        float weight = 0, sliding_weight = 0, drag_y = 0, drag_z = 0;
    };

    void weigh(Press& press) const;
    float relax(Press& press) const;
    void iterate();

    std::span<const Party> parties_;
    Vector<Press> presses_;
};

} // namespace scoria
