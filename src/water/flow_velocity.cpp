// From one substep's velocities to the next's.

#include "core/check.h"
#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr float nearest_surface = 0.1F;  // Cells.
constexpr float tolerance = 2e-3F;       // m/s out of a cell of a quarter of a metre.
constexpr float swift_tolerance = 3e-3F; // Or this share of the speed there.
constexpr float give = 1e-5F;            // So that a sealed pool has a solution.
constexpr float bed_friction = 0.03F;

// Of a jet's speed squared, at the rim of a hole: it contracts more finely than cells can show.
constexpr float brink_loss = 0.45F;

// Shares of what a cell has too much or too little of, that are mended in a step.
constexpr float gentle_repair = 0.1F, firm_repair = 0.4F, firm_beyond = 0.05F;

Lanes unit_fill(Lanes fill) {
    return lesser(fill, all(1));
}

std::uint64_t live_rows(const Work& work) {
    CellSet cells = work.wet;
    each_axis([&](int axis) {
        cells |= from_below(axis, work.wet, work.near[2 * axis]->wet);
        cells |= from_above(axis, work.wet, work.near[2 * axis + 1]->wet);
    });
    return rows_of(cells);
}

/// The rows in which a face has something on either side.
std::uint64_t wet_rows(const Work& work, int axis) {
    return rows_of(from_below(axis, work.wet, work.near[2 * axis]->wet) |= work.wet);
}

void clear_rows(std::uint64_t rows, Field& field) {
    for_rows(rows, [&](int row) { field.put(row, Lanes{}); });
}

[[gnu::flatten]] void describe(Work& work) {
    const Around<Field> fill = around(work, &Work::fill);
    const Around<Field> potential = around(work, &Brick::potential);
    const auto open = around(work, &Work::open);
    const Few<Around<Field>, 3> velocity{
        {velocity_around(work, 0), velocity_around(work, 1), velocity_around(work, 2)}};
    work.unknown = {};
    work.live = live_rows(work);
    IntLanes has_air{};
    for_rows(~work.live, [&](int row) {
        each_axis([&](int axis) {
            work.spare[axis].put(row, Lanes{});
            work.lean[axis].put(row, Lanes{});
        });
        work.stands.put(row, Lanes{});
        has_air |= work.brick->room.row(row) > 0;
    });
    for_rows(work.live, [&](int row) {
        const Lanes own = unit_fill(fill.here(row));
        const Lanes floor = potential.here(row) - 0.95F * work.brick->span.row(row);
        Few<Lanes, 3> rises{};
        IntLanes falls{};
        each_axis([&](int axis) {
            const Lanes low = open[axis].here(row);
            const Lanes high = open[axis].high(axis, row);
            const Lanes below = low > 0 ? unit_fill(fill.low(axis, row)) : own;
            const Lanes above = high > 0 ? unit_fill(fill.high(axis, row)) : own;
            rises[axis] = above - below;
            falls |= ((low > 0) & (below < 0.5F) & (potential.low(axis, row) <= floor)) |
                     ((high > 0) & (above < 0.5F) & (potential.high(axis, row) <= floor));
            work.spare[axis].put(row, 0.5F * (low * velocity[axis].here(row) +
                                              high * velocity[axis].high(axis, row)));
        });
        const Lanes scale =
            1 / (magnitude(rises[0]) + magnitude(rises[1]) + magnitude(rises[2]) + 1e-3F);
        each_axis([&](int axis) { work.lean[axis].put(row, rises[axis] * scale); });
        work.stands.put(row, where(~falls & (work.brick->span.row(row) > 1e-5F), all(1)));
        work.unknown.add_row(row, (own >= 0.5F) & ~work.rim.row(row));
        has_air |= (own < 0.5F) & (work.brick->room.row(row) > 0);
    });
    work.is_deep = true_lanes(has_air) == 0;
}

} // namespace

