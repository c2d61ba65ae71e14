#pragma once

#include "solid/scatter.h"
#include "world/world.h"

namespace scoria {

/// Puts the pieces of a body in its place. The largest keeps its handle.
class Breaking {
public:
    Breaking(World& world, const Rupture& rupture);

    void run();

private:
    bool is_pierced(const Temper& temper) const;
    void make_pieces(std::span<const Blocks> parts, const Temper& temper);
    void share_heat();
    bool is_held(const Body& piece, std::span<const Region> holders) const;
    bool is_pinned(const Body& piece);
    void set_moving();

    World& world_;
    State& state_;
    const Rupture& rupture_;
    const Body& whole_; // Until the pieces are put in.
    std::uint64_t seed_;
    Vector<Body> pieces_;
    Vector<Pose> poses_;
    Vector<Handle> failed_pins_;
};

} // namespace scoria
