#include "world/breaking.h"

#include "body/cell_recast.h"
#include "fire/remains.h"
#include "geometry/built_shape.h"
#include "geometry/fragment.h"
#include "solid/patterns.h"
#include "world/fires.h"

namespace scoria {
namespace {

constexpr std::size_t fewest_in_a_shower = 24;
constexpr double even_within = 5; // K; pieces of a body that is no less even need no cells.

bool is_most(const Body& piece, const Body& whole) {
    return 2 * piece.mass.low > whole.mass.low + whole.mass.low / 2;
}

// The rigid pose that is most like a bend. That says nothing sound about the middle of a hollow
// piece, which goes by its corners.
Pose straightened(const Body& piece, const Warp& warp) {
    const Vec3 center = piece.center();
    if (piece.surface.shape->contains(center)) {
        const Warp::Spot spot = warp.at(center);
        const Quat turn = rotation_in(spot.gradient);
        return {spot.position - turn.rotate(center), turn};
    }
    Vec3 rest;
    Vec3 bent;
    Mat3 products{};
    double count = 0;
    for (const Block& block : blocks_of(*piece.surface.shape)) {
        for (const Block::Face& face : block.faces) {
            const Vec3 corner = block.corners[face.first];
            const Vec3 position = warp.at(corner).position;
            rest += corner;
            bent += position;
            products = products + Mat3::outer(position, corner);
            ++count;
        }
    }
    const Quat turn = rotation_in(products - Mat3::outer(bent, rest / count));
    return {(bent - turn.rotate(rest)) / count, turn};
}

bool overlaps(const Blocks& blocks, const Bounds& box, Memory& memory) {
    const Block other = Block::box(box, memory);
    return std::ranges::any_of(blocks, [&](const Block& block) { return block.touches(other, 0); });
}

} // namespace

Breaking::Breaking(World& world, const Rupture& rupture)
    : world_(world), state_(world.state_), rupture_(rupture),
      whole_(state_.bodies.at(rupture.body)),
      seed_(random_bits(random_bits(state_.laws.seed, rupture.body.id), whole_.surface.digest)),
      pieces_(&world.memory_), poses_(&world.memory_), failed_pins_(&world.memory_) {}

// A bullet makes a hole that is smaller than any piece, and so must not be stopped by one.
bool Breaking::is_pierced(const Temper& temper) const {
    return state_.bodies.holds(rupture_.projectile) && temper.build.is_plate() &&
           rupture_.opening < temper.build.width / 20 &&
           rupture_.opening > temper.build.thickness / 3;
}

void Breaking::make_pieces(std::span<const Blocks> parts, const Temper& temper) {
    Memory& memory = world_.memory_;
    pieces_.reserve(parts.size());
    double volume = 0;
    for (const Blocks& blocks : parts) {
        Body& piece = pieces_.emplace_back(memory);
        piece.surface =
            share(make_fragment(whole_.surface.shape, blocks, memory, world_.simd_), memory);
        volume += piece.surface.shape->solidity().volume;
    }
    const double spare = std::max(temper.pieces - static_cast<double>(parts.size()), 0.0);
    const bool is_shower =
        is_pierced(temper) || (parts.size() >= fewest_in_a_shower &&
                               temper.pattern == Pattern::radial && temper.build.is_plate());
    Mass left = whole_.mass.low;
    for (std::size_t index = pieces_.size(); index-- > 0;) {
        Body& piece = pieces_[index];
        const double part = piece.surface.shape->solidity().volume / volume;
        piece.mass.low =
            index == 0
                ? left
                : std::max<Mass>(static_cast<Mass>(part * static_cast<double>(whole_.mass.low)), 1);
        left -= piece.mass.low;
        piece.take_after(whole_);
        piece.enthalpy = whole_.enthalpy;
        piece.cell_size = whole_.cell_size > 0 ? whole_.cell_size
                                               : usual_cell_size(*whole_.surface.shape,
                                                                 state_.laws.particle_spacing);
        piece.origin = index == 0 || whole_.origin ? whole_.origin : rupture_.body;
        piece.frailty = {temper.pattern, 1 + static_cast<std::uint32_t>(part * spare),
                         state_.now().seconds() + 1e-9, whole_.frailty.vigour, is_shower};
    }
    // What was only bent springs straight, about its middle. A dent stays.
    for (Body& piece : pieces_) {
        const Vec3 center = piece.center();
        const Flesh* flesh = whole_.bent ? &whole_.bent->flesh : nullptr;
        Pose& pose = poses_.emplace_back(whole_.motion.pose());
        if (flesh != nullptr && crumbles_ && &piece == pieces_.data()) {
            piece.take_form(*flesh, memory);
        } else if (flesh != nullptr && flesh->scars.empty()) {
            pose = pose.to_world(straightened(piece, flesh->warp));
            pose.rotation = normalized(pose.rotation);
        } else if (flesh != nullptr) {
            piece.take_form(*flesh, memory);
            piece.bent->flesh.keep_form(whole_.position_of(center) - center);
        }
    }
}

void Breaking::share_heat() {
    const Amount amount = whole_.cells->amount();
    const double mean = amount.heat / amount.mass.kilograms();
    const auto [least, most] = enthalpy_range(*whole_.cells);
    const bool is_even =
        most - least < even_within * state_.materials[whole_.material].specific_heat(Phase::solid);
    double heat = 0;
    for (Body& piece : pieces_) {
        piece.enthalpy = mean;
        if (!is_even) {
            piece.cells = recast(*whole_.cells, piece.shape(), piece.mass, world_.memory_);
        }
        heat += piece.amount().heat;
    }
    for (Body& piece : pieces_) {
        if (piece.cells) {
            add_enthalpy(*piece.cells, (amount.heat - heat) / amount.mass.kilograms());
        }
    }
}

void Breaking::give_fuel(std::span<const FuelRef> fuels) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        Body& piece = pieces_[index];
        piece.fuel = fuels[index];
        piece.fuel->gather_flames(state_.materials[piece.material].combustion.heat);
        piece.mass = {piece.fuel->mass(), 0};
    }
}

