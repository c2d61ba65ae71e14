#include "water/poisson.h"

namespace scoria::water {
namespace {

constexpr float jacobi_share = 0.85F;
constexpr float overshoot = 1.7F; // Aggregation makes coarse levels twice too stiff.
constexpr std::uint32_t most_iterations = 60;
constexpr std::size_t most_levels = 10, fewest_in_parallel = 12;

using Halves = float __attribute__((vector_size(16)));

/// The matrix times one of a node's fields.
class Product {
public:
    template <class Get>
    Product(const Node& node, const Get& get) : node_(node), values_(around(node, get)) {}

    [[gnu::always_inline]] Lanes at(int row) const {
        Lanes sum = node_.diagonal.row(row) * values_.here(row);
        each_axis([&](int axis) {
            Around<Field> links{&node_.link[axis], {}};
            links.near[2 * axis + 1] = &node_.near[2 * axis + 1]->link[axis];
            sum -= links.here(row) * values_.low(axis, row) +
                   links.high(axis, row) * values_.high(axis, row);
        });
        return sum;
    }

private:
    const Node& node_;
    Around<Field> values_;
};

const Field& guess_of(const Node& node) {
    return node.guess;
}

// Where the four cells begin that a row and its three neighbours make in the parent.
int parents_cell(const Node& node, int row) {
    const Place half{node.place.x & 1, node.place.y & 1, node.place.z & 1};
    return index_of(half * 4 + Place{0, (row & 7) / 2, row >> 4});
}

Halves evens(Lanes values) {
    return __builtin_shufflevector(values, values, 0, 2, 4, 6);
}

Halves odds(Lanes values) {
    return __builtin_shufflevector(values, values, 1, 3, 5, 7);
}

Halves half_at(const Field& field, int cell) {
    return load_lanes<Halves>(&field[cell]);
}

void put_half(Field& field, int cell, Halves values) {
    std::memcpy(&field[cell], &values, sizeof values);
}

/// Calls `visit(row)` for the first row of each block of two by two.
template <class Visit>
void for_blocks(const Visit& visit) {
    for (int z = 0; z < side; z += 2) {
        for (int y = 0; y < side; y += 2) {
            visit(y + side * z);
        }
    }
}

Lanes block_sum(const Field& field, int row) {
    return field.row(row) + field.row(row + 1) + field.row(row + side) + field.row(row + side + 1);
}

void restrict_matrix(const Node& node) {
    Node& parent = *node.parent;
    for_blocks([&](int row) {
        const int cell = parents_cell(node, row);
        const Lanes along_x = block_sum(node.link[0], row);
        const Lanes low_y = node.link[1].row(row) + node.link[1].row(row + side);
        const Lanes low_z = node.link[2].row(row) + node.link[2].row(row + 1);
        const Lanes inner = node.link[1].row(row + 1) + node.link[1].row(row + side + 1) +
                            node.link[2].row(row + side) + node.link[2].row(row + side + 1);
        const Lanes all_ties = block_sum(node.diagonal, row);
        const Lanes outer = all_ties - 2 * inner;
        put_half(parent.link[0], cell, evens(along_x));
        put_half(parent.link[1], cell, evens(low_y) + odds(low_y));
        put_half(parent.link[2], cell, evens(low_z) + odds(low_z));
        // What rounding leaves of a sealed block must not pass for a tie.
        put_half(parent.diagonal, cell,
                 greater(evens(outer) + odds(outer) - 2 * odds(along_x),
                         1e-3F * (evens(all_ties) + odds(all_ties))));
    });
}

void find_damping(Node& node) {
    std::uint64_t rows = 0;
    for (int row = 0; row < row_count; ++row) {
        const Lanes diagonal = node.diagonal.row(row);
        node.damping.put(row, where(diagonal > 0, jacobi_share / greater(diagonal, all(1e-12F))));
        rows |= true_lanes(diagonal > 0) != 0 ? std::uint64_t{1} << row : 0;
    }
    node.rows = rows;
}

[[gnu::flatten]] void restrict_residual(const Node& node) {
    const Product product(node, guess_of);
    Field residual{};
    for_rows(node.rows, [&](int row) { residual.put(row, node.right.row(row) - product.at(row)); });
    Node& parent = *node.parent;
    for_blocks([&](int row) {
        const int cell = parents_cell(node, row);
        const Lanes sum = block_sum(residual, row);
        const Halves right = evens(sum) + odds(sum);
        put_half(parent.right, cell, right);
        put_half(parent.guess, cell, right * half_at(parent.damping, cell));
    });
}

void prolong(Node& node) {
    for_rows(node.rows, [&](int row) {
        const Halves coarse = half_at(node.parent->smoothed, parents_cell(node, row)) * overshoot;
        node.guess.put(row,
                       node.guess.row(row) +
                           where(node.diagonal.row(row) > 0,
                                 __builtin_shufflevector(coarse, coarse, 0, 0, 1, 1, 2, 2, 3, 3)));
    });
}

[[gnu::flatten]] void smooth(Node& node) {
    const Product product(node, guess_of);
    Lanes sum{};
    for_rows(node.rows, [&](int row) {
        const Lanes right = node.right.row(row);
        const Lanes value = node.guess.row(row) + node.damping.row(row) * (right - product.at(row));
        node.smoothed.put(row, value);
        sum += value * right;
    });
    node.sum = sum_of(sum);
}

// Takes a step along the direction, whose product waits in `smoothed`.
void descend(FineNode& node, float step) {
    Lanes largest{};
    for_rows(node.rows, [&](int row) {
        const Lanes right = node.right.row(row) - step * node.smoothed.row(row);
        node.solution.put(row, node.solution.row(row) + step * node.direction.row(row));
        node.right.put(row, right);
        node.guess.put(row, right * node.damping.row(row));
        largest = greater(largest, magnitude(right));
    });
    node.largest = greatest_of(largest);
}

Place halved(Place place) {
    return {place.x >> 1, place.y >> 1, place.z >> 1};
}

std::span<Node*> make_parents(std::span<Node* const> nodes, Node& nothing, Arena& arena) {
    const std::span<Place> places = arena.take<Place>(nodes.size());
    std::ranges::transform(nodes, places.begin(),
                           [](const Node* node) { return halved(node->place); });
    std::ranges::sort(places, PlaceOrder());
    const std::span<Place> distinct(places.begin(), std::ranges::unique(places).begin());
    const std::span<Node> made = arena.take<Node>(distinct.size());
    const std::span<Node*> parents = arena.take<Node*>(distinct.size());
    const auto find = [&](Place place) {
        const auto found = std::ranges::lower_bound(distinct, place, PlaceOrder());
        return found != distinct.end() && *found == place
                   ? &made[static_cast<std::size_t>(found - distinct.begin())]
                   : &nothing;
    };
    for (std::size_t index = 0; index < made.size(); ++index) {
        Node& parent = *(parents[index] = &made[index]);
        parent.link = {};
        parent.diagonal = parent.right = {};
        parent.place = distinct[index];
        for (int face = 0; face < face_count; ++face) {
            parent.near[face] = find(parent.place + toward(face));
        }
    }
    for (Node* node : nodes) {
        node->parent = find(halved(node->place));
    }
    return parents;
}

} // namespace

void Poisson::arrange(std::span<FineNode* const> nodes, FineNode& nothing, Arena& arena) {
    levels_.reserve(most_levels);
    levels_.assign(1, arena.take<Node*>(nodes.size()));
    std::ranges::copy(nodes, levels_[0].begin());
    Place least = nodes[0]->place;
    for (const Node* node : nodes) {
        least = min(least, node->place);
    }
    for (Node* node : nodes) {
        node->place -= least;
    }
    // Once bricks no longer merge, two more levels take each down to a few cells.
    for (int spare = 2; spare > 0 && levels_.size() < most_levels;) {
        levels_.push_back(make_parents(levels_.back(), nothing, arena));
        spare -= levels_.back().size() == levels_[levels_.size() - 2].size() ? 1 : 0;
    }
}

template <class Work>
void Poisson::for_each(std::size_t level, Jobs& jobs, const Work& work) {
    const std::span<Node*> nodes = levels_[level];
    jobs.for_each_range(nodes.size(), nodes.size() < fewest_in_parallel ? nodes.size() : 4,
                        [&](std::size_t first, std::size_t end) {
                            for (Node* node : nodes.subspan(first, end - first)) {
                                work(*node);
                            }
                        });
}

void Poisson::prepare(FineNode& node) {
    find_damping(node);
    restrict_matrix(node);
    Lanes largest{};
    for (int row = 0; row < row_count; ++row) {
        node.guess.put(row, node.right.row(row) * node.damping.row(row));
        node.solution.put(row, Lanes{});
        node.direction.put(row, Lanes{});
        largest = greater(largest, magnitude(node.right.row(row)));
    }
    node.largest = greatest_of(largest);
}

void Poisson::coarsen(Jobs& jobs) {
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        for_each(level, jobs, [&](Node& node) {
            find_damping(node);
            node.right = node.guess = node.smoothed = {};
            if (level + 1 < levels_.size()) {
                restrict_matrix(node);
            }
        });
    }
}

