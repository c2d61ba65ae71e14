#pragma once

#include "gpu/parties.h"

namespace scoria::gpu {

class Checker;

/// Records a substep, and sees it through. The batch is finished once if all goes as it did in the
/// substep before, and once more if there are parties.
class Solver {
public:
    struct Order {
        double vorticity = 0;
        bool may_go_on = false; // With more iterations than planned.
        bool churns = false;    // Spray is to be born after it.
        std::optional<Tiles::Depth> survey;
        Checker* checker = nullptr;
    };

    Solver(Batch& batch, Store& store, Pieces& pieces, Tiles& tiles, Memory& memory)
        : batch_(batch), params_(batch.params), store_(store), pieces_(pieces), tiles_(tiles),
          parties_(batch, tiles, memory) {}

    /// If it throws, the particles are as they were but for their pressures.
    /// @param reach  All that liquid could touch lies within it.
    Status advance(Substep& substep, FreeBodies& bodies, const Bounds& reach, const Order& order);

    Parties& parties() { return parties_; }

private:
    Status attempt(Substep& substep, const Order& order);
    void record_forces(const Substep& substep, const Order& order);
    void record_pressure(Substep& substep, std::uint32_t until, bool may_go_on);
    void record_descent(uint part);
    void record_viscosity(bool begins);
    void record_end(const Substep& substep, const Order& order);

    Batch& batch_;
    Params& params_;
    Store& store_;
    Pieces& pieces_;
    Tiles& tiles_;
    Parties parties_;
    Buffer contacts_;
    std::size_t contacts_wanted_ = 0;
    uint variant_ = 0;
    uint viscous_iterations_ = 0; // To record at a time; 0 while nothing is thick.
    bool is_midway_ = false;      // The planes hold predictions.
};

} // namespace scoria::gpu
