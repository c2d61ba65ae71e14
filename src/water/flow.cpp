#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr double stride = 0.6; // Cells that liquid may go along an axis in a substep.
constexpr double most_substeps = 8;
constexpr float least_drag = 0.05F, sea_drag = 0.25F, sponge_drag = 5, fading_drag = 3; // A second.

// An open face beside a shut one, with room before that, is the edge of a hole or of a corner.
void find_brinks(Work& work) {
    work.brinks = {};
    work.has_brinks =
        std::ranges::any_of(work.near,
                            [](const Work* other) { return !other->brick->is(Brick::plain); }) ||
        !work.brick->is(Brick::plain);
    for (int axis = 0; axis < 3 && work.has_brinks; ++axis) {
        // As `spare` marks them: 1 if there is room on the low side, and 2 on the high.
        const Around<Field> baffles = around(work, &Work::spare, axis);
        for (int row = 0; row < row_count; ++row) {
            const Lanes open = work.open[axis].row(row);
            IntLanes sides = truncated(baffles.here(row));
            for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
                sides |= truncated(baffles.low(other, row)) | truncated(baffles.high(other, row));
            }
            work.brinks[2 * axis].add_row(row, (open > 0) & ((sides & 1) != 0));
            work.brinks[2 * axis + 1].add_row(row, (open > 0) & ((sides & 2) != 0));
        }
    }
}

[[gnu::flatten]] void open_faces(Work& work) {
    const Around<Field> room = around(work, &Brick::room);
    work.passages = {};
    each_axis([&](int axis) {
        for (int row = 0; row < row_count; ++row) {
            const Lanes low = room.low(axis, row);
            const Lanes aperture = work.brick->aperture[axis].row(row);
            const Lanes open = where((low > 0) & (room.here(row) > 0), aperture);
            work.open[axis].put(row, open);
            work.passages[axis].add_row(row, open > 0);
            work.brick->velocity[axis].put(row,
                                           where(open > 0, work.brick->velocity[axis].row(row)));
            work.spare[axis].put(row, where(aperture < 0.4F * low, all(1)) +
                                          where(aperture < 0.4F * room.here(row), all(2)));
        }
    });
}

void find_fills(Work& work) {
    CellSet wet{};
    for (int row = 0; row < row_count; ++row) {
        work.fill.put(row, fill_of(*work.brick, row));
        wet.add_row(row, work.brick->mass.row(row) > 0);
    }
    work.wet = wet;
}

} // namespace

Flow::Flow(Memory& memory)
    : arena_(memory), patch_arena_(memory), poisson_(memory), spots_(&memory), found_(&memory),
      queue_(&memory), pockets_(&memory) {}

void Flow::cast(Water& water, std::span<Brick* const> bricks) {
    arena_.reset();
    const auto takes_part = [](const Brick* brick) { return !brick->is(Brick::solid); };
    works_ = arena_.take<Work>(static_cast<std::size_t>(std::ranges::count_if(bricks, takes_part)));
    nothing_ = arena_.take<Work>(1).data();
    *nothing_ = {};
    *(nothing_->brick = &no_brick_) = {};
    nothing_->brick->span.fill(1);
    nothing_->brick->mark(Brick::plain);
    nothing_->near.items.fill(nothing_);
    nothing_->node.near.items.fill(&nothing_->node);

    const std::span<FineNode*> nodes = arena_.take<FineNode*>(works_.size());
    const std::span<Place> places = arena_.take<Place>(works_.size());
    std::size_t count = 0;
    for (Brick* brick : bricks) {
        if (takes_part(brick)) {
            works_[count].brick = brick;
            works_[count].node.place = places[count] = brick->place;
            nodes[count] = &works_[count].node;
            ++count;
        }
    }
    run([&](Work& work) {
        for (int face = 0; face < face_count; ++face) {
            const Place place = work.brick->place + toward(face);
            const auto found = std::ranges::lower_bound(places, place, PlaceOrder());
            work.near[face] = found != places.end() && *found == place
                                  ? &works_[static_cast<std::size_t>(found - places.begin())]
                                  : nothing_;
            work.node.near[face] = &work.near[face]->node;
        }
        find_rims(work, water);
        open_faces(work);
    });
    run(find_brinks);
    if (!nodes.empty()) {
        poisson_.arrange(nodes, nothing_->node, arena_);
    }
}