Vector<Region> Breaking::find_holders() const {
    Vector<Region> holders(&world_.memory_);
    world_.setting_.for_each_near(
        state_, whole_.motion.dynamic() ? Bounds{} : whole_.region().bounds().grown(moving_gap),
        [&](std::uint32_t slot) {
            if (!state_.bodies[slot].motion.dynamic() && slot != rupture_.body.index()) {
                holders.push_back(state_.bodies[slot].region());
            }
        });
    return holders;
}

bool Breaking::stands() const {
    return is_held(whole_, find_holders());
}

// By the floor, a wall or something immovable, unless it is in the way of what broke it.
bool Breaking::is_held(const Body& piece, std::span<const Region> holders) const {
    constexpr double gap = 2 * resting_gap;
    const Pose& pose = whole_.motion.pose();
    const Vec3 offset = piece.center() - rupture_.hit;
    const Bounds clear = state_.laws.tank().grown(-gap);
    if (!crumbles_ && !whole_.fuel &&
        (length(offset) < 1.5 * rupture_.opening ||
         piece.shape().nearest(rupture_.hit, rupture_.opening).distance < rupture_.opening / 2)) {
        return false;
    }
    return std::ranges::any_of(blocks_of(*piece.surface.shape), [&](const Block& block) {
        return std::ranges::any_of(block.corners, [&](Vec3 corner) {
            const Vec3 point = pose.to_world(corner);
            return !clear.contains(point) ||
                   std::ranges::any_of(holders, [&](const Region& holder) {
                       return holder.contains(point) ||
                              holder.shape->nearest(holder.pose.to_local(point), gap).distance <
                                  gap;
                   });
        });
    });
}

