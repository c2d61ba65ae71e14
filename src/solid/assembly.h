#pragma once

// Constraints among parties, in plain speeds: those of a frame times the roots of its inertias, and
// then those of its nodes. Kinetic energy is half their square, so an impulse along a row adds just
// that row to them.

#include "solid/party.h"

namespace scoria {

/// Where and how a row takes hold of a party.
struct Grasp {
    std::uint32_t party = 0;
    Vec3 point; // In the world.
    Vec3 push;  // The direction of its force,
    Vec3 turn;  // and of its torque.
    /// The material that shares it evenly.
    std::span<const Vec3> rests;
    const Blend* blend =
        nullptr; // If there is one such point and no torque, this may be given for it.
};

struct Row {
    std::array<std::uint32_t, 2> parties{};
    std::array<Lanes*, 2> plain{};
    float drift = 0; // The speed that it has from what nothing can move.
};

class Assembly {
public:
    explicit Assembly(Memory& memory) : arena_(memory), sides_(&memory) {}

    Arena& arena() { return arena_; }

    /// Takes the parties' speeds. Those that have a factor give way by it.
    void begin(std::span<Party> parties);
    Row add(const Grasp& first, const Grasp& second);
    /// Call it after the last row, and before any is used.
    void finish();

    /// A party's plain speeds: one Lanes for its frame, and then those of its nodes.
    Packed plain(std::uint32_t party) const { return plain_[party]; }
    /// Stops counting the nodes, or starts again.
    void count_nodes(bool counted);
    /// As if each party's `give` had been this many times more.
    void scale_nodes(float factor);
    void push_frame(std::uint32_t party, Vec3 impulse, Vec3 turning) const;
    Twist twist_of(std::uint32_t party) const;

    float speed(const Row& row) const {
        return row.drift +
               product(row, plain_[row.parties[0]].data(), plain_[row.parties[1]].data());
    }
    /// How much an impulse along one row adds to the speed of another between the same parties.
    float coupling(const Row& row, const Row& other) const {
        return product(row, other.plain[0], other.plain[1]);
    }
    void apply(const Row& row, float impulse) const {
        for (std::size_t end = 0; end < 2; ++end) {
            take_away(plain_[row.parties[end]].data(), row.plain[end], -impulse,
                      lengths_[row.parties[end]]);
        }
    }

    // The same for three rows between the same parties, which is quicker.
    Vec3f speeds(const std::array<Row, 3>& rows) const;
    void apply(const std::array<Row, 3>& rows, Vec3f impulses) const;

private:
    struct Side {
        std::uint32_t party;
        Lanes* nodes;
    };

    float product(const Row& row, const Lanes* first, const Lanes* second) const {
        Lanes sum{};
        for (std::size_t index = 0; index < lengths_[row.parties[0]]; ++index) {
            sum += row.plain[0][index] * first[index];
        }
        for (std::size_t index = 0; index < lengths_[row.parties[1]]; ++index) {
            sum += row.plain[1][index] * second[index];
        }
        return sum_of(sum);
    }
    Lanes of_frame(std::uint32_t party, Vec3 impulse, Vec3 turning) const;
    Lanes* take_hold(const Grasp& grasp, float& drift);
    void soften(std::span<const Side> batch, std::span<Lanes> columns) const;

    /// What turns a frame's momenta into plain speeds.
    struct Scales {
        double linear = 0;
        Mat3 angular; // Its columns are the principal axes, over the roots of their moments.
        Vec3 center;
    };

    Arena arena_;
    std::span<Party> parties_;
    std::span<Packed> plain_;
    std::span<std::size_t> lengths_;
    std::span<Scales> scales_;
    Vector<Side> sides_;
};

} // namespace scoria