// Advects upwind, with free slip along walls, and drags.
[[gnu::flatten]] void Flow::predict(Work& work) const {
    const float pace = seconds_ / cell_;
    const auto centers = around(work, &Work::spare);
    each_axis([&](int axis) {
        const Around<Field> velocity = velocity_around(work, axis);
        const Around<Field> open = around(work, &Work::open, axis);
        const std::uint64_t rows = wet_rows(work, axis);
        clear_rows(~rows, work.next[axis]);
        for_rows(rows, [&](int row) {
            const Lanes own = velocity.here(row);
            Lanes change{};
            Lanes total{};
            each_axis([&](int other) {
                const Lanes wind =
                    other == axis
                        ? own
                        : 0.5F * (centers[other].here(row) + centers[other].low(axis, row));
                const Lanes upwind =
                    wind > 0 ? velocity.low(other, row) : velocity.high(other, row);
                const Lanes aperture = wind > 0 ? open.low(other, row) : open.high(other, row);
                // What comes out of a narrow hole is spread over this wider face.
                const Lanes brought =
                    aperture < 0.5F * open.here(row) ? 2 * upwind * aperture : upwind;
                const Lanes share = other == axis ? magnitude(wind) * pace
                                                  : where(aperture > 0, magnitude(wind) * pace);
                change += share * (brought - own);
                total += share;
            });
            Lanes drag = work.drag.row(row) * seconds_;
            if (work.has_brinks) {
                drag += where(own > 0 ? work.brinks[2 * axis].row(row)
                                      : work.brinks[2 * axis + 1].row(row),
                              brink_loss * pace * magnitude(own) * (0.3F + 0.7F * open.here(row)));
            }
            const Lanes moved =
                (own * greater(total, all(1)) + change) / (greater(total, all(1)) * (1 + drag));
            work.next[axis].put(row, where(open.here(row) > 0, moved));
        });
    });
}

// By Jacobi's method, with no slip along walls and no stress at a surface.
void Flow::thicken() {
    const auto stiffness = static_cast<float>(request_.viscosity * seconds_ / (cell_ * cell_));
    const int rounds = static_cast<int>(std::min(1 + 12 * stiffness, 60.0F));
    run([](Work& work) { work.brick->velocity = work.next; });
    for (int round = 0; round < rounds; ++round) {
        run([&](Work& work) {
            const Around<Field> fill = around(work, &Work::fill);
            each_axis([&](int axis) {
                const Around<Field> velocity = velocity_around(work, axis);
                const Around<Field> open = around(work, &Work::open, axis);
                for (int row = 0; row < row_count; ++row) {
                    Lanes sum{};
                    Lanes ties{};
                    each_axis([&](int other) {
                        const float wall = other == axis ? 1 : 2;
                        const Lanes low = open.low(other, row) > 0
                                              ? where(fill.low(other, row) > 0.1F, all(1))
                                              : all(wall);
                        const Lanes high = open.high(other, row) > 0
                                               ? where(fill.high(other, row) > 0.1F, all(1))
                                               : all(wall);
                        sum += low * velocity.low(other, row) + high * velocity.high(other, row);
                        ties += low + high;
                    });
                    const Lanes thick =
                        where(fill.here(row) + fill.low(axis, row) > 0.5F, all(stiffness));
                    work.gain[axis].put(
                        row, where(open.here(row) > 0,
                                   (work.next[axis].row(row) + thick * sum) / (1 + thick * ties)));
                }
            });
        });
        run([&](Work& work) {
            (round + 1 < rounds ? work.brick->velocity : work.next) = work.gain;
        });
    }
}

template <class Values>
[[gnu::always_inline]] inline Values either(IntLanes mask, Values chosen, Values otherwise) {
    return mask ? chosen : otherwise;
}

