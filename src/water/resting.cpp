// Which bricks are awake. A pool wakes and sleeps as a whole; a sea has bricks for as long as
// something stirs them.

#include "core/groups.h"
#include "core/random.h"
#include "geometry/form.h"
#include "water/water.h"

namespace scoria::water {
namespace {

constexpr int margin = 2; // Cells.
constexpr float trace = 0.05F;
constexpr double weightless = 0.05;   // m/s²
constexpr float just_quiet = 1e-3F;   // s. Only what has been stirred has none.
constexpr double most_stirred = 1500; // Bricks of a sea, for one cause.

// m/s in cells of a quarter of a metre; they go with the root of the cell.
constexpr double still_speed = 0.01, lively_speed = 0.15, calming_speed = 1.5, hasty_speed = 15;
constexpr double far_lively_speed = 0.8; // Only a strong current widens a sea that nobody sees.

// The scheme hardly damps, so a pool that nothing has stirred for a while is slowly brought to
// rest.
constexpr float calming_from = 14, calming_ramp = 10, calming_drag = 0.8F; // s, s and 1/s
constexpr float still_for = 1, spare_for = 1;                              // s

std::uint8_t faces_near(const CellSet& cells, int depth) {
    unsigned faces = 0;
    for (int face = 0; face < face_count; ++face) {
        faces |= cells.near_face(face, depth).any() ? 1U << face : 0U;
    }
    return static_cast<std::uint8_t>(faces);
}

// What still runs after that is driven by the grid's own errors: it gets more drag, and up to
// twice the still speed counts as rest.
float staleness_after(float quiet) {
    return std::clamp((quiet - calming_from) / calming_ramp - 2, 0.0F, 1.0F);
}

float calming_after(float quiet) {
    return std::clamp((quiet - calming_from) / calming_ramp, 0.0F, 1.0F) +
           3 * staleness_after(quiet);
}

void judge_calm(Brick& brick, double pace, double seconds) {
    const double speed = brick.speed / pace / (1 + staleness_after(brick.quiet));
    brick.calm = speed < still_speed ? brick.calm + static_cast<float>(seconds) : 0;
    brick.quiet = brick.is(Brick::has_own) ? brick.quiet : std::max(brick.quiet, just_quiet);
    brick.calming = brick.bulk_speed < calming_speed * pace ? calming_drag : 0;
}

double pace_of(double cell) {
    return std::sqrt(cell / 0.25);
}

} // namespace

std::span<Brick* const> Water::awake() {
    if (!is_listed_) {
        awake_.clear();
        for (auto& [place, brick] : bricks_) {
            if (brick.is(Brick::awake)) {
                awake_.push_back(&brick);
            }
        }
        is_listed_ = true;
    }
    return awake_;
}

std::uint32_t Water::awake_cells() {
    std::uint32_t cells = 0;
    for (const Brick* brick : awake()) {
        cells += brick->wet_cells;
    }
    return cells;
}

bool Water::is_awake_in(const Bounds& box) const {
    bool is_awake = false;
    for_each_in(box, [&](const Brick& brick) { is_awake = is_awake || brick.is(Brick::awake); });
    return is_awake;
}

void Water::wake(Brick& brick) {
    brick.unwanted = 0;
    if (brick.is(Brick::awake)) {
        return;
    }
    brick.mark(Brick::awake);
    brick.imprint.spoil();
    brick.calm = brick.calming = 0;
    brick.quiet = brick.is(Brick::has_own) ? 0 : just_quiet;
    if (brick.is(Brick::has_own)) {
        woken_.cells += brick.wet_cells;
        woken_.center += bounds_of(brick.place).center() * brick.wet_cells;
    }
    is_listed_ = false;
}

void Water::stir(Brick& brick) {
    wake(brick);
    brick.calm = brick.quiet = 0;
}

void Water::stir(const Bounds& box, const Land& land, bool rouses_sea) {
    for (const Sea& sea : rouses_sea ? std::span(seas_) : std::span<Sea>()) {
        for_each_place(box.clipped(land.tank), most_stirred, [&](Place place) {
            if (!sea.misses(bounds_of(place), land.potential)) {
                brick_at(place, land);
            }
        });
    }
    for_each_in(box, [&](Brick& brick) {
        if (rouses_sea || brick.is(Brick::has_own)) {
            stir(brick);
        }
    });
}

// A brick needs its neighbour where liquid of its own comes near that face, where its sea does and
// is lively, and over its sea's surface.
void Water::summarise(Brick& brick, const Potential& potential) const {
    CellSet wet{};
    CellSet own{};
    Lanes speeds{};
    Lanes bulk_speeds{};
    using Words = std::uint32_t __attribute__((vector_size(32)));
    Words digest{};
    for (int row = 0; row < row_count; ++row) {
        const IntLanes mass = brick.mass.row(row);
        const Lanes room = brick.room.row(row);
        wet.add_row(row, mass > 0);
        own.add_row(row, (mass > 0) & ~brick.of_sea.row(row));
        for (const Field& velocity : brick.velocity) {
            speeds = greater(speeds, where(to_floats(mass) > room * (trace * full),
                                           magnitude(velocity.row(row))));
            bulk_speeds =
                greater(bulk_speeds, where(mass > full - full / 8, magnitude(velocity.row(row))));
        }
        digest = digest * 0x9E3779B1U + std::bit_cast<Words>(mass + truncated(room * 64));
    }
    for (int cell = 0; cell < cell_count && !pockets_.empty(); ++cell) {
        own.set(cell, own.has(cell) || brick.pocket[cell] != 0);
    }
    brick.speed = greatest_of(speeds);
    brick.bulk_speed = greatest_of(bulk_speeds);
    brick.wet_cells = static_cast<std::uint16_t>(wet.count());
    brick.mark(Brick::has_own, own.any());
    brick.own_reach =
        faces_near(own, brick.speed > hasty_speed * pace_of(cell_) ? 2 * margin : margin);
    brick.sea_reach = faces_near(brick.of_sea, 1);
    brick.sky_reach = 0;
    if (brick.sea > 0) {
        const Vec3 up = potential.up(bounds_of(brick.place).center());
        const int axis = largest_axis(absolute(up));
        const int face = 2 * axis + (up[axis] > 0 ? 1 : 0);
        const double level = level_of(seas_[brick.sea - 1U], potential);
        brick.of_sea.near_face(face, 1).for_each([&](int cell) {
            brick.sky_reach |= static_cast<std::uint8_t>(
                brick.potential[cell] > level - (margin + 1) * brick.span[cell] ? 1U << face : 0U);
        });
    }
    brick.digest = 0;
    for (int lane = 0; lane < side; ++lane) {
        brick.digest = random_bits(brick.digest, digest[lane]);
    }
}

void Water::spread(const Land& land, bool may_widen_seas) {
    awake();
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < awake_.size(); ++next) {
        Brick& brick = *awake_[next];
        const bool is_lively =
            brick.bulk_speed >
            (brick.is_far != 0 ? far_lively_speed : lively_speed) * pace_of(cell_);
        brick.unwanted = is_lively && may_widen_seas ? 0 : brick.unwanted;
        const unsigned faces = brick.own_reach |
                               (brick.unwanted < spare_for / 2 ? brick.sky_reach : 0U) |
                               (is_lively && may_widen_seas ? brick.sea_reach : 0U);
        for (int face = 0; face < face_count; ++face) {
            const Place place = brick.place + toward(face);
            if ((faces >> face & 1U) == 0 ||
                !bounds_of(place).grown(-0.01 * cell_).overlaps(land.tank)) {
                continue;
            }
            Brick& other = brick_at(place, land);
            if (!other.is(Brick::awake)) {
                awake_.push_back(&other);
                other.is_far = brick.is_far;
            }
            wake(other);
        }
    }
}

