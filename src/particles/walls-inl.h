// The walls near a tile's particles, as the kernels see them.

#if defined(SCORIA_PARTICLES_WALLS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCORIA_PARTICLES_WALLS_INL_H
#undef SCORIA_PARTICLES_WALLS_INL_H
#else
#define SCORIA_PARTICLES_WALLS_INL_H
#endif

#include "particles/contacts.h"
#include "particles/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

/// A WallContact in each lane.
struct Wall {
    Triple normal;
    Floats offset;
    Triple move;
    Floats share;
    std::size_t layer; // In Substep::contacts, unless it is a side of the tank.

    HWY_INLINE Floats distance(const Triple& point) const { return dot(normal, point) + offset; }

    /// As distance(), for a point that may not have been pushed out yet.
    HWY_INLINE Floats gap(const Triple& point) const {
        return hn::Max(distance(point), all(kernel::clearance));
    }
};

/// A wall counts as the liquid's mirror image, which is twice as far away as the wall.
HWY_INLINE Floats mirror_closeness(Floats gap) {
    return positive_part(hn::NegMulAdd(gap * all(4), gap, all(1)));
}

/// How strongly a wall holds back the liquid at `gap`, for unit viscosity. Half a spacing away this
/// is the shear across that gap, so that the liquid does not slip.
HWY_INLINE Floats wall_grip(const Wall& wall, const Triple& point) {
    const Floats gap = wall.gap(point);
    const Floats fade = hn::Min(positive_part(all(2.5F) - gap * all(2 / kernel::spacing)), all(1));
    return wall.share * fade / (gap * all(kernel::spacing));
}

/// How much of its own pressure a particle adds to each neighbour's: 1 with no relief, -1 with
/// full. Next to a wall the neighbours are lopsided, and relief would drive a current along it.
HWY_INLINE Floats unrelieved(const Group& group, const Quad& wall_density) {
    const Floats relief = group.load_floats(group.substep.reliefs) *
                          positive_part(hn::NegMulAdd(wall_density.w, all(20), all(1)));
    return hn::NegMulAdd(relief, all(2), all(1));
}

class Walls {
public:
    Walls(const Substep& substep, const Tile& tile)
        : tank_(tank_contacts(substep, tile)), contacts_(tile.contacts) {}

    template <class Visit>
    HWY_INLINE void for_each(const Group& group, const Visit& visit) const {
        for (std::size_t side = 0; side < tank_.count; ++side) {
            const Record& plane = tank_.contacts[side].plane;
            visit(Wall{
                {all(plane.x), all(plane.y), all(plane.z)}, all(plane.w), no_triple(), all(1), 0});
        }
        for (std::size_t layer = 0; layer < contacts_; ++layer) {
            const Quad plane = group.load(group.substep.contacts[layer], 0);
            const Quad move = group.load(group.substep.contacts[layer], 1);
            visit(Wall{plane.xyz, plane.w, move.xyz, move.w, layer});
        }
    }

    /// Adds to `shift` whatever keeps `point` + `shift` clear of the walls.
    HWY_INLINE Triple keep_clear(const Group& group, const Triple& point, Triple shift) const {
        for_each(group, [&](const Wall& wall) HWY_ATTR {
            shift = mul_add(wall.normal,
                            positive_part(all(kernel::clearance) - wall.distance(point + shift)),
                            shift);
        });
        return shift;
    }

    /// As keep_clear(), and notes each wall's push for the dynamic bodies.
    /// @param pressed  The multiplier, over mass, with which `shift` has density()'s gradient in
    /// it.
    /// @param first  Whether these are the substep's first pushes.
    HWY_NOINLINE Triple keep_clear_noting(const Group& group, const Triple& point, Triple shift,
                                          Floats pressed, bool first) const {
        struct Part {
            Floats slope, left;
        };
        const Part none{all(0), all(1)};
        std::array<Part, most_walls> parts{none, none, none};
        for_each(group, [&](const Wall& wall) HWY_ATTR {
            const Floats gap = wall.gap(point);
            const Floats t = mirror_closeness(gap);
            const Floats fourth = (t * t) * (t * t) * wall.share * all(kernel::wall_scale);
            parts[wall.layer] = {fourth * gap * all(40), hn::NegMulAdd(fourth, t, all(1))};
        });
        for_each(group, [&](const Wall& wall) HWY_ATTR {
            const Floats clearing =
                positive_part(all(kernel::clearance) - wall.distance(point + shift));
            shift = mul_add(wall.normal, clearing, shift);
            const Floats slope = parts[wall.layer].slope * parts[(wall.layer + 1) % 3].left *
                                 parts[(wall.layer + 2) % 3].left;
            const std::span<float> pushes = group.substep.pushes[wall.layer];
            group.store_floats(pushes, hn::MulAdd(slope, pressed, clearing) +
                                           (first ? all(0) : group.load_floats(pushes)));
        });
        return shift;
    }

    /// The density that the walls stand for, in w, and its gradient.
    HWY_INLINE Quad density(const Group& group, const Triple& point) const {
        Quad sum{no_triple(), all(0)};
        for_each(group, [&](const Wall& wall) HWY_ATTR {
            const Floats gap = wall.gap(point);
            const Floats t = mirror_closeness(gap);
            const Floats fourth = (t * t) * (t * t) * wall.share * all(kernel::wall_scale);
            // In a corner the walls overlap, about as two independent chances do.
            const Floats left = all(1) - sum.w;
            sum.xyz = mul_add(wall.normal, fourth * gap * all(-40) * left,
                              sum.xyz * hn::NegMulAdd(fourth, t, all(1)));
            sum.w = hn::MulAdd(fourth * t, left, sum.w);
        });
        return sum;
    }

private:
    TankContacts tank_;
    std::size_t contacts_;
};

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