// Applies the head as it was, so that the solve has only its change to find.
[[gnu::flatten]] void Flow::press(Work& work) const {
    const float pace = seconds_ / cell_;
    const auto viscosity = static_cast<float>(3 * request_.viscosity * seconds_ / (cell_ * cell_));
    const Around<Field> fill = around(work, &Work::fill);
    const Around<Field> head = around(work, &Brick::head);
    const Around<Field> potential = around(work, &Brick::potential);
    const Around<Field> span = around(work, &Brick::span);
    const Around<Field> stands = around(work, &Work::stands);
    const Around<Field> air = around(work, &Work::air);
    const Around<Field> slack = around(work, &Work::slack);
    const Around<Field> skin = around(work, &Work::skin);
    each_axis([&](int axis) {
        const std::uint64_t rows = wet_rows(work, axis);
        clear_rows(~rows, work.gain[axis]);
        for_rows(rows, [&](int row) {
            const Lanes open = work.open[axis].row(row);
            const Lanes low = unit_fill(fill.low(axis, row));
            const Lanes high = unit_fill(fill.here(row));
            const IntLanes from_low = low >= 0.5F;
            const IntLanes is_inner = from_low & (high >= 0.5F);
            Lanes rise = head.here(row) - head.low(axis, row);
            Lanes gain = all(1);
            Lanes velocity = work.next[axis].row(row);
            if (true_lanes(is_inner) != 255) {
                const auto liquids = [&](const Around<Field>& field) {
                    return either(from_low, field.low(axis, row), field.here(row));
                };
                const auto airs = [&](const Around<Field>& field) {
                    return either(from_low, field.here(row), field.low(axis, row));
                };
                Lanes excess = liquids(potential) - liquids(head) +
                               surface_head(low + high, airs(potential) - liquids(potential),
                                            liquids(span), airs(span));
                Lanes distance = greater(low + high - 0.5F, all(nearest_surface));
                if (has_air_) {
                    excess += airs(air);
                    distance = greater(distance, airs(slack));
                }
                if (has_tension_) {
                    excess += liquids(skin);
                }
                if (work.has_brinks) {
                    distance = either(either(from_low, work.brinks[2 * axis].row(row),
                                             work.brinks[2 * axis + 1].row(row)),
                                      greater(distance, all(1)), distance);
                }
                const IntLanes is_film = ~from_low & (high < 0.5F);
                const Lanes slope = potential.here(row) - potential.low(axis, row) +
                                    (high - 0.5F) * span.here(row) -
                                    (low - 0.5F) * span.low(axis, row);
                const Lanes depth = greater(low, high) + 1e-3F;
                const Lanes friction =
                    greater(stands.here(row) * high, stands.low(axis, row) * low) > 0
                        ? (bed_friction * pace * magnitude(velocity) * depth + viscosity) /
                              (depth * depth)
                        : Lanes{};
                gain = either(is_inner, gain, where(~is_film, 1 / distance));
                rise = either(is_inner, rise,
                              where(~is_film, either(from_low, excess, -excess) * gain));
                velocity = either(is_film, (velocity - pace * slope) / (1 + friction), velocity);
            }
            work.next[axis].put(row, where(open > 0, velocity - pace * rise));
            work.gain[axis].put(row, where(open > 0, gain));
        });
    });
}