// What has snapped off at a pin, or is in the way of what broke it, is no longer held by the sliver
// of it that lies in the grip.
bool Breaking::is_pinned(const Body& piece) {
    const Handle origin = whole_.origin ? whole_.origin : rupture_.body;
    const Build build = Build::of(whole_);
    const double root = 2 * build.thickness + 0.05 * build.length;
    const bool is_in_the_way =
        rupture_.opening > 0 &&
        piece.shape().nearest(rupture_.hit, rupture_.opening).distance < rupture_.opening;
    bool is_held = false;
    state_.joints.for_each([&](Handle handle, const Joint& joint) {
        if (!joint.is_pin() || joint.broken || joint.ends[0].origin != origin ||
            !overlaps(blocks_of(*piece.surface.shape), joint.grip, world_.memory_)) {
            return;
        }
        const Bounds near = joint.grip.grown(root);
        if (!near.contains(piece.center()) &&
            (is_in_the_way ||
             (near.contains(rupture_.spot.rest) && 4 * piece.mass.low > whole_.mass.low))) {
            failed_pins_.push_back(handle);
        } else {
            is_held = true;
        }
    });
    return is_held;
}

// What was fixed in mid-air stays there for as long as its heaviest piece lasts.
bool Breaking::stays(std::size_t index, std::span<const Region> holders) {
    const Body& piece = pieces_[index];
    if (whole_.motion.dynamic() || !whole_.motion.at_rest(state_.now())) {
        return !crumbles_ && is_pinned(piece);
    }
    const bool floats = crumbles_ ? !whole_.fuel->course.stood : is_most(piece, whole_);
    return (index == 0 && floats) || is_held(piece, holders);
}

void Breaking::set_moving() {
    Memory& memory = world_.memory_;
    const Pose pose = whole_.motion.pose();
    const Vector<Region> holders = find_holders();
    const Twist twist = whole_.twist_at_center(state_.latest_rate());
    const Vec3 middle = pose.to_world(whole_.center());
    Vector<Shard> shards(&memory);
    Vector<std::size_t> loose(&memory);
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        Body& piece = pieces_[index];
        const bool keeps_on = !whole_.motion.dynamic() && !whole_.motion.at_rest(state_.now()) &&
                              index == 0 && (crumbles_ || is_most(piece, whole_));
        if (keeps_on) {
            piece.motion = whole_.motion;
        } else if (stays(index, holders)) {
            piece.motion.drive(pose, {}, state_.now());
        } else {
            const Vec3 center = poses_[index].to_world(piece.center()) - middle;
            shards.push_back({piece.moving_mass(),
                              center,
                              poses_[index].rotation,
                              Principal::of(piece.spread(), piece.moving_mass()),
                              {twist.at(center), twist.spin}});
            loose.push_back(index);
        }
    }
    if (shards.empty()) {
        return;
    }
    // Blocks only approach a curved shape, so their centre is not quite its own.
    Vec3 moment;
    for (const Shard& shard :
         std::span(shards).first(shards.size() == pieces_.size() ? shards.size() : 0)) {
        moment += shard.center * shard.mass;
    }
    const Vec3 error = moment / whole_.moving_mass();
    for (Shard& shard : shards) {
        shard.twist.velocity -= cross(twist.spin, error);
    }
    const double turning = dot(twist.spin, Principal::of(whole_.spread(), whole_.moving_mass())
                                               .momentum(pose.rotation, twist.spin)) /
                           2;
    scatter(shards, pose.to_world(whole_.position_of(rupture_.hit)) - middle,
            pose.rotation.rotate(rupture_.normal), rupture_.scatter, turning + rupture_.scatter,
            seed_);
    for (std::size_t index = 0; index < loose.size(); ++index) {
        Body& piece = pieces_[loose[index]];
        const Pose own{poses_[loose[index]].position - error, poses_[loose[index]].rotation};
        const Twist& moving = shards[index].twist;
        piece.motion.release(own, {moving.at(-own.rotation.rotate(piece.center())), moving.spin});
    }
}

