#include "solid/assembly.h"

#include <algorithm>
#include <numeric>

namespace scoria {
namespace {

void add_to_nodes(float* numbers, const ElementNodes& nodes, const auto& impulse_on) {
    for (std::size_t node = 0; node < element_nodes; ++node) {
        const Vec3f impulse = impulse_on(node).template as<float>();
        float* own = numbers + 3 * std::size_t{nodes[node]};
        own[0] += impulse.x;
        own[1] += impulse.y;
        own[2] += impulse.z;
    }
}

/// Swaps the rows and the columns of eight Lanes.
void transpose(std::array<Lanes, lane_count>& block) {
    std::array<Lanes, lane_count> next;
    for (std::size_t pair = 0; pair < 8; pair += 2) {
        next[pair] =
            __builtin_shufflevector(block[pair], block[pair + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        next[pair + 1] =
            __builtin_shufflevector(block[pair], block[pair + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (const std::size_t row : {0U, 1U, 4U, 5U}) {
        const std::size_t to = row + row % 2;
        block[to] = __builtin_shufflevector(next[row], next[row + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        block[to + 1] =
            __builtin_shufflevector(next[row], next[row + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
    for (std::size_t row = 0; row < 4; ++row) {
        next[row] = __builtin_shufflevector(block[row], block[row + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        next[row + 4] =
            __builtin_shufflevector(block[row], block[row + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
    block = next;
}

} // namespace

void Assembly::begin(std::span<Party> parties) {
    arena_.reset();
    sides_.clear();
    parties_ = parties;
    plain_ = arena_.take<Packed>(parties.size());
    lengths_ = arena_.take<std::size_t>(parties.size());
    scales_ = arena_.take<Scales>(parties.size(), {});
    for (std::uint32_t index = 0; index < parties.size(); ++index) {
        const Party& party = parties[index];
        plain_[index] =
            arena_.take<Lanes>(1 + (party.factor != nullptr ? party.model().lanes() : 0), Lanes{});
        if (party.mass > 0 && party.moves()) {
            const Mat3 axes = to_matrix(party.pose.rotation * party.principal.axes);
            const Vec3 moments = party.principal.moments;
            scales_[index] = {1 / std::sqrt(party.mass),
                              {axes.x / std::sqrt(moments.x), axes.y / std::sqrt(moments.y),
                               axes.z / std::sqrt(moments.z)},
                              party.world_center()};
            push_frame(index, party.twist.velocity * party.mass,
                       party.principal.momentum(party.pose.rotation, party.twist.spin));
        }
    }
    count_nodes(true);
}

void Assembly::count_nodes(bool counted) {
    for (std::size_t index = 0; index < parties_.size(); ++index) {
        const bool has_nodes = counted && plain_[index].size() > 1;
        lengths_[index] = has_nodes ? plain_[index].size() : (scales_[index].linear > 0 ? 1 : 0);
    }
}

void Assembly::scale_nodes(float factor) {
    for (const Side& side : sides_) {
        std::for_each_n(side.nodes, plain_[side.party].size() - 1,
                        [factor](Lanes& part) { part *= factor; });
    }
}

Lanes Assembly::of_frame(std::uint32_t party, Vec3 impulse, Vec3 turning) const {
    const Vec3f linear = (impulse * scales_[party].linear).as<float>();
    const Vec3f angular = scales_[party].angular.along(turning).as<float>();
    return Lanes{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

void Assembly::push_frame(std::uint32_t party, Vec3 impulse, Vec3 turning) const {
    plain_[party][0] += of_frame(party, impulse, turning);
}

Twist Assembly::twist_of(std::uint32_t party) const {
    const Lanes plain = plain_[party][0];
    const Scales& scales = scales_[party];
    return scales.linear > 0 ? Twist{Vec3{plain[0], plain[1], plain[2]} * scales.linear,
                                     scales.angular * Vec3{plain[3], plain[4], plain[5]}}
                             : parties_[party].twist;
}

Lanes* Assembly::take_hold(const Grasp& grasp, float& drift) {
    const Party& party = parties_[grasp.party];
    const Scales& scales = scales_[grasp.party];
    if (scales.linear == 0 && !party.halted) {
        drift += static_cast<float>(dot(party.velocity_at(grasp.point), grasp.push) +
                                    dot(party.twist.spin, grasp.turn));
    }
    if (lengths_[grasp.party] == 0) {
        return nullptr;
    }
    const Packed plain = arena_.take<Lanes>(plain_[grasp.party].size(), Lanes{});
    plain[0] = of_frame(grasp.party, grasp.push,
                        cross(grasp.point - scales.center, grasp.push) + grasp.turn);
    if (plain.size() == 1) {
        return plain.data();
    }
    sides_.push_back({grasp.party, &plain[1]});
    const Lattice& lattice = party.model().lattice;
    const double share =
        party.give / static_cast<double>(std::max<std::size_t>(grasp.rests.size(), 1));
    const Vec3 push = party.pose.rotation.inverse().rotate(grasp.push) * share;
    if (const Blend* blend = grasp.blend) {
        add_to_nodes(numbers_of(plain.subspan(1)), blend->nodes,
                     [&](std::size_t node) { return push * blend->weights[node]; });
        return plain.data();
    }
    // Material turns by half the curl of its velocity.
    const Vec3 turn = party.pose.rotation.inverse().rotate(grasp.turn) * (share / 2);
    for (const Vec3 rest : grasp.rests) {
        Slopes slopes;
        const Blend blend = lattice.blend_at(rest, &slopes);
        const Mat3 carried =
            (party.flesh != nullptr ? to_matrix(rotation_in(party.warp->at(rest).gradient))
                                    : identity) *
            lattice.axes;
        add_to_nodes(numbers_of(plain.subspan(1)), blend.nodes, [&](std::size_t node) {
            return push * blend.weights[node] + cross(turn, carried * slopes[node]);
        });
    }
    return plain.data();
}

Row Assembly::add(const Grasp& first, const Grasp& second) {
    Row row{{first.party, second.party}};
    row.plain = {take_hold(first, row.drift), take_hold(second, row.drift)};
    return row;
}

void Assembly::soften(std::span<const Side> batch, std::span<Lanes> columns) const {
    const Party& party = parties_[batch[0].party];
    const std::size_t lanes = party.model().lanes();
    std::array<Lanes, lane_count> block{};
    for (std::size_t part = 0; part < lanes; ++part) {
        for (std::size_t row = 0; row < lane_count; ++row) {
            block[row] = row < batch.size() ? batch[row].nodes[part] : Lanes{};
        }
        transpose(block);
        std::ranges::copy(block, &columns[lane_count * part]);
    }
    party.factor->soften_columns(columns.first(lane_count * lanes));
    for (std::size_t part = 0; part < lanes; ++part) {
        std::copy_n(&columns[lane_count * part], lane_count, block.begin());
        transpose(block);
        for (std::size_t row = 0; row < batch.size(); ++row) {
            batch[row].nodes[part] = block[row];
        }
    }
}

// Each row has a lane to itself, so how they are batched changes nothing.
void Assembly::finish() {
    const std::span<std::size_t> ends = arena_.take<std::size_t>(parties_.size() + 1, 0);
    std::size_t longest = 0;
    for (const Side& side : sides_) {
        ++ends[side.party + 1];
        longest = std::max(longest, lengths_[side.party]);
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    const std::span<Side> sorted = arena_.take<Side>(sides_.size());
    for (const Side& side : sides_) {
        sorted[ends[side.party]++] = side;
    }
    const std::span<Lanes> columns = arena_.take<Lanes>(lane_count * longest);
    for (std::size_t first = 0; first < sorted.size();) {
        const std::size_t count = std::min(lane_count, ends[sorted[first].party] - first);
        soften(sorted.subspan(first, count), columns);
        first += count;
    }
}

Vec3f Assembly::speeds(const std::array<Row, 3>& rows) const {
    std::array<Lanes, 3> sums{};
    for (std::size_t end = 0; end < 2; ++end) {
        const Lanes* own = plain_[rows[0].parties[end]].data();
        for (std::size_t index = 0, count = lengths_[rows[0].parties[end]]; index < count;
             ++index) {
            sums[0] += rows[0].plain[end][index] * own[index];
            sums[1] += rows[1].plain[end][index] * own[index];
            sums[2] += rows[2].plain[end][index] * own[index];
        }
    }
    return {rows[0].drift + sum_of(sums[0]), rows[1].drift + sum_of(sums[1]),
            rows[2].drift + sum_of(sums[2])};
}

void Assembly::apply(const std::array<Row, 3>& rows, Vec3f impulses) const {
    for (std::size_t end = 0; end < 2; ++end) {
        Lanes* own = plain_[rows[0].parties[end]].data();
        const Lanes* x = rows[0].plain[end];
        const Lanes* y = rows[1].plain[end];
        const Lanes* z = rows[2].plain[end];
        for (std::size_t index = 0, count = lengths_[rows[0].parties[end]]; index < count;
             ++index) {
            own[index] += x[index] * impulses.x + y[index] * impulses.y + z[index] * impulses.z;
        }
    }
}

} // namespace scoria