// With no weight to bring it down, mist would drift for ever. It is given back to the bulk.
void Water::gather_mist(Brick& brick) {
    for (int cell = 0; cell < cell_count && brick.wet_cells > 0; ++cell) {
        if (brick.mass[cell] > 0 && brick.mass[cell] < full / 64 &&
            brick.span[cell] < weightless * cell_ && !has_neighbour(cell_in(brick.place, cell))) {
            const Parcel mist = take_from({&brick, cell}, brick.mass[cell]);
            loose_ += static_cast<std::int64_t>(mist.mass);
            loose_heat_ += mist.amount().heat;
        }
    }
}

bool Water::has_neighbour(Place cell) const {
    for (int face = 0; face < face_count; ++face) {
        if (const auto [brick, index] = cell_at(cell + toward(face));
            brick != nullptr && brick->mass[index] > full / 4) {
            return true;
        }
    }
    return false;
}

void Water::put_to_sleep(Brick& brick, const Potential& potential) {
    brick.mark(Brick::awake, false);
    brick.imprint.spoil();
    brick.velocity = {};
    brick.waited = 0;
    if (brick.sea > 0) {
        // What has come to rest at another level is no longer joined to the sea.
        const auto level = static_cast<float>(level_of(seas_[brick.sea - 1U], potential));
        CellSet(brick.of_sea).for_each([&](int cell) {
            if (std::abs(brick.mass[cell] - brick.mass_at_rest(cell, level)) > full / 2) {
                brick.of_sea.set(cell, false);
                brick.mark(Brick::kept);
            }
        });
    }
    summarise(brick, potential);
    is_listed_ = false;
}