void Breaking::run(const BreakOrder* given) {
    Temper temper = Temper::of(whole_, state_.materials, infinity);
    if (!temper.responds() || whole_.mass.low < Mass{1} << 12U) {
        return;
    }
    const BreakOrder order =
        given != nullptr ? *given : BreakOrder::of(whole_.surface.digest, seed_, temper, rupture_);
    order.apply_to(temper);
    seed_ = order.seed;
    const Vector<Blocks> parts =
        shatter(*whole_.surface.shape, temper, rupture_, seed_, world_.memory_);
    const Handle handle = rupture_.body;
    if (parts.size() < 2) {
        state_.bodies.at(handle).frailty.pieces = 1;
        return;
    }
    make_pieces(parts, temper);
    if (whole_.cells) {
        share_heat();
    }
    if (whole_.fuel) {
        Vector<const Shape*> shapes(&world_.memory_);
        for (const Body& piece : pieces_) {
            shapes.push_back(piece.surface.shape.get());
        }
        give_fuel(share_fuel(*whole_.fuel, shapes));
        for (const Body& piece : pieces_) {
            piece.fuel->source = piece.surface;
        }
    }
    set_moving();

    for (const Handle pin : failed_pins_) {
        if (!std::exchange(state_.joints.at(pin).broken, true)) {
            world_.report_break(pin);
        }
    }
    if (is_pierced(temper)) {
        Frailty& frailty = state_.bodies.at(rupture_.projectile).frailty;
        frailty.broken_at = pieces_[0].frailty.broken_at;
        frailty.is_shard = true;
    }
    const std::size_t earlier = state_.log.events().size();
    put_pieces_in();
    world_.breaks_->add(handle, order, std::span(state_.log.events()).subspan(earlier));
    world_.note_warmth();
}

void Breaking::crumble(std::span<const Blocks> parts, std::span<const FuelRef> fuels) {
    crumbles_ = true;
    make_pieces(parts, {.build = {}, .pattern = whole_.frailty.pattern});
    give_fuel(fuels);
    pieces_[0].frailty = whole_.frailty;
    if (whole_.motion.dynamic() && parts.size() == 1) {
        pieces_[0].motion = whole_.motion;
    } else {
        set_moving();
        for (const Body& piece : std::span(pieces_).subspan(whole_.motion.dynamic() ? 1 : 0)) {
            piece.fuel->course.has_fallen = piece.motion.dynamic();
        }
    }
    put_pieces_in();
}

void Breaking::put_pieces_in() {
    const Handle handle = rupture_.body;
    const Bounds bounds = whole_.region().bounds();
    const std::uint64_t user_data = state_.bodies.label(handle).user_data;
    const double joules_per_kilogram =
        rupture_.spent /
        std::max(whole_.mass.kilograms() - pieces_[0].mass.kilograms(), to_kilograms(1));
    pieces_[0].melt = whole_.melt;
    pieces_[0].footing.told_asleep = whole_.footing.told_asleep && pieces_[0].motion.dynamic();
    state_.bodies.at(handle) = std::move(pieces_[0]);
    world_.note_change(handle);
    world_.wake_dependants(handle, state_.bodies.at(handle).motion.pose());
    world_.disturb(bounds);
    for (Body& piece : std::span(pieces_).subspan(1)) {
        const double energy = joules_per_kilogram * piece.mass.kilograms();
        Event event =
            world_.event_about(world_.add_made_body(std::move(piece), user_data), EventType::broke);
        event.detail.other = handle;
        event.energy = energy;
        state_.log.raise(event);
        if (state_.bodies.at(event.subject).fuel) {
            world_.fires_->enlist(event.subject);
        }
    }
}

} // namespace scoria