double Poisson::precondition(Jobs& jobs) {
    const auto if_used = [](auto work) {
        return [work](Node& node) {
            if (node.rows != 0) {
                work(node);
            }
        };
    };
    for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
        for_each(level, jobs, if_used(restrict_residual));
    }
    for (std::size_t level = levels_.size(); level-- > 0;) {
        if (level + 1 < levels_.size()) {
            for_each(level, jobs, prolong);
        }
        for_each(level, jobs, smooth);
    }
    double sum = 0;
    for (const Node* node : levels_[0]) {
        sum += node->sum;
    }
    return sum;
}

std::uint32_t Poisson::solve(Jobs& jobs) {
    coarsen(jobs);
    double before = infinity;
    for (std::uint32_t iteration = 0; iteration < most_iterations; ++iteration) {
        if (std::ranges::all_of(levels_[0], [](const Node* node) {
                return node->largest < static_cast<const FineNode*>(node)->tolerance;
            })) {
            return iteration;
        }
        const double agreement = precondition(jobs);
        const auto kept = static_cast<float>(agreement / std::exchange(before, agreement));
        for_each(0, jobs, [&](Node& node) {
            auto& fine = static_cast<FineNode&>(node);
            for_rows(node.rows, [&](int row) {
                fine.direction.put(row, node.smoothed.row(row) + kept * fine.direction.row(row));
            });
        });
        for_each(0, jobs, [](Node& node) {
            const Product product(node, [](const Node& own) -> const Field& {
                return static_cast<const FineNode&>(own).direction;
            });
            Lanes sum{};
            for_rows(node.rows, [&](int row) {
                node.smoothed.put(row, product.at(row));
                sum += node.smoothed.row(row) * static_cast<FineNode&>(node).direction.row(row);
            });
            node.sum = sum_of(sum);
        });
        double curvature = 0;
        for (const Node* node : levels_[0]) {
            curvature += node->sum;
        }
        if (!(curvature > 0 && agreement > 0 && agreement < 1e30 * curvature)) {
            return iteration;
        }
        for_each(0, jobs, [step = static_cast<float>(agreement / curvature)](Node& node) {
            descend(static_cast<FineNode&>(node), step);
        });
    }
    return most_iterations;
}

} // namespace scoria::water
