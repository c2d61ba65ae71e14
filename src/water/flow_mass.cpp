// Mass crosses a face as one whole number, which one cell loses and the other gains.

#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr float least_trace = 2e-3F; // Less than this goes all at once, or it would never end.

// Crossings are kept as floats, which hold them exactly.
constexpr float most_crossing = 1 << 23;

Lanes whole(Lanes values) {
    return to_floats(truncated(lesser(values, all(most_crossing))));
}

// The flux is sharp across a surface and plain upwind along it.
template <int axis>
[[gnu::flatten]] void cross(Work& work, float pace) {
    const Around<Field> fill = around(work, &Work::fill);
    const Around<Field> room = around(work, &Brick::room);
    const Around<IntField> mass = around(work, &Brick::mass);
    const Around<Field> lean = around(work, &Work::lean, axis);
    const Around<Field> velocity = velocity_around(work, axis);
    for (int row = 0; row < row_count; ++row) {
        const Lanes speed = velocity.here(row);
        if (true_lanes((speed != 0) & ((mass.low(axis, row) | mass.here(row)) != 0)) == 0) {
            work.next[axis].put(row, Lanes{});
            continue;
        }
        const IntLanes onward = speed > 0;
        const auto donors = [&](const auto& field) {
            return onward ? field.low(axis, row) : field.here(row);
        };
        const Lanes swept = magnitude(speed) * work.open[axis].row(row) * pace;
        const Lanes share = greater(donors(fill), Lanes{});
        const Lanes rise = onward ? lean.low(axis, row) : -lean.here(row);
        const Lanes sharp =
            rise > 0 ? lesser(share * donors(room), swept)
                     : greater(swept - greater(1 - share, Lanes{}) * donors(room), Lanes{});
        const Lanes plain = share * swept;
        const Lanes held = to_floats(donors(mass));
        const IntLanes leaves_twice =
            onward ? velocity.low(axis, row) < 0 : velocity.high(axis, row) > 0;
        const Lanes most =
            held * (leaves_twice ? all(0.5F) : (held > most_crossing ? all(0.99F) : all(1)));
        const Lanes wanted =
            ((share < least_trace) & (swept > 0.02F) & (work.brick->span.row(row) > 1e-5F))
                ? most
                : (plain + magnitude(rise) * (sharp - plain)) * full + 0.5F;
        const Lanes crossing = where(swept > 0, whole(lesser(wanted, most)));
        work.next[axis].put(row, onward ? crossing : 0 - crossing);
    }
}

// A little goes downhill by itself, which tidies what rough ground would leave stacked.
[[gnu::flatten]] void settle(Work& work, float pace) {
    const Around<Field> fill = around(work, &Work::fill);
    const Around<Field> room = around(work, &Brick::room);
    const Around<Field> potential = around(work, &Brick::potential);
    const Around<Field> span = around(work, &Brick::span);
    const Around<Field> stands = around(work, &Work::stands);
    const float rate = std::min(0.3F * pace * std::sqrt(work.brick->span[0]), 0.3F);
    each_axis([&](int axis) {
        for (int row = 0; row < row_count; ++row) {
            const Lanes low = fill.low(axis, row);
            const Lanes high = fill.here(row);
            if (true_lanes((low + high > 0) & (lesser(low, high) < 0.999F)) == 0) {
                work.next[axis].put(row, Lanes{});
                continue;
            }
            const Lanes drop = potential.low(axis, row) - potential.here(row) +
                               (low - 0.5F) * span.low(axis, row) - (high - 0.5F) * span.here(row);
            const IntLanes onward = drop > 0;
            const Lanes narrowest =
                lesser(work.open[axis].row(row), lesser(room.here(row), room.low(axis, row)));
            const Lanes most =
                lesser(onward ? low : high, 1 - (onward ? high : low)) * (0.98F / face_count);
            const Lanes share =
                lesser(rate * magnitude(drop) / (span.here(row) + span.low(axis, row)), most);
            // It would drain a jet's mouth or a hole faster than the flow itself does.
            const IntLanes may = ((onward ? stands.here(row) : stands.low(axis, row)) > 0) &
                                 (magnitude(work.brick->velocity[axis].row(row)) * pace < 0.05F);
            const Lanes crossing = where(may, whole(greater(share, Lanes{}) * narrowest * full));
            work.next[axis].put(row, onward ? crossing : 0 - crossing);
        }
    });
}

