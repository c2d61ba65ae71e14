#pragma once

#include "core/archive.h"
#include "core/check.h"
#include "core/mass.h"

#include <array>

namespace scoria {

/// Why matter entered or left the world. Saves hold these in order, so new ones go at the end.
enum class Cause : std::uint8_t {
    initial, // Placed before the first step.
    placed,
    emitted,
    taken, // Removed by the host.
    drained,
    out_of_bounds,
    boiled,
    // These four move heat alone.
    heated,
    cooled,
    warmed_by_air,
    cooled_by_air,
    cleared,  // Debris, for its budget.
    released, // Heat, by burning.
    burnt     // With all of that heat that matter did not take.
};

/// All that has entered and left the world, by cause.
class Ledger {
public:
    void book(Cause cause, const Amount& amount) {
        entries_[static_cast<std::size_t>(cause)] += amount;
    }
    const Amount& operator[](Cause cause) const {
        return entries_[static_cast<std::size_t>(cause)];
    }
    Amount added() const {
        return sum(
            {Cause::placed, Cause::emitted, Cause::heated, Cause::warmed_by_air, Cause::released});
    }
    Amount removed() const {
        return sum({Cause::taken, Cause::drained, Cause::out_of_bounds, Cause::boiled,
                    Cause::cooled, Cause::cooled_by_air, Cause::cleared, Cause::burnt});
    }

    void visit(Archive& archive) {
        archive.chunk("LEDG", 1);
        for (Amount& entry : entries_) {
            archive.values(entry.mass, entry.heat);
            if (archive.loading()) {
                check_finite("the ledger's heat", entry.heat);
            }
        }
    }

private:
    Amount sum(std::initializer_list<Cause> causes) const {
        Amount total;
        for (const Cause cause : causes) {
            total += (*this)[cause];
        }
        return total;
    }

    static constexpr std::size_t cause_count = static_cast<std::size_t>(Cause::burnt) + 1;

    std::array<Amount, cause_count> entries_{};
};

} // namespace scoria
