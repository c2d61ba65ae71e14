#pragma once

#include "gpu/pieces.h"
#include "gpu/tiles.h"

namespace scoria::gpu {

/// The dynamic bodies through one substep. The GPU answers the liquid for them as Reaction does;
/// the host finds their seeps from a sample of the touches, and books the outcome.
class Parties final : Vicinity {
public:
    Parties(Batch& batch, Tiles& tiles, Memory& memory);

    /// Lists the substep's bodies in `pieces`. The dynamic ones within `reach` become parties.
    void cast(const Substep& substep, FreeBodies& bodies, const Bounds& reach, Pieces& pieces);
    bool empty() const { return parties_.empty(); }

    /// After the contacts. It finishes the batch, and does no more if the status then has a halt
    /// for room.
    Status find_touches();

    /// Records their answer to a part of the substep, such as `after_forces`.
    void answer(uint part);

    /// Before the batch that ends the substep finishes, and after it has.
    void fetch();
    void book();

    /// Those that liquid touches, with their touches' tiles as the latest survey has them.
    std::span<const WetParty> touched();

private:
    Bearing bearing_of(const WetParty& party, const WetTouch& touch) const override;
    Vec3 flow_around(const WetParty& party) const override;
    void sound(Shoreline& shoreline) const override;

    void take_sample(std::span<const TouchOnDevice> sample);
    std::uint32_t tile_of(const WetParty& party, const WetTouch& touch) const;
    void wake_if_overloaded(WetParty& party, const PartyOnDevice& result) const;

    Batch& batch_;
    Tiles& tiles_;
    const Substep* substep_ = nullptr;
    std::optional<Dealings> dealings_;
    Vector<WetParty> parties_, touched_;
    Vector<PartyOnDevice> on_device_;
    Vector<TouchOnDevice> sample_;
    Vector<WetTouch> touches_; // Each one's `particle` is its place in the sample.
    Buffer buffer_;
    mutable Buffer ring_, columns_;
    std::span<const PartyOnDevice> results_;
};

} // namespace scoria::gpu
