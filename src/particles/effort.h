#pragma once

#include "particles/substep.h"

namespace scoria {

/// Chooses substeps and iterations from what the liquid did in the steps before. It is state.
/// Effort rises at once and falls slowly: each change in stiffness makes a deep pool breathe.
class Effort {
public:
    /// So few particles may go as fast as they like; they still never pass through a collider.
    static constexpr std::size_t stray_particles = 16;

    struct Plan {
        std::uint32_t substeps = 1, iterations = 1;
        bool short_of_substeps = false;
        double drive = 0; // m/s: the fastest that liquid is moved as a whole, or that a body moves.
    };

    /// @param liquid  Where the awake liquid is, if any body moves.
    Plan plan(const StepRequest& request, const Surroundings& surroundings, const Scale& scale,
              const Bounds& liquid) const;

    /// Learns from the last substep of a step.
    /// @param with_pace  If not, the tiles need not know their neighbours. Only substeps go by it.
    void observe(const Substep& substep, const Plan& plan, bool with_pace = true);

    /// Prepares for new liquid at this speed.
    void expect(double speed) {
        pace_ = std::max(pace_, speed);
        drive_ = std::max(drive_, speed);
    }

    /// Prepares for liquid under this pressure over density.
    void expect_load(double load) {
        load_ = std::max(load_, load);
        recent_load_ = std::max(recent_load_, load);
    }

    void visit(Archive& archive);

private:
    double pace_ = 0;        // m/s: how fast liquid is meeting walls or other liquid.
    double drive_ = 0;       // m/s: the speed of the fastest tile as a whole.
    double stiffness_ = 0;   // What holds compression to its target; see stiffness_of().
    double load_ = 0;        // m²/s²: the greatest pressure over density.
    double recent_load_ = 0; // Its running mean.
    double capillary_ = 0;   // m/s²
};

Compression compression_of(std::span<const Tile> tiles);

/// The most pressure that weight and motion could explain, in the kernel's units. Liquid with no
/// way out would otherwise answer a piston with ever more of it, and tear itself apart; at this
/// ceiling it gives way instead. The substep must have been sorted.
float pressure_ceiling(const Substep& substep, double drive);

} // namespace scoria
