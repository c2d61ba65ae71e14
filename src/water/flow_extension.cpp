// Carries velocities and heads out into the air, for the liquid that will move there.

#include "water/flow.h"

namespace scoria::water {
namespace {

using FaceSets = Few<CellSet, 3>;

/// By way, the faces that are joined to a known one of their own axis.
Few<CellSet, face_count> ways_to_known(const Work& work, FaceSets Work::* known, int axis) {
    Few<CellSet, face_count> ways;
    each_axis([&](int other) {
        const Work& low = *work.near[2 * other];
        const Work& high = *work.near[2 * other + 1];
        const CellSet& own = (work.*known)[axis];
        ways[2 * other] = from_below(other, own, (low.*known)[axis]) & work.passages[other];
        ways[2 * other + 1] = from_above(other, own & work.passages[other],
                                         (high.*known)[axis] & high.passages[other]);
    });
    return ways;
}

/// Gives each open face that is not known the mean of the known ones around it, and returns those.
[[gnu::flatten]] CellSet extend(const Work& work, FaceSets Work::* known, int axis,
                                const Around<Field>& from, Field& to) {
    const Few<CellSet, face_count> ways = ways_to_known(work, known, axis);
    CellSet takers{};
    for (const CellSet& way : ways) {
        takers |= way;
    }
    for (int z = 0; z < side; ++z) {
        takers[z] &= work.passages[axis][z] & ~(work.*known)[axis][z];
    }
    for_rows(rows_of(takers), [&](int row) {
        Lanes sum{};
        IntLanes count{};
        each_axis([&](int other) {
            const IntLanes low = ways[2 * other].row(row);
            const IntLanes high = ways[2 * other + 1].row(row);
            sum += where(low, from.low(other, row)) + where(high, from.high(other, row));
            count -= low + high;
        });
        to.put(row, takers.row(row) ? sum / greater(to_floats(count), all(1)) : to.row(row));
    });
    return takers;
}

// What turns liquid starts from the head beside it. These wait in `warmth`.
[[gnu::flatten]] void guess_heads(Work& work) {
    const Around<Field> head = around(work, &Brick::head);
    const Around<Field> fill = around(work, &Work::fill);
    const auto open = around(work, &Work::open);
    for_rows(~work.live, [&](int row) {
        work.warmth.put(row, work.rim.row(row) ? head.here(row) : work.brick->potential.row(row));
    });
    for_rows(work.live, [&](int row) {
        const IntLanes is_known = (fill.here(row) >= 0.5F) | work.rim.row(row);
        if (true_lanes(is_known) == 255) {
            work.warmth.put(row, head.here(row));
            return;
        }
        Lanes sum{};
        IntLanes count{};
        each_axis([&](int axis) {
            const IntLanes low = (fill.low(axis, row) >= 0.5F) & (open[axis].here(row) > 0);
            const IntLanes high = (fill.high(axis, row) >= 0.5F) & (open[axis].high(axis, row) > 0);
            sum += where(low, head.low(axis, row)) + where(high, head.high(axis, row));
            count -= low + high;
        });
        work.warmth.put(row, is_known ? head.here(row)
                                      : (count > 0 ? sum / greater(to_floats(count), all(1))
                                                   : work.brick->potential.row(row)));
    });
}

} // namespace

// The first layer goes into `next`, since neighbours are reading the brick's own velocities.
void Flow::extend_into_air() {
    run([](Work& work) {
        if (work.is_deep) {
            return;
        }
        work.next = work.brick->velocity;
        for (int axis = 0; axis < 3; ++axis) {
            work.moving[axis] |=
                extend(work, &Work::solved, axis, velocity_around(work, axis), work.next[axis]);
        }
        guess_heads(work);
    });
    run([](Work& work) {
        if (work.is_deep) {
            return;
        }
        work.brick->velocity = work.next;
        work.brick->head = work.warmth;
        for (int axis = 0; axis < 3; ++axis) {
            const Around<Field> from = around(work, [=](const Work& own) -> const Field& {
                return own.is_deep ? own.brick->velocity[axis] : own.next[axis];
            });
            extend(work, &Work::moving, axis, from, work.brick->velocity[axis]);
        }
    });
}

} // namespace scoria::water
