#pragma once

#include "solid/party.h"

namespace scoria {

/// Finds where parties touch, or will soon.
class Meetings {
public:
    explicit Meetings(Memory& memory) : arena_(memory), found_(&memory), scores_(&memory) {}

    /// Takes the parties as they stand now. The last is the floor and the walls.
    /// @param ahead  How many seconds to look ahead.
    /// @param slack  How wide a gap counts even if it is not closing.
    void begin(std::span<const Party> parties, const Bounds& tank, double ahead, double slack);

    bool may_meet(std::uint32_t first, std::uint32_t second) const {
        return views_[first].reach.overlaps(views_[second].reach);
    }
    /// Adds a few contacts that stand for all between two parties, of which the first is the
    /// earlier.
    void meet(std::uint32_t first, std::uint32_t second, Vector<Contact>& contacts);

private:
    struct View {
        Bounds reach;
        double sway = 0; // The most that any part of it moves at, besides its centre's speed.
        std::span<Vec3> points; // Of its outline, as it is bent; empty until they are wanted.
    };
    class Probing;

    std::span<const Vec3> points_of(std::uint32_t party);
    void meet_tank(std::uint32_t party, double margin);
    void keep(std::uint32_t own, std::uint32_t other, Contact contact);
    void choose(std::size_t most, double size, Vector<Contact>& contacts);

    Arena arena_;
    std::span<const Party> parties_;
    std::span<View> views_;
    Bounds tank_;
    double ahead_ = 0, slack_ = 0, pair_slack_ = 0;
    Vector<Contact> found_;
    Vector<double> scores_;
};

} // namespace scoria
