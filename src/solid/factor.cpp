#include "solid/factor.h"

#include "solid/stress.h"

#include <algorithm>
#include <utility>

namespace scoria {
namespace {

constexpr std::size_t rigid_modes = 6;

/// The slopes of an element's nodes, as its points have been turned and as their areas are carried.
struct TurnedSlopes {
    TurnedSlopes(const Element& element, std::span<const Vec3> basis) {
        for (std::size_t half = 0; half < 2; ++half) {
            const Turns turns = turns_in(element, half, basis);
            for (std::size_t node = 0; node < element_nodes; ++node) {
                turned[half][node] = turns.rotation * element.slopes[half][node];
                carried[half][node] = turns.cofactors * element.slopes[half][node];
            }
        }
    }

    Mat3 stiffness(const Model& model, double tautness, std::size_t row, std::size_t column) const {
        using QuadMatrix = Matrix3<Quad>;
        const Quad shear = model.shear - Quad{};
        QuadMatrix sum;
        for (std::size_t half = 0; half < 2; ++half) {
            const Vector3<Quad> a = turned[half][row] * shear;
            const QuadMatrix both = QuadMatrix::outer(a, turned[half][column]);
            sum += QuadMatrix::diagonal((both.x.x + both.y.y + both.z.z) *
                                        (1 + tautness / model.shear)) +
                   both.transposed() - both * (2.0 / 3 - Quad{}) +
                   QuadMatrix::outer(carried[half][row] * (model.bulk - Quad{}),
                                     carried[half][column]);
        }
        const auto total = [](const Vector3<Quad>& v) {
            return Vec3{sum_of(v.x), sum_of(v.y), sum_of(v.z)};
        };
        return {total(sum.x), total(sum.y), total(sum.z)};
    }

    std::array<std::array<Vector3<Quad>, element_nodes>, 2> turned, carried;
};

} // namespace

void Factor::lay_out(const Model& model) {
    rows_.resize(3 * model.node_count());
    std::uint32_t start = 0;
    for (std::uint32_t index = 0; index < rows_.size(); ++index) {
        const std::uint32_t first = 3 * model.lowest_neighbour[index / 3] / lane_count;
        rows_[index] = {start, first, static_cast<std::uint32_t>(index / lane_count) + 1 - first};
        start += rows_[index].length;
    }
    values_.resize(start);
}

void Factor::assemble(const Model& model, const Stiffening& stiffening,
                      std::span<double> matrix) const {
    const double softness = stiffening.softness;
    const auto& weights = twist_weights();
    const auto add = [&](std::uint32_t row, std::uint32_t column, const Mat3& block) {
        const Mat3 across = block.transposed();
        const std::array lines{across.x, across.y, across.z};
        for (std::uint32_t part = 0; part < 3; ++part) {
            const Row& line = rows_[3 * row + part];
            double* to = &matrix[lane_count * (std::size_t{line.start} - line.first) + 3 * column];
            for (std::uint32_t other = 0; other <= (row == column ? part : 2); ++other) {
                to[other] += lines[part][static_cast<int>(other)];
            }
        }
    };
    for (const Element& element : model.elements) {
        const TurnedSlopes slopes(element, stiffening.basis);
        for (std::size_t row = 0; row < element_nodes; ++row) {
            for (std::size_t column = 0; column < element_nodes; ++column) {
                if (element.nodes[column] > element.nodes[row]) {
                    continue;
                }
                double twist = 0;
                for (std::size_t form = 0; form < element_twists; ++form) {
                    twist +=
                        element.twist_stiffness[form] * weights[form][row] * weights[form][column];
                }
                add(element.nodes[row], element.nodes[column],
                    slopes.stiffness(model, stiffening.tautness, row, column) *
                            (softness * element.volume / element_points) +
                        Mat3::diagonal(element.mass[row][column] + softness * twist));
            }
        }
    }
    for (const auto& [first, second, mass, stiffness] : model.fillers) {
        const Mat3 spring = Mat3::diagonal(mass + softness * stiffness);
        add(first, first, spring);
        add(second, second, spring);
        add(std::max(first, second), std::min(first, second), spring * -1.0);
    }
}

// A node's three rows go together, which hides the wait for each sum.
void Factor::decompose(const Model& model, std::span<double> matrix) {
    const auto line_of = [&](std::size_t row) {
        return matrix.data() + lane_count * (std::size_t{rows_[row].start} - rows_[row].first);
    };
    const std::span<double> inverses = matrix.last(rows_.size());
    const auto eliminate = [&]<std::size_t count>(std::size_t row, std::size_t column) {
        const double* other = line_of(column);
        std::array<Quad, count> sums{};
        for (std::size_t at = lane_count * std::max(rows_[row].first, rows_[column].first);
             at < column; at += 4) {
            for (std::size_t part = 0; part < count; ++part) {
                sums[part] +=
                    load_lanes<Quad>(line_of(row + part) + at) * load_lanes<Quad>(other + at);
            }
        }
        for (std::size_t part = 0; part < count; ++part) {
            double& entry = line_of(row + part)[column];
            entry = (entry - sum_of(sums[part])) * inverses[column];
        }
    };
    for (std::size_t top = 0; top < rows_.size(); top += 3) {
        for (std::size_t column = 3 * std::size_t{model.lowest_neighbour[top / 3]}; column < top;
             ++column) {
            eliminate.operator()<3>(top, column);
        }
        for (std::size_t row = top; row < top + 3; ++row) {
            double* line = line_of(row);
            for (std::size_t column = top; column < row; ++column) {
                eliminate.operator()<1>(row, column);
            }
            const double diagonal = std::exchange(line[row], 0);
            Quad squares{};
            for (std::size_t at = lane_count * rows_[row].first; at < row; at += 4) {
                squares += load_lanes<Quad>(line + at) * load_lanes<Quad>(line + at);
            }
            const double pivot = std::max(diagonal - sum_of(squares), 1e-14 * diagonal + 1e-60);
            inverses[row] = model.pinned[top / 3] != 0 ? 0 : 1 / std::sqrt(pivot);
            rows_[row].inverse = static_cast<float>(inverses[row]);
        }
    }
    std::ranges::transform(matrix.first(lane_count * values_.size()), numbers_of(values_),
                           [](double value) { return static_cast<float>(value); });
}

void Factor::find_rigid_modes(const Model& model) {
    const std::size_t lanes = model.lanes();
    rigid_.assign(model.is_pinned ? 0 : rigid_modes * lanes, Lanes{});
    if (model.is_pinned) {
        return;
    }
    // There is room after them for a Lanes for each number, until they are found.
    rigid_.resize((rigid_modes + lane_count) * lanes);
    const std::span<Lanes> columns = std::span(rigid_).subspan(rigid_modes * lanes);
    for (std::size_t node = 0; node < model.node_count(); ++node) {
        const auto mass = static_cast<float>(model.volumes[node]);
        const Vec3f lever = model.moments[node].as<float>();
        columns[3 * node] = Lanes{mass, 0, 0, 0, lever.z, -lever.y};
        columns[3 * node + 1] = Lanes{0, mass, 0, -lever.z, 0, lever.x};
        columns[3 * node + 2] = Lanes{0, 0, mass, lever.y, -lever.x, 0};
    }
    solve_columns(columns);
    for (std::size_t mode = 0; mode < rigid_modes; ++mode) {
        Lanes* own = &rigid_[mode * lanes];
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            own[index / lane_count][index % lane_count] = columns[index][mode];
        }
        for (std::size_t earlier = 0; earlier < mode; ++earlier) {
            take_away(own, &rigid_[earlier * lanes], dot_of(own, &rigid_[earlier * lanes], lanes),
                      lanes);
        }
        const float size = std::sqrt(dot_of(own, own, lanes)) + 1e-30F;
        std::for_each(own, own + lanes, [size](Lanes& part) { part /= size; });
    }
    rigid_.resize(rigid_modes * lanes);
}

