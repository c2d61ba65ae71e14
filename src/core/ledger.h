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
    cooled_by_air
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
        return sum({Cause::placed, Cause::emitted, Cause::heated, Cause::warmed_by_air});
    }
    Amount removed() const {
        return sum({Cause::taken, Cause::drained, Cause::out_of_bounds, Cause::boiled,
                    Cause::cooled, Cause::cooled_by_air});
    }

    void visit(Archive& archive) {
        constexpr auto first_of_heat = static_cast<std::size_t>(Cause::boiled);
        const bool has_heat = archive.extended_chunk(
            "LEDG", std::any_of(entries_.begin() + first_of_heat, entries_.end(),
                                [](const Amount& entry) { return entry != Amount{}; }));
        for (std::size_t cause = 0; cause < entries_.size(); ++cause) {
            Amount& entry = entries_[cause];
            if (cause < first_of_heat || has_heat) {
                archive.values(entry.mass, entry.heat);
            } else {
                entry = {};
            }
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

    std::array<Amount, static_cast<std::size_t>(Cause::cooled_by_air) + 1> entries_{};
};

} // namespace scoria
