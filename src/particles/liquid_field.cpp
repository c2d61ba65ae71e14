#include "particles/liquid_field.h"

#include <hwy/base.h>

namespace scoria {
namespace {

constexpr std::int64_t cell_ticks = std::int64_t{1} << radius_bits;

} // namespace

void LiquidField::start(std::span<const Speck> specks, Vec3f up) {
    up_ = up;
    low_ = high_ = specks.front().position;
    for (const Speck& speck : specks) {
        low_ = min(low_, speck.position);
        high_ = max(high_, speck.position);
    }
    Vector3<std::size_t> count;
    for (int axis = 0; axis < 3; ++axis) {
        low_[axis] = (low_[axis] & -cell_ticks) - cell_ticks;
        high_[axis] = (high_[axis] & -cell_ticks) + 2 * cell_ticks;
        count[axis] = static_cast<std::size_t>((high_[axis] - low_[axis]) / cell_ticks) + 1;
    }
    for (std::size_t z = 0; z < count.z; ++z) {
        std::fill_n(&nodes_[z * side * side], (count.y - 1) * side + count.x, Sums{});
    }
}

HWY_INLINE LiquidField::Spot LiquidField::spot_of(Ticks position) const {
    const Vector3<std::int32_t> ticks = (position - low_).as<std::int32_t>();
    const auto whole = [](std::int32_t value) {
        return static_cast<std::size_t>(value >> radius_bits);
    };
    const auto part = [](std::int32_t value) {
        return static_cast<float>(value & (cell_ticks - 1)) * (1.0F / cell_ticks);
    };
    const float x = part(ticks.x);
    const float y = part(ticks.y);
    const float z = part(ticks.z);
    const std::array<float, 4> rows{(1 - y) * (1 - z), y * (1 - z), (1 - y) * z, y * z};
    Spot spot{ticks.as<float>() * (cell / cell_ticks),
              whole(ticks.x) + (whole(ticks.y) + whole(ticks.z) * side) * side,
              {}};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        spot.weights[2 * row] = rows[row] * (1 - x);
        spot.weights[2 * row + 1] = rows[row] * x;
    }
    return spot;
}

void LiquidField::add(std::span<const Particle> particles) {
    const Vector3<std::uint64_t> size = (high_ - low_).as<std::uint64_t>();
    for (const Particle& particle : particles) {
        const Vector3<std::uint64_t> within = (particle.position - low_).as<std::uint64_t>();
        if (within.x >= size.x || within.y >= size.y || within.z >= size.z) {
            continue;
        }
        const Spot spot = spot_of(particle.position);
        const Vec3f velocity = particle.velocity;
        const float height = dot(spot.position, up_);
        const Sums own{1,
                       velocity.x,
                       velocity.y,
                       velocity.z,
                       spot.position.x,
                       spot.position.y,
                       spot.position.z,
                       height * height};
        HWY_UNROLL(8)
        for (std::size_t index = 0; index < spot.weights.size(); ++index) {
            Sums& node = nodes_[spot.node + corner(index)];
            for (std::size_t field = 0; field < node.size(); ++field) {
                node[field] += own[field] * spot.weights[index];
            }
        }
    }
}

LiquidField::Sample LiquidField::at(Ticks position) const {
    const Spot spot = spot_of(position);
    Sums sums{};
    HWY_UNROLL(8)
    for (std::size_t index = 0; index < spot.weights.size(); ++index) {
        const Sums& node = nodes_[spot.node + corner(index)];
        for (std::size_t field = 0; field < node.size(); ++field) {
            sums[field] += node[field] * spot.weights[index];
        }
    }
    if (sums[0] < 1e-3F) {
        return {};
    }
    const float share = 1 / sums[0];
    const Vec3f center = Vec3f{sums[4], sums[5], sums[6]} * share;
    const float height = dot(center, up_);
    return {.fullness = sums[0] * (1 / (cell * cell * cell)),
            .velocity = Vec3f{sums[1], sums[2], sums[3]} * share,
            .offset = spot.position - center,
            .variance = sums[7] * share - height * height};
}

} // namespace scoria