// Toward the rest of its sea a brick is held at rest, and soaks up the waves that would bounce off.
void Flow::find_rims(Work& work, const Water& water) const {
    const Brick& brick = *work.brick;
    work.rim = {};
    work.drag.fill(least_drag + brick.calming);
    if (brick.sea == 0) {
        return;
    }
    const float usual = brick.calming + sea_drag +
                        (brick.unwanted > 0.1F && !brick.is(Brick::has_own) ? fading_drag : 0);
    brick.of_sea.for_each([&](int cell) { work.drag[cell] = usual; });
    for (int face = 0; face < face_count; ++face) {
        const bool is_missing = work.near[face] == nothing_ && (brick.sea_reach >> face & 1U) != 0;
        if (!is_missing || !land_->tank.overlaps(
                               water.bounds_of(brick.place + toward(face)).grown(-0.01 * cell_))) {
            continue;
        }
        if (const Brick* other = water.find(brick.place + toward(face));
            other != nullptr && other->is(Brick::solid)) {
            continue;
        }
        work.rim |= brick.of_sea.near_face(face, 1);
        brick.of_sea.for_each([&](int cell) {
            const auto along = static_cast<float>(cell_in({}, cell)[face / 2]);
            const float nearness = (face % 2 == 0 ? side - 1 - along : along) / (side - 1);
            work.drag[cell] = std::max(work.drag[cell], sponge_drag * nearness * nearness);
        });
    }
}

FlowOutcome Flow::advance(Water& water, std::span<Brick* const> bricks, const Land& land,
                          const FlowRequest& request) {
    land_ = &land;
    jobs_ = land.jobs;
    request_ = request;
    cell_ = static_cast<float>(water.cell());
    is_mixed_ = water.is_mixed();
    cast(water, bricks);
    if (works_.empty()) {
        return {};
    }
    // Ripples a cell long must be followed too.
    double speed = 0;
    float least_span = works_[0].brick->span[0];
    for (const Work& work : works_) {
        speed = std::max({speed, double{work.brick->speed}, 0.8 * std::sqrt(work.brick->span[0])});
        least_span = std::min(least_span, work.brick->span[0]);
        water.restore(*work.brick, work.rim, land.potential);
    }
    const double capillary = request.tension / cell_;
    has_tension_ = capillary > 0.2 * least_span && capillary > 0.005 * cell_;
    // Errors in curvature would keep a ball quivering. Smoothing it does not help, and this does.
    request_.viscosity =
        std::max(request.viscosity, has_tension_ ? 0.3 * cell_ * std::sqrt(capillary) : 0);
    speed = std::max(speed, has_tension_ ? 2 * std::sqrt(capillary) : 0);
    const double wanted = std::ceil(speed * request.seconds / (stride * cell_));
    FlowOutcome outcome{static_cast<std::uint32_t>(std::clamp(wanted, 1.0, most_substeps))};
    // Past the most substeps, its clock slows.
    seconds_ = static_cast<float>(request.seconds / std::max(wanted, 1.0));

    for (std::uint32_t substep = 0; substep < outcome.substeps; ++substep) {
        run(find_fills);
        if (substep == 0) {
            trap_air(water, land);
        }
        outcome.iterations = accelerate();
        move_mass((request.turn + substep) % 2 == 1);
    }
    for (const Work& work : works_) {
        water.restore(*work.brick, work.rim, land.potential);
    }
    run([&](Work& work) { water.summarise(*work.brick, land.potential); });
    return outcome;
}

} // namespace scoria::water
