#pragma once

#include "solid/judge.h"
#include "world/events.h"

namespace scoria {

/// All that decides how a body cracks. It has no padding, and goes to other worlds as it lies.
struct BreakOrder {
    std::uint64_t version = 1;
    std::uint64_t digest = 0; // Of the body's shape.
    std::uint64_t seed = 0;
    Build build{};
    double fracture_energy = 0;
    std::uint16_t pieces = 0, pieces_at_once = 0;
    std::uint32_t pattern = 0;
    Rupture rupture{}; // Without its handles.
    std::uint64_t checksum = 0;

    static BreakOrder of(std::uint64_t digest, std::uint64_t seed, const Temper& temper,
                         const Rupture& rupture);

    /// Throws if the bytes are unsound.
    static BreakOrder read(std::span<const std::byte> message);
    void apply_to(Temper& temper) const;
};

/// The breaks since the latest step began. It is not state.
class BreakLog {
public:
    struct Entry {
        BreakOrder order;
        std::size_t first_piece = 0, piece_count = 0;
    };

    explicit BreakLog(Memory& memory) : entries_(&memory), pieces_(&memory) {}

    void clear() {
        entries_.clear();
        pieces_.clear();
    }

    /// @param events  Those that the break raised.
    void add(Handle body, const BreakOrder& order, std::span<const Event> events);

    std::span<const Entry> all() const { return entries_; }
    std::span<const Handle> pieces_of(const Entry& entry) const {
        return std::span(pieces_).subspan(entry.first_piece, entry.piece_count);
    }

private:
    Vector<Entry> entries_;
    Vector<Handle> pieces_;
};

} // namespace scoria
