// Liquid that enters the grid or leaves it. More than a cell holds swells out in the next steps.

#include "water/water.h"

namespace scoria::water {
namespace {

constexpr double poured_a_cell = 0.2, drawn_a_cell = 0.04; // Shares of one, in a step.
constexpr float least_drawn_to = 0.6F; // Under water, where less would open a void.
constexpr float hurried_under = 0.8F, hurried_over = 1.6F; // Fills.
constexpr std::size_t most_reached = 400;
constexpr int furthest_search = 3;

std::size_t cells_for(double count) {
    return static_cast<std::size_t>(std::clamp(std::ceil(count), 1.0, double{most_reached}));
}

} // namespace

void Water::note_enthalpy(Brick& brick, double enthalpy) {
    brick.imprint.spoil();
    if (static_cast<float>(enthalpy) != usual_enthalpy_) {
        is_mixed_ = true;
        brick.mark(Brick::uneven);
    }
}

void Water::pour(Cell cell, std::int32_t units, double enthalpy) {
    auto& [brick, index] = cell;
    brick->mass[index] += units;
    brick->enthalpy[index] =
        static_cast<float>(brick->enthalpy[index] + (enthalpy - brick->enthalpy[index]) * units /
                                                        std::max(brick->mass[index], 1));
    note_enthalpy(*brick, enthalpy);
}

Parcel Water::take_from(Cell cell, std::int32_t units) {
    cell.brick->imprint.spoil();
    cell.brick->mass[cell.index] -= units;
    return {unit_ * static_cast<Mass>(units), cell.brick->enthalpy[cell.index]};
}

void Water::reach_from(Vec3 point, std::size_t count, bool wet_only, const Land& land) {
    const auto suits = [&](Place place) {
        const Brick* brick = wet_only ? find(brick_of(place)) : &brick_at(brick_of(place), land);
        return brick != nullptr && brick->room[index_of(place)] > 0 &&
               (!wet_only || brick->mass[index_of(place)] > 0);
    };
    point = max(min(point, land.tank.grown(-cell_ / 8).max), land.tank.grown(-cell_ / 8).min);
    reached_.clear();
    for (int radius = 0; radius <= (wet_only ? 1 : furthest_search) && reached_.empty(); ++radius) {
        const int width = 2 * radius + 1;
        double least = infinity;
        for (int index = 0; index < width * width * width; ++index) {
            const Place place =
                place_of(point) + Place{index % width - radius, index / width % width - radius,
                                        index / (width * width) - radius};
            if (const double distance = length(center_of(place) - point);
                distance < least && suits(place)) {
                least = distance;
                reached_.assign(1, place);
            }
        }
    }
    for (std::size_t next = 0; next < reached_.size() && reached_.size() < count; ++next) {
        for (int face = 0; face < face_count; ++face) {
            const Place place = reached_[next] + toward(face);
            if (std::ranges::find(reached_, place) == reached_.end() && suits(place) &&
                is_open(reached_[next], face)) {
                reached_.push_back(place);
            }
        }
    }
}

void Water::give(const Parcel& parcel, Vec3 point, Vec3 velocity, const Land& land, double radius) {
    auto units = static_cast<std::int64_t>(parcel.mass / unit_);
    const double across = 2 * radius / cell_;
    reach_from(point,
               cells_for(std::max(static_cast<double>(units) / (poured_a_cell * full),
                                  across * across * across / 2)),
               false, land);
    double room = 0;
    for (const Place place : reached_) {
        room += cell_at(place).brick->room[index_of(place)];
    }
    Mass left = parcel.mass;
    for (const Place place : reached_) {
        const Cell cell = cell_at(place);
        Brick& brick = *cell.brick;
        const double share = std::min(brick.room[cell.index] / room, 1.0);
        const auto own = static_cast<std::int32_t>(
            std::clamp<double>(static_cast<double>(units) * share, 0,
                               std::max(fullest / 2 - brick.mass[cell.index], 0)));
        room -= brick.room[cell.index];
        units -= own;
        left -= unit_ * static_cast<Mass>(own);
        pour(cell, own, parcel.enthalpy);
        brick.is_hurried = brick.fill(cell.index) > hurried_over ? 1 : brick.is_hurried;
        const float gained =
            static_cast<float>(own) / static_cast<float>(std::max(brick.mass[cell.index], 1));
        for (int face = 0; face < face_count; ++face) {
            const auto [owner, index] = face % 2 == 0 ? cell : cell_at(place + toward(face));
            if (owner != nullptr && owner->aperture[face / 2][index] > 0) {
                owner->imprint.spoil();
                float& speed = owner->velocity[face / 2][index];
                speed += (static_cast<float>(velocity[face / 2]) - speed) * gained;
            }
        }
        if (!brick.is(Brick::awake) ||
            (!brick.is(Brick::has_own) && !brick.of_sea.has(cell.index)) ||
            place == reached_.back()) {
            summarise(brick, land.potential);
        }
        // A drip keeps a pool awake, but does not put off its calming.
        wake(brick);
        brick.calm = 0;
        brick.quiet = parcel.mass > unit_ * (full / 20) ? 0 : brick.quiet;
    }
    loose_ += static_cast<std::int64_t>(left);
    loose_heat_ += to_kilograms(left) * parcel.enthalpy;
}

Parcel Water::take(Mass wanted, Vec3 point, const Land& land) {
    // Whole units come out of cells, and what is over waits as loose liquid.
    const auto units = static_cast<std::int64_t>((wanted + unit_ - 1) / unit_);
    if (Sea* sea = resting_sea_at(point, land.potential)) {
        sea->balance -= units;
        sea->heat -= static_cast<double>(units) * sea->enthalpy;
        give_to(*sea, {unit_ * static_cast<Mass>(units) - wanted, sea->enthalpy});
        return {wanted, sea->enthalpy};
    }
    reach_from(point, cells_for(static_cast<double>(units) / (drawn_a_cell * full)), true, land);
    Parcel taken;
    std::int64_t left = units;
    for (int round = 0; round < 2; ++round) {
        for (std::size_t index = 0; index < reached_.size() && left > 0; ++index) {
            const Cell cell = cell_at(reached_[index]);
            Brick& brick = *cell.brick;
            const bool is_deep =
                brick.head[cell.index] - brick.potential[cell.index] > brick.span[cell.index];
            const std::int32_t spare =
                brick.mass[cell.index] -
                (is_deep ? static_cast<std::int32_t>(least_drawn_to * brick.room[cell.index] * full)
                         : 0);
            const std::int64_t share =
                round == 0 ? 1 + left / static_cast<std::int64_t>(reached_.size() - index) : left;
            const auto own = static_cast<std::int32_t>(
                std::clamp<std::int64_t>(spare, 0, std::min(share, left)));
            taken += take_from(cell, own);
            left -= own;
            brick.is_hurried = brick.fill(cell.index) < hurried_under ? 1 : brick.is_hurried;
            stir(brick);
        }
    }
    const Mass over = taken.mass - std::min(taken.mass, wanted);
    loose_ += static_cast<std::int64_t>(over);
    loose_heat_ += to_kilograms(over) * taken.enthalpy;
    return {taken.mass - over, taken.enthalpy};
}

Sea* Water::resting_sea_at(Vec3 point, const Potential& potential) {
    const auto [brick, index] = cell_at(place_of(point));
    if (brick == nullptr) {
        return const_cast<Sea*>(sea_at(point, potential));
    }
    return !brick->is(Brick::awake) && brick->of_sea.has(index) ? &seas_[brick->sea - 1U] : nullptr;
}

void Water::give_to(Sea& sea, const Parcel& parcel) {
    loose_ += static_cast<std::int64_t>(parcel.mass);
    const std::int64_t units = loose_ / static_cast<std::int64_t>(unit_);
    loose_ -= units * static_cast<std::int64_t>(unit_);
    sea.balance += units;
    sea.heat += parcel.amount().heat / to_kilograms(unit_);
}

// Once it is worth a visit, a little into each cell that is well under water.
void Water::use_loose() {
    std::int64_t owed = loose_ / static_cast<std::int64_t>(unit_);
    for (Brick* brick : std::abs(owed) > full / 1024 ? awake_ : std::span<Brick*>()) {
        for (int cell = 0; cell < cell_count && owed != 0; ++cell) {
            if (brick->mass[cell] > full - full / 64 && brick->mass[cell] < full + full / 64) {
                const auto units = static_cast<std::int32_t>(
                    std::clamp<std::int64_t>(owed, -full / 256, full / 256));
                brick->mass[cell] += units;
                loose_ -= units * static_cast<std::int64_t>(unit_);
                loose_heat_ -= units * to_kilograms(unit_) * brick->enthalpy[cell];
                owed -= units;
            }
        }
    }
}

// A brick that has just been made is full already: it then has that much less that is real.
void Water::lend(Cell cell, std::int32_t units, bool adopts) {
    auto& [brick, index] = cell;
    brick->imprint.spoil();
    const std::int32_t more = units - std::exchange(brick->borrowed[index], units);
    const bool is_seas = brick->of_sea.has(index);
    if (adopts && brick->is(Brick::fresh) && !is_seas) {
        loose_heat_ -= more * to_kilograms(unit_) * brick->enthalpy[index];
        return;
    }
    const std::int32_t added =
        is_seas && brick->is(Brick::fresh)
            ? 0
            : std::clamp(more, -brick->mass[index], std::max(fullest - brick->mass[index], 0));
    brick->mass[index] += added;
    loose_heat_ -= added * to_kilograms(unit_) * brick->enthalpy[index];
    if (is_seas) {
        seas_[brick->sea - 1U].balance += more - added;
    } else {
        loose_ += std::int64_t{more - added} * static_cast<std::int64_t>(unit_);
    }
}

void Water::lend(Brick& brick, const Field& cells, bool adopts) {
    bool lends = false;
    for (int cell = 0; cell < cell_count; ++cell) {
        const auto units = static_cast<std::int32_t>(std::min(cells[cell], 8.0F) * full);
        if (units != brick.borrowed[cell]) {
            lend({&brick, cell}, units, adopts);
        }
        lends = lends || units > 0;
    }
    brick.mark(Brick::lends, lends);
    brick.mark(Brick::fresh, false);
}

void Water::take_exactly(Cell cell, Mass mass) {
    const Parcel taken = take_from(cell, static_cast<std::int32_t>((mass + unit_ - 1) / unit_));
    loose_ += static_cast<std::int64_t>(taken.mass - mass);
    loose_heat_ += to_kilograms(taken.mass - mass) * taken.enthalpy;
}

void Water::restore(Brick& brick, const CellSet& rim, const Potential& potential) {
    if (!rim.any()) {
        return;
    }
    Sea& sea = seas_[brick.sea - 1U];
    const auto level = static_cast<float>(level_of(sea, potential));
    rim.for_each([&](int cell) {
        const std::int32_t mass = brick.mass_at_rest(cell, level);
        sea.balance += brick.mass[cell] - mass;
        sea.heat += static_cast<double>(brick.mass[cell]) * brick.enthalpy[cell] -
                    static_cast<double>(mass) * sea.enthalpy;
        brick.mass[cell] = mass;
        brick.enthalpy[cell] = sea.enthalpy;
        brick.head[cell] = level;
    });
}

void Water::add_heat(Vec3 point, double joules, const Potential& potential) {
    const auto [brick, index] = cell_at(place_of(point));
    if (Sea* sea = resting_sea_at(point, potential)) {
        sea->heat += joules / to_kilograms(unit_);
    } else if (brick != nullptr && brick->mass[index] > 0) {
        const double kilograms = brick->mass[index] * to_kilograms(unit_);
        const float before = brick->enthalpy[index];
        brick->enthalpy[index] += static_cast<float>(joules / kilograms);
        loose_heat_ += joules - (double{brick->enthalpy[index]} - before) * kilograms;
        note_enthalpy(*brick, brick->enthalpy[index]);
    } else {
        loose_heat_ += joules;
    }
}

} // namespace scoria::water