void Water::drop(Brick& brick) {
    std::int64_t units = 0;
    std::int64_t borrowed = 0;
    double heat = 0;
    for (int cell = 0; cell < cell_count; ++cell) {
        units += brick.mass[cell];
        borrowed += brick.borrowed[cell];
        heat += static_cast<double>(brick.mass[cell]) * brick.enthalpy[cell];
    }
    if (brick.sea > 0) {
        Sea& sea = seas_[brick.sea - 1U];
        sea.balance += units - borrowed;
        sea.lent -= brick.lent;
        sea.heat += heat;
    } else {
        loose_ += (units - borrowed) * static_cast<std::int64_t>(unit_);
        loose_heat_ += heat * to_kilograms(unit_);
    }
    bricks_.erase(Place(brick.place));
    is_listed_ = false;
}

void Water::settle_pools(const Potential& potential, double seconds, bool may_sleep,
                         Vector<Turn>& turns) {
    roots_.resize(awake_.size());
    const Groups pools(roots_);
    const auto root = [&](std::uint32_t index) { return pools.root(index); };
    for (std::uint32_t index = 0; index < awake_.size(); ++index) {
        for (int face = 0; face < face_count; ++face) {
            const Place place = awake_[index]->place + toward(face);
            if ((awake_[index]->own_reach >> face & 1U) == 0) {
                continue;
            }
            const auto other = std::ranges::lower_bound(awake_, place, PlaceOrder(), &Brick::place);
            if (other != awake_.end() && (*other)->place == place) {
                pools.join(index, static_cast<std::uint32_t>(other - awake_.begin()));
            }
        }
    }
    // A pool's first brick gathers what all of it has in common.
    Vector<Brick*>& bricks = awake_;
    for (std::uint32_t index = 0; index < bricks.size(); ++index) {
        Brick& own = *bricks[index];
        Brick& first = *bricks[root(index)];
        judge_calm(own, pace_of(cell_), seconds);
        first.calm = std::min(first.calm, own.calm);
        first.calming = std::min(first.calming, own.calming);
        first.quiet = std::min(first.quiet, own.quiet) > 0 ? std::max(first.quiet, own.quiet) : 0;
    }
    for (std::uint32_t index = 0; index < bricks.size(); ++index) {
        Brick& own = *bricks[index];
        const Brick& first = *bricks[root(index)];
        own.calm = first.calm;
        own.quiet = first.quiet + (root(index) == index ? static_cast<float>(seconds) : 0);
        own.calming = root(index) != index ? first.calming : own.calming * calming_after(own.quiet);
    }
    for (std::uint32_t index = 0; index < bricks.size() && may_sleep; ++index) {
        if (root(index) != index || bricks[index]->calm < still_for) {
            continue;
        }
        Turn turn{.asleep = true};
        for (std::uint32_t other = index; other < bricks.size(); ++other) {
            if (Brick& brick = *bricks[other]; root(other) == index && brick.is(Brick::has_own)) {
                turn.cells += brick.wet_cells;
                turn.center += bounds_of(brick.place).center() * brick.wet_cells;
                put_to_sleep(brick, potential);
            }
        }
        if (turn.cells > 0) {
            turns.push_back({true, turn.cells, turn.center / turn.cells});
        }
    }
}

void Water::settle(const Potential& potential, double seconds, bool may_sleep,
                   Vector<Turn>& turns) {
    if (const Turn woken = std::exchange(woken_, {}); woken.cells > 0) {
        turns.push_back({false, woken.cells, woken.center / woken.cells});
    }
    const bool has_bulk =
        std::ranges::any_of(awake(), [](const Brick* brick) { return brick->bulk_speed > 0; });
    for (Brick* brick : awake_) {
        if (has_bulk && brick->span[0] < weightless * cell_) {
            gather_mist(*brick);
        }
    }
    use_loose();
    settle_pools(potential, seconds, may_sleep, turns);
    for (Brick* brick : awake_) {
        brick->mark(Brick::fresh, false);
        brick->unwanted += static_cast<float>(seconds);
        const bool is_spare = brick->unwanted > (brick->sea > 0 ? spare_for : spare_for / 2);
        if (brick->is(Brick::has_own) || !is_spare) {
            continue;
        }
        put_to_sleep(*brick, potential);
        if (!brick->is(Brick::kept) && !brick->is(Brick::has_own)) {
            drop(*brick);
        }
    }
}

} // namespace scoria::water
