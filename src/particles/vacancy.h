#pragma once

#include "particles/liquid.h"

#include <unordered_map>

namespace scoria {

struct TicksHash {
    std::size_t operator()(Ticks place) const noexcept;
};

/// Tells where a new particle would overlap nothing, so that it starts without a push.
class Vacancy {
public:
    /// In spacings. It is just short of 1, so that rounding does not decide whether a lattice fits.
    static constexpr double touching = 0.99;

    /// Knows of the tank and the bodies that stop this layer, but of no liquid yet.
    Vacancy(const Scale& scale, const Surroundings& surroundings, std::uint32_t layers,
            Memory& memory);

    /// Takes the space of the liquid in and near `bounds`.
    void take_liquid(Liquid& liquid, const Bounds& bounds);
    void take(Vec3 position);

    bool is_clear_of_solids(Vec3 position) const;
    /// @param spacings  How near other liquid may be; up to 1.
    bool is_clear_of_liquid(Vec3 position, double spacings = touching) const;
    bool is_free(Vec3 position) const {
        return is_clear_of_liquid(position) && is_clear_of_solids(position);
    }

    /// The box that the centres of new particles must lie in.
    const Bounds& room() const { return room_; }

private:
    struct Solid {
        const Proxy* body;
        Bounds reach;
    };
    struct Occupant {
        Vec3 position;
        std::uint32_t next; // In the same cell; one more than its index, or 0.
    };

    Ticks cell_of(Vec3 position) const;

    const Scale& scale_;
    Bounds room_;
    Vector<Solid> solids_;
    Vector<Occupant> occupants_;
    std::pmr::unordered_map<Ticks, std::uint32_t, TicksHash> cells_;
};

/// Whether a particle at `position` is inside `body`, or nearer than `margin` to its surface.
bool overlaps(const Region& body, Vec3 position, double margin);

} // namespace scoria
