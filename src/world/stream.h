#pragma once

// Where an emitter's particles start. They leave a disc of sites, one spacing apart on a square
// lattice across the stream. The sites take turns, and there are enough of them that a particle is
// a spacing away before its site's next turn. So the stream is never denser than liquid at rest,
// whatever the length of a step, and each particle can be born at its exact time.

#include "core/archive.h"
#include "core/math.h"

#include <span>

namespace scoria {

/// The points of a square lattice, nearest to the origin first. It grows as it is asked to.
class SiteTable {
public:
    struct Site {
        std::int16_t across = 0, along = 0;

        int squared_radius() const { return across * across + along * along; }
    };

    explicit SiteTable(Memory& memory) : sites_(&memory) {}

    void reserve(std::uint32_t count);
    Site operator[](std::uint32_t index) const { return sites_[index]; }

    /// How many sites lie within this many spacings of the origin.
    static std::uint32_t count_within(double radius);

private:
    Vector<Site> sites_;
};

/// The mouth of an emitter, in the emitter's frame.
struct Nozzle {
    /// The most sites that a flow may need. One that would need more is sped up instead.
    static constexpr std::uint32_t max_dense_sites = 4096;
    static constexpr double max_radius = 500; // In spacings.

    Vec3 position, velocity;
    double rate = 0;   // Particles a second.
    double radius = 0; // As the host asked, in metres.

    friend bool operator==(const Nozzle&, const Nozzle&) = default;
};

/// Hands out sites, and remembers the latest particles so that no new one is born on top of them.
class Stream {
public:
    explicit Stream(Memory& memory) : trail_(&memory) {}

    /// Readies it for up to `births` calls of next_position(), which then allocate nothing.
    void open(const Nozzle& nozzle, double spacing, double now, std::uint32_t births,
              SiteTable& table);

    /// Where the particle that is due at `time` starts. Times must not fall.
    Vec3 next_position(double time, std::uint64_t seed, const SiteTable& table);

    /// The emitter has changed frames, so the trail says nothing any more.
    void forget() { trail_.clear(); }

    void check() const;
    void visit(Archive& archive);

private:
    /// A particle in free flight, until it is clear of the nozzle whichever way that turns.
    struct Trace {
        Vec3 position, velocity;
        double time = 0, until = 0;
    };

    /// Follows from the nozzle.
    struct Layout {
        double spacing = 0, linger = 0;
        Vec3 across, along;
        std::uint32_t sites = 1, stride = 1;
    };

    static Layout lay_out(const Nozzle& nozzle, double spacing);
    Vec3 position_of(SiteTable::Site site) const;
    bool is_taken(Vec3 position, double time) const;

    Nozzle nozzle_;
    Vector<Trace> trail_;
    double unsettled_until_ = 0; // While particles from before a change of nozzle are near.
    std::uint64_t born_ = 0;
    std::uint32_t turn_ = 0;

    // Not state: open() sets these.
    Layout layout_;
    std::uint32_t spare_ = 0;
};

} // namespace scoria
