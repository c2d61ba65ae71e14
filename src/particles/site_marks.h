#pragma once

#include "particles/vacancy.h"

namespace scoria {

/// What a search knows of each site of an endless lattice. Sites are kept in blocks, since it asks
/// for neighbours in turn.
class SiteMarks {
public:
    struct Marks {
        bool is_reached : 1;
        bool is_wet : 1; // A new particle there would overlap liquid.
    };

    explicit SiteMarks(Memory& memory) : blocks_(&memory) {}

    Marks& operator[](Ticks site) {
        const Ticks place{site.x >> bits, site.y >> bits, site.z >> bits};
        if (latest_ == nullptr || place != latest_place_) {
            latest_ = &blocks_[place];
            latest_place_ = place;
        }
        return (*latest_)[static_cast<std::size_t>((site.x & last) | (site.y & last) << bits |
                                                   (site.z & last) << (2 * bits))];
    }

private:
    static constexpr int bits = 3, last = (1 << bits) - 1;
    using Block = std::array<Marks, 1U << (3 * bits)>;

    std::pmr::unordered_map<Ticks, Block, TicksHash> blocks_;
    Block* latest_ = nullptr;
    Ticks latest_place_;
};

} // namespace scoria
