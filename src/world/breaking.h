#pragma once

#include "body/fuel.h"
#include "solid/scatter.h"
#include "world/break_log.h"
#include "world/world.h"

namespace scoria {

/// Puts the pieces of a body in its place. The largest keeps its handle.
class Breaking {
public:
    Breaking(World& world, const Rupture& rupture);

    /// @param given  Another world's way to crack it, or null to find one.
    void run(const BreakOrder* given = nullptr);

    /// As run(), for a body that has burnt into these parts, or down to one.
    void crumble(std::span<const Blocks> parts, std::span<const FuelRef> fuels);

    /// Whether the floor, a wall or something immovable holds the whole.
    bool stands() const;

private:
    bool is_pierced(const Temper& temper) const;
    void make_pieces(std::span<const Blocks> parts, const Temper& temper);
    void share_heat();
    void give_fuel(std::span<const FuelRef> fuels);
    Vector<Region> find_holders() const;
    bool stays(std::size_t index, std::span<const Region> holders);
    bool is_held(const Body& piece, std::span<const Region> holders) const;
    bool is_pinned(const Body& piece);
    void set_moving();
    void put_pieces_in();

    World& world_;
    State& state_;
    const Rupture& rupture_;
    const Body& whole_; // Until the pieces are put in.
    std::uint64_t seed_;
    bool crumbles_ = false;
    Vector<Body> pieces_;
    Vector<Pose> poses_;
    Vector<Handle> failed_pins_;
};

} // namespace scoria