/// Takes in what crosses the faces of some axes. Returns the masses.
template <int first_axis, int end_axis>
[[gnu::always_inline]] inline IntLanes gather(Brick& brick, const Few<Around<Field>, 3>& crossings,
                                              const Around<Field>* warmth, int row) {
    IntLanes mass = brick.mass.row(row);
    Lanes heat{};
    for (int axis = first_axis; axis < end_axis; ++axis) {
        const Lanes low = crossings[axis].here(row);
        const Lanes high = crossings[axis].high(axis, row);
        mass += truncated(low) - truncated(high);
        if (warmth != nullptr) {
            heat += where(low > 0, low * (warmth->low(axis, row) - warmth->here(row))) -
                    where(high < 0, high * (warmth->high(axis, row) - warmth->here(row)));
        }
    }
    brick.mass.put(row, mass);
    if (warmth != nullptr) {
        brick.enthalpy.put(row, warmth->here(row) + heat / greater(to_floats(mass), all(1)));
    }
    return mass;
}

// Between axes, liquid is seen as it would be had the other axes made up for this one (Weymouth and
// Yue 2010). `gain[0]` gathers that.
template <int axis>
[[gnu::flatten]] void receive(Work& work, int turn, float pace, bool is_mixed) {
    Brick& brick = *work.brick;
    const Around<Field> warmth = around(work, &Work::warmth);
    const auto crossings = around(work, &Work::next);
    const Around<Field> velocity = velocity_around(work, axis);
    const Around<Field> open = around(work, &Work::open, axis);
    CellSet liquid = work.unknown;
    liquid |= work.rim;
    const std::uint64_t owing = turn < 2 ? rows_of(liquid) : 0;
    for (int row = 0; row < row_count; ++row) {
        Lanes held =
            to_floats(gather<axis, axis + 1>(brick, crossings, is_mixed ? &warmth : nullptr, row)) /
            full;
        if ((owing >> row & 1U) != 0) {
            const Lanes spread = velocity.high(axis, row) * open.high(axis, row) -
                                 velocity.here(row) * open.here(row);
            const Lanes owed = (turn > 0 ? work.gain[0].row(row) : Lanes{}) +
                               where(liquid.row(row), spread * pace);
            work.gain[0].put(row, owed);
            held += owed;
        }
        work.fill.put(row, held / greater(brick.room.row(row), all(0.01F)));
    }
}

[[gnu::flatten]] void receive_settled(Work& work, bool is_mixed) {
    const Around<Field> warmth = around(work, &Work::warmth);
    const auto crossings = around(work, &Work::next);
    for (int row = 0; row < row_count; ++row) {
        gather<0, 3>(*work.brick, crossings, is_mixed ? &warmth : nullptr, row);
    }
}

} // namespace

void Flow::move_mass(bool backward) {
    const float pace = seconds_ / cell_;
    const auto note_warmth = [&](Work& work) {
        if (is_mixed_) {
            work.warmth = work.brick->enthalpy;
        }
    };
    for (int turn = 0; turn < 3; ++turn) {
        const int axis = backward ? 2 - turn : turn;
        run([&](Work& work) {
            (axis == 0 ? cross<0> : (axis == 1 ? cross<1> : cross<2>))(work, pace);
            note_warmth(work);
        });
        run([&](Work& work) {
            (axis == 0 ? receive<0> : (axis == 1 ? receive<1> : receive<2>))(work, turn, pace,
                                                                             is_mixed_);
        });
    }
    run([&](Work& work) {
        settle(work, pace);
        note_warmth(work);
    });
    run([&](Work& work) { receive_settled(work, is_mixed_); });
}

} // namespace scoria::water
