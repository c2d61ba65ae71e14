// Detail in time: a patch of awake bricks that no viewer is near waits, and then makes up several
// steps in one stride.

#include "core/groups.h"
#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr int longest_stride = 4; // Steps.
constexpr double furthest = 1.8;  // Cells in a stride, as bricks are kept ready for two.
constexpr double stiffest = 5;    // Viscosity over a stride, past which its solve falls short.

int stride_for(const Brick& brick, const FlowRequest& request, double cell) {
    if (brick.is_far == 0 || brick.is_hurried != 0) {
        return 1;
    }
    const double speed = std::max({double{brick.speed}, std::sqrt(double{brick.span[0]}),
                                   2 * std::sqrt(request.tension / cell)});
    const double seconds =
        std::min(furthest * cell / speed, stiffest * cell * cell / (request.viscosity + 1e-30));
    return static_cast<int>(std::clamp<double>(seconds / request.seconds, 1, longest_stride));
}

void join_touching(std::span<Brick* const> bricks, const Groups& patches) {
    for (std::uint32_t index = 0; index < bricks.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            const Place place = bricks[index]->place + toward(2 * axis);
            const auto other = std::ranges::lower_bound(bricks, place, PlaceOrder(), &Brick::place);
            if (other != bricks.end() && (*other)->place == place) {
                patches.join(index, static_cast<std::uint32_t>(other - bricks.begin()));
            }
        }
    }
}

} // namespace

// Leaves in each brick's `waited` the steps that its patch is behind, and lists whether it is due.
std::span<const bool> Flow::find_due(std::span<Brick* const> bricks, const FlowRequest& request,
                                     double cell) {
    patch_arena_.reset();
    const Groups patches(patch_arena_, bricks.size());
    if (std::ranges::any_of(
            bricks, [](const Brick* brick) { return brick->is_far != 0 || brick->waited != 0; })) {
        join_touching(bricks, patches);
    }
    const std::span<int> strides = patch_arena_.take<int>(bricks.size(), longest_stride);
    const std::span<int> behind = patch_arena_.take<int>(bricks.size(), 1);
    for (std::uint32_t index = 0; index < bricks.size(); ++index) {
        const std::uint32_t root = patches.root(index);
        strides[root] = std::min(strides[root], stride_for(*bricks[index], request, cell));
        behind[root] = std::clamp(bricks[index]->waited + 1, behind[root], longest_stride);
    }
    const std::span<bool> due = patch_arena_.take<bool>(bricks.size());
    for (std::uint32_t index = 0; index < bricks.size(); ++index) {
        const std::uint32_t root = patches.root(index);
        bricks[index]->waited = static_cast<std::uint8_t>(behind[root]);
        due[index] = behind[root] >= strides[root];
    }
    return due;
}

FlowOutcome Flow::step(Water& water, const Land& land, const FlowRequest& request) {
    const std::span<Brick* const> awake = water.awake();
    const std::span<const bool> due = find_due(awake, request, water.cell());
    const std::span<Brick*> batch = patch_arena_.take<Brick*>(awake.size());
    FlowOutcome most;
    for (unsigned steps = 1; steps <= longest_stride; ++steps) {
        std::size_t count = 0;
        for (std::size_t index = 0; index < awake.size(); ++index) {
            if (Brick* brick = awake[index]; due[index] && brick->waited == steps) {
                brick->waited = brick->is_hurried = 0;
                batch[count++] = brick;
            }
        }
        if (count > 0) {
            const FlowOutcome outcome = advance(water, batch.first(count), land,
                                                {request.seconds * steps, request.viscosity,
                                                 request.tension, request.turn / steps});
            most = {std::max(most.substeps, outcome.substeps),
                    std::max(most.iterations, outcome.iterations)};
        }
    }
    return most;
}

} // namespace scoria::water
