#pragma once

// Solves for pressure on sparse bricks: conjugate gradients, with one cycle of aggregation
// multigrid as the preconditioner. Sums go brick by brick and then in order, so threads change no
// bit.

#include "core/arena.h"
#include "core/jobs.h"
#include "water/cell_sets.h"

namespace scoria::water {

/// A brick of unknowns, at any level. A cell that is no unknown has no links and no diagonal.
struct Node {
    Fields link;    // To the unknown below, by axis.
    Field diagonal; // Its links, and what ties it to known values.
    Field damping;  // Of Jacobi's method: a share of one over that.
    Field right, guess, smoothed;

    Few<Node*, face_count> near;
    Node* parent;
    Place place;
    std::uint64_t rows; // Those with unknowns.
    double sum;
    float largest;
};

/// At the finest level.
struct FineNode : Node {
    Field solution, direction;
    float tolerance; // Of what is left of its right side.
};

class Poisson {
public:
    explicit Poisson(Memory& memory) : levels_(&memory) {}

    /// @param nodes  In order of place, each with its place and its neighbours.
    /// @param nothing  All zero; the neighbour of what has none.
    void arrange(std::span<FineNode* const> nodes, FineNode& nothing, Arena& arena);

    /// Call it for each, once it has its links, its diagonal, its right side and its tolerance.
    static void prepare(FineNode& node);

    /// Returns the number of iterations.
    std::uint32_t solve(Jobs& jobs);

private:
    void coarsen(Jobs& jobs);
    double precondition(Jobs& jobs);

    template <class Work>
    void for_each(std::size_t level, Jobs& jobs, const Work& work);

    Vector<std::span<Node*>> levels_;
};

} // namespace scoria::water