// Sets up the solve. Besides what flows in, a cell is to lose some of what it holds too much of.
[[gnu::flatten]] void Flow::balance(Work& work) const {
    const auto mending = static_cast<float>(cell_ / request_.seconds);
    const Around<Field> fill = around(work, &Work::fill);
    const auto open = around(work, &Work::open);
    const auto next = around(work, &Work::next);
    const auto gain = around(work, &Work::gain);
    Few<CellSet, 3> linked;
    const std::uint64_t rows = rows_of(work.unknown);
    each_axis([&](int axis) {
        linked[axis] = from_below(axis, work.unknown, work.near[2 * axis]->unknown) & work.unknown;
        clear_rows(~rows, work.node.link[axis]);
    });
    clear_rows(~rows, work.node.right);
    clear_rows(~rows, work.node.diagonal);
    for_rows(rows, [&](int row) {
        Lanes inflow{};
        Lanes diagonal = all(give);
        IntLanes is_bare =
            work.brick->head.row(row) - work.brick->potential.row(row) <= work.brick->span.row(row);
        each_axis([&](int axis) {
            const Lanes low = open[axis].here(row);
            const Lanes high = open[axis].high(axis, row);
            inflow += low * next[axis].here(row) - high * next[axis].high(axis, row);
            diagonal += low * gain[axis].here(row) + high * gain[axis].high(axis, row);
            is_bare |= ((low > 0) & (fill.low(axis, row) < 0.5F)) |
                       ((high > 0) & (fill.high(axis, row) < 0.5F));
            work.node.link[axis].put(row, where(linked[axis].row(row), low));
        });
        const Lanes excess = clamped(fill.here(row) - 1, -1, 2);
        const Lanes repair = gentle_repair * excess +
                             firm_repair * (excess - clamped(excess, -firm_beyond, firm_beyond));
        const Lanes swelling =
            where((excess > 0) | ~is_bare, repair * work.brick->room.row(row) * mending);
        const IntLanes is_tied = work.unknown.row(row) & (diagonal > 2 * give);
        work.node.right.put(row, where(is_tied, inflow + swelling));
        work.node.diagonal.put(row, where(is_tied, diagonal));
    });
    work.node.tolerance =
        std::max(tolerance * std::sqrt(4 * cell_), swift_tolerance * work.brick->bulk_speed);
    Poisson::prepare(work.node);
}

[[gnu::flatten]] void Flow::correct(Work& work) const {
    const Around<Field> solution =
        around(work, [](const Work& own) -> const Field& { return own.node.solution; });
    const Around<Field> fill = around(work, &Work::fill);
    const float fastest = std::min(0.95F * cell_ / seconds_, static_cast<float>(max_speed));
    each_axis([&](int axis) {
        CellSet solved{};
        CellSet moving{};
        Field& velocities = work.brick->velocity[axis];
        const std::uint64_t rows = wet_rows(work, axis);
        clear_rows(~rows, velocities);
        for_rows(rows, [&](int row) {
            const Lanes gain = work.gain[axis].row(row);
            const Lanes velocity =
                work.next[axis].row(row) - gain * (solution.here(row) - solution.low(axis, row));
            IntLanes moves = gain > 0;
            solved.add_row(row, moves);
            if (true_lanes(moves) != 255) {
                const Lanes donor = velocity > 0 ? fill.low(axis, row) : fill.here(row);
                moves |= (donor > 0) & (work.open[axis].row(row) > 0);
            }
            moving.add_row(row, moves);
            velocities.put(row, where(moves, clamped(velocity, -fastest, fastest)));
        });
        work.solved[axis] = solved;
        work.moving[axis] = moving;
    });
    const float scale = cell_ / seconds_;
    for_rows(work.node.rows, [&](int row) {
        work.brick->head.put(
            row, clamped(work.brick->head.row(row) + solution.here(row) * scale, -1e12F, 1e12F));
    });
}

std::uint32_t Flow::accelerate() {
    run([&](Work& work) {
        describe(work);
        if (has_tension_) {
            find_curvature(work);
        }
    });
    const bool is_thick = request_.viscosity * seconds_ > 1e-4 * cell_ * cell_;
    if (is_thick) {
        run([&](Work& work) { predict(work); });
        thicken();
    }
    run([&](Work& work) {
        if (!is_thick) {
            predict(work);
        }
        press(work);
    });
    run([&](Work& work) { balance(work); });
    const std::uint32_t iterations = poisson_.solve(*jobs_);
    run([&](Work& work) { correct(work); });
    extend_into_air();
    return iterations;
}

} // namespace scoria::water