void Factor::make(const Model& model, const Stiffening& stiffening, Vector<double>& scratch) {
    lay_out(model);
    scratch.assign(lane_count * values_.size() + rows_.size(), 0);
    assemble(model, stiffening, scratch);
    decompose(model, scratch);
    find_rigid_modes(model);
}

void Factor::leave_out_rigid(Packed plain) const {
    for (std::size_t start = 0; start < rigid_.size(); start += plain.size()) {
        take_away(plain.data(), &rigid_[start], dot_of(plain.data(), &rigid_[start], plain.size()),
                  plain.size());
    }
}

void Factor::soften(Packed impulses) const {
    float* numbers = numbers_of(impulses);
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        numbers[index] =
            (numbers[index] - dot_of(&values_[row.start], &impulses[row.first], row.length)) *
            row.inverse;
    }
    leave_out_rigid(impulses);
}

void Factor::solve_columns(std::span<Lanes> columns) const {
    std::size_t zeros = 0;
    while (zeros < rows_.size() && true_lanes(columns[zeros] != Lanes{}) == 0) {
        ++zeros;
    }
    for (std::size_t index = zeros; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        const float* line =
            reinterpret_cast<const float*>(&values_[row.start]) - lane_count * row.first;
        std::array<Lanes, 4> sums{};
        for (std::size_t at = std::max(lane_count * row.first, zeros / 4 * 4); at < index;
             at += 4) {
            for (std::size_t part = 0; part < 4; ++part) {
                sums[part] += columns[at + part] * line[at + part];
            }
        }
        columns[index] =
            (columns[index] - ((sums[0] + sums[1]) + (sums[2] + sums[3]))) * row.inverse;
    }
}

void Factor::soften_columns(std::span<Lanes> columns) const {
    solve_columns(columns);
    if (rigid_.empty()) {
        return;
    }
    const auto* modes = reinterpret_cast<const float*>(rigid_.data());
    std::array<Lanes, rigid_modes> shares{};
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        for (std::size_t mode = 0; mode < rigid_modes; ++mode) {
            shares[mode] += columns[index] * modes[mode * columns.size() + index];
        }
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        for (std::size_t mode = 0; mode < rigid_modes; ++mode) {
            columns[index] -= shares[mode] * modes[mode * columns.size() + index];
        }
    }
}

void Factor::to_plain(std::span<const Vec3> speeds, Packed plain) const {
    std::ranges::fill(plain, Lanes{});
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        const auto speed = static_cast<float>(speeds[index / 3][static_cast<int>(index % 3)]);
        if (row.inverse != 0 && speed != 0) {
            take_away(&plain[row.first], &values_[row.start], -speed, row.length);
            numbers_of(plain)[index] += speed / row.inverse;
        }
    }
    leave_out_rigid(plain);
}

void Factor::from_plain(Packed plain, double scale, std::span<Vec3> speeds) const {
    for (std::size_t index = rows_.size(); index-- > 0;) {
        const Row& row = rows_[index];
        const float speed = numbers_of(plain)[index] * row.inverse;
        take_away(&plain[row.first], &values_[row.start], speed, row.length);
        speeds[index / 3][static_cast<int>(index % 3)] = speed * scale;
    }
}

} // namespace scoria
