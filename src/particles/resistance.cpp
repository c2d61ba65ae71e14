#include "particles/resistance.h"

namespace scoria {

Resistance::Resistance(double mass, const Spread& spread) {
    add_about_center(mass, spread);
}

void Resistance::add_about_center(double mass, const Spread& spread) {
    const auto& [squares, products] = spread;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        lower_[axis][axis] += mass;
    }
    lower_[3][3] += mass * (squares.y + squares.z);
    lower_[4][4] += mass * (squares.z + squares.x);
    lower_[5][5] += mass * (squares.x + squares.y);
    lower_[5][4] -= mass * products.x;
    lower_[5][3] -= mass * products.y;
    lower_[4][3] -= mass * products.z;
}

void Resistance::add_at(Vec3 offset, double mass) {
    Spread spread;
    spread.add(offset, 1);
    add_about_center(mass, spread);
    const Vec3 moment = offset * mass;
    lower_[3][1] -= moment.z;
    lower_[3][2] += moment.y;
    lower_[4][0] += moment.z;
    lower_[4][2] -= moment.x;
    lower_[5][0] -= moment.y;
    lower_[5][1] += moment.x;
}

Screw Resistance::push_for(const Screw& move) const {
    const Column given = column_of(move);
    Column push{};
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t across = 0; across < 6; ++across) {
            push[row] += lower_[std::max(row, across)][std::min(row, across)] * given[across];
        }
    }
    return screw_of(push);
}

std::array<float, 21> Resistance::entries() const {
    std::array<float, 21> entries{};
    for (std::size_t row = 0, next = 0; row < 6; ++row) {
        for (std::size_t across = 0; across <= row; ++across) {
            entries[next++] = static_cast<float>(lower_[row][across]);
        }
    }
    return entries;
}

void Resistance::add_entries(std::span<const float, 21> entries) {
    for (std::size_t row = 0, next = 0; row < 6; ++row) {
        for (std::size_t across = 0; across <= row; ++across) {
            lower_[row][across] += entries[next++];
        }
    }
}

void Resistance::factor() {
    // A needle has next to no inertia about its length, and rounding may leave it less than none.
    const double least = 1e-9 * (lower_[3][3] + lower_[4][4] + lower_[5][5]) + 1e-30;
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t across = 0; across <= row; ++across) {
            double rest = lower_[row][across];
            for (std::size_t earlier = 0; earlier < across; ++earlier) {
                rest -= lower_[row][earlier] * lower_[across][earlier];
            }
            lower_[row][across] = across < row ? rest / lower_[across][across]
                                               : std::sqrt(std::max(rest, row < 3 ? 1e-30 : least));
        }
    }
}

Screw Resistance::move_for(const Screw& push) const {
    Column move = column_of(push);
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t earlier = 0; earlier < row; ++earlier) {
            move[row] -= lower_[row][earlier] * move[earlier];
        }
        move[row] /= lower_[row][row];
    }
    for (std::size_t row = 6; row-- > 0;) {
        for (std::size_t later = row + 1; later < 6; ++later) {
            move[row] -= lower_[later][row] * move[later];
        }
        move[row] /= lower_[row][row];
    }
    return screw_of(move);
}

} // namespace scoria
