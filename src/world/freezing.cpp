// Frozen drops join a body of their material that they rest against, or become a new one. Until
// then they go on as very thick liquid.

#include "core/groups.h"
#include "core/host_memory.h"
#include "core/random.h"
#include "core/tentative.h"
#include "world/forms.h"

namespace scoria {
namespace {

// Fewer frozen drops than this stay grains for as long as they are in their own liquid.
constexpr std::size_t least_floe = 24;

// In spacings, from a drop's centre.
constexpr double joining_gap = 0.9;

// In spacings. Drops that are further apart do not freeze together.
constexpr float longest_bond = 1.45F;

// Slower than this, a drop has time to freeze to what it touches.
double sticking_speed(double spacing) {
    return 0.5 * std::sqrt(9.81 * spacing);
}

Vec3 velocity_at(const Body& body, Vec3 point, double rate) {
    return body.motion.twist(rate).at(point - body.motion.pose().position);
}

/// Remembers its answers: the drops of a floe ask about the same corners of cells again and again.
class KnownSpace {
public:
    KnownSpace(FreeSpace space, std::size_t drops, Arena& arena)
        : space_(space), answers_(arena.take<Answer>(16 * std::min<std::size_t>(drops, 1024), {})) {
    }

    FreeSpace view() const {
        return {[](const void* context, Vec3 point) {
                    const auto& self = *static_cast<const KnownSpace*>(context);
                    const auto key = std::bit_cast<std::uint64_t>(dot(point, {1, 1.7321, 0.6181}));
                    Answer& answer = self.answers_[mix_bits(key) % self.answers_.size()];
                    if (answer.point != point) {
                        answer = {point, self.space_(point)};
                    }
                    return answer.is_free;
                },
                this};
    }

private:
    struct Answer {
        Vec3 point{infinity, 0, 0};
        bool is_free = false;
    };

    FreeSpace space_;
    std::span<Answer> answers_;
};

// A casting that grew drop by drop would squeeze the liquid out from between its arms, and end as a
// sponge. So in a still pool of what shrinks as it sets, a frozen shell waits for the rest, unless
// it cools much sooner, as the crust of a poor conductor does.
class StillPools {
public:
    StillPools(const Drops& drops, Arena& arena)
        : drops_(drops), pools_(arena, drops.size()), unrest_(arena.take<double>(drops.size(), 0)) {
        for (const auto& [a, b, gap_squared, weight] : drops.pairs()) {
            if (drops.material(a) == drops.material(b) &&
                gap_squared < longest_bond * longest_bond) {
                pools_.join(a, b);
            }
        }
        const double still = sticking_speed(drops.spacing());
        for (DropIndex drop = 0; drop < drops.size(); ++drop) {
            unrest_[pools_.root(drop)] += length(drops.velocity(drop)) - still;
        }
    }

    bool keeps_waiting(std::span<const DropIndex> floe, const HeatCurve& curve) const {
        constexpr double soft_above = 0.8; // Of the absolute setting point.
        double celsius = 0;
        for (const DropIndex drop : floe) {
            celsius += curve.temperature(drops_.enthalpy(drop)) / static_cast<double>(floe.size());
        }
        return unrest_[pools_.root(floe.front())] < 0 &&
               celsius - absolute_zero > soft_above * (curve.plateau - absolute_zero);
    }

private:
    const Drops& drops_;
    Groups pools_;
    std::span<double> unrest_; // By root: the sum of its speeds, less those of a still pool.
};

} // namespace

void Forms::freeze() {
    const Drops& drops = flow_.drops();
    Arena& arena = flow_.arena();
    const std::span<DropIndex> room = arena.take<DropIndex>(drops.size());
    const std::span<bool> is_frozen = arena.take<bool>(drops.size());
    std::size_t count = 0;
    for (DropIndex drop = 0; drop < drops.size(); ++drop) {
        const HeatCurve& curve = flow_.curve_of(drop);
        // With no latent heat, what is just at the setting point has not yet passed it.
        is_frozen[drop] = curve.changes && drops.enthalpy(drop) < curve.solid_until;
        room[count] = drop;
        count += is_frozen[drop] ? 1 : 0;
    }
    if (count == 0) {
        return;
    }
    const Groups groups(arena, drops.size());
    const std::span<bool> is_wet = arena.take<bool>(drops.size(), false);
    for (const auto& [a, b, gap_squared, weight] : drops.pairs()) {
        if ((is_frozen[a] || is_frozen[b]) && drops.material(a) == drops.material(b) &&
            gap_squared < longest_bond * longest_bond) {
            if (is_frozen[a] && is_frozen[b]) {
                groups.join(a, b);
            } else {
                is_wet[a] = is_wet[b] = true;
            }
        }
    }
    const std::span<DropIndex> frozen = room.first(count);
    std::ranges::sort(frozen, {},
                      [&](DropIndex drop) { return std::pair(groups.root(drop), drop); });

    std::span<const Wetting*> touches = arena.take<const Wetting*>(flow_.touches().size());
    count = 0;
    for (const Wetting& touch : flow_.touches()) {
        const Solid& solid = flow_.solids()[touch.solid];
        if (is_frozen[touch.drop] && solid.warm && touch.gap < joining_gap * drops.spacing() &&
            solid.body->material == drops.material(touch.drop) &&
            (solid.body->can & can_melt) != 0) {
            touches[count++] = &touch;
        }
    }
    touches = touches.first(count);
    std::ranges::sort(touches, {}, [&](const Wetting* touch) {
        return std::pair(groups.root(touch->drop), touch);
    });

    make_room(removals_, removals_.size() + frozen.size());
    std::optional<StillPools> pools;
    for (std::size_t first = 0, end = 0; first < frozen.size(); first = end) {
        const std::uint32_t root = groups.root(frozen[first]);
        bool whole = true;
        for (; end < frozen.size() && groups.root(frozen[end]) == root; ++end) {
            whole = whole && !is_wet[frozen[end]];
        }
        std::size_t touching = 0;
        while (touching < touches.size() && groups.root(touches[touching]->drop) == root) {
            ++touching;
        }
        const Floe floe{frozen.subspan(first, end - first), touches.first(touching), whole};
        const Material& material = state_.materials[drops.material(root)];
        const bool may_wait =
            !whole && material.density(Phase::solid) > material.density(Phase::liquid) &&
            std::ranges::all_of(floe.touches, [&](const Wetting* touch) {
                const Body* body = state_.bodies.find(flow_.solids()[touch->solid].handle);
                return body == nullptr || body->casting;
            });
        if (may_wait && !pools) {
            pools.emplace(drops, arena);
        }
        if (!may_wait || !pools->keeps_waiting(floe.drops, flow_.curve_of(root))) {
            set(floe);
        }
        touches = touches.subspan(touching);
    }
}

void Forms::set(const Floe& floe) {
    const Drops& drops = flow_.drops();
    Vec3 velocity;
    for (const DropIndex drop : floe.drops) {
        velocity += drops.velocity(drop) / static_cast<double>(floe.drops.size());
    }
    Handle host = choose_host(floe, velocity);
    if (host) {
        gather_obstacles(flow_.drops().bounds_of(floe.drops).grown(3 * drops.spacing()), host);
        deposit(floe, state_.bodies.at(host));
        catch_up(host);
    } else {
        // What is falling or rolling would soon be many bodies that all need watching.
        const bool settled = length(velocity) < sticking_speed(drops.spacing()) ||
                             state_.gravity_at(drops.position(floe.drops.front())) == Vec3{};
        const bool large = floe.drops.size() >= least_floe;
        if (!(large || (floe.whole && settled)) ||
            !may_add_casting(large ? 0 : state_.laws.debris_budget / 4)) {
            return;
        }
        host = cast(floe, velocity);
    }
    const double rate = state_.latest_rate();
    for (const Wetting* touch : floe.touches) {
        const Handle other = flow_.solids()[touch->solid].handle;
        const Body* body = state_.bodies.find(other);
        const Vec3 point = drops.position(touch->drop);
        if (other != host && body != nullptr && body->is_debris() &&
            length(velocity_at(*body, point, rate) -
                   velocity_at(state_.bodies.at(host), point, rate)) <
                sticking_speed(drops.spacing())) {
            const Body& own = state_.bodies.at(host);
            const bool yields = own.is_debris() && own.mass.low < body->mass.low;
            weld(yields ? other : host, yields ? host : other);
            host = yields ? other : host;
        }
    }
}

// One of the host's own bodies if there is one, and else the heaviest.
Handle Forms::choose_host(const Floe& floe, Vec3 velocity) const {
    const Drops& drops = flow_.drops();
    Handle best;
    std::pair<bool, Mass> best_claim{};
    for (const Wetting* touch : floe.touches) {
        const Handle handle = flow_.solids()[touch->solid].handle;
        const Body* body = state_.bodies.find(handle);
        // One particle would fill millions of cells that are far finer than it.
        if (body == nullptr || (body->cells && body->cells->size() < drops.spacing() / 32) ||
            length(velocity_at(*body, drops.position(touch->drop), state_.latest_rate()) -
                   velocity) > sticking_speed(drops.spacing())) {
            continue;
        }
        if (const std::pair claim(!body->is_debris(), body->mass.low); claim > best_claim) {
            best = handle;
            best_claim = claim;
        }
    }
    return best;
}

Handle Forms::cast(const Floe& floe, Vec3 velocity) {
    const Drops& drops = flow_.drops();
    const double spacing = drops.spacing();
    const Bounds bounds = drops.bounds_of(floe.drops);
    Memory& memory = world_.memory_;
    Body body(memory);
    ShapeSource seed; // It only stands in: the cells give a casting its form.
    seed.size = {spacing, spacing, spacing};
    body.surface = share(make_shape(seed, memory, world_.simd_), memory);
    body.inert = false;
    body.casting = true;
    body.material = drops.material(floe.drops.front());
    body.cells =
        make_empty_cells(spacing, state_.materials[body.material].density(Phase::solid), memory);

    // The lowest drops lie at the centres of cells, so that a base on a floor is flat; and a few
    // drops fit in one brick.
    const Vec3 corner = bounds.min - Vec3{1.5, 1.5, 1.5} * spacing - body.cells->origin();
    body.motion.release({corner, {}}, {velocity, {}});
    gather_obstacles(bounds.grown(3 * spacing), {});
    const std::size_t removed = removals_.size();
    Tentative keeps_drops([&] { removals_.resize(removed); });
    deposit(floe, body);
    body.cells->refresh();
    body.weigh_cells();
    const Handle handle = world_.add_made_body(std::move(body));
    keeps_drops.keep();
    castings_ = castings_.value_or(0) + 1;
    changing_.push_back(handle);
    raise(EventType::freeze, handle, {}, floe.drops.size());
    return handle;
}

void Forms::deposit(const Floe& floe, Body& body) {
    const Drops& drops = flow_.drops();
    const KnownSpace known(free_space(body), floe.drops.size(), flow_.arena());
    const FreeSpace is_free = known.view();
    for (const DropIndex drop : floe.drops) {
        body.cells->deposit(body.motion.pose().to_local(drops.position(drop)), drops.mass(drop),
                            drops.enthalpy(drop), is_free);
        removals_.push_back(drops.source(drop));
    }
}

void Forms::weld(Handle host, Handle other) {
    Body& body = state_.bodies.at(host);
    Body& part = state_.bodies.at(other);
    const Pose& frame = body.motion.pose();
    const Pose& pose = part.motion.pose();
    raise(EventType::gone, other, host);
    gather_obstacles(part.region().bounds().grown(2 * body.cells->size()), host, other);
    body.cells->absorb(*part.cells,
                       {frame.to_local(pose.position), frame.rotation.inverse() * pose.rotation},
                       free_space(body));
    body.melt += part.melt;

    const double share = part.mass.kilograms() / (part.mass.kilograms() + body.mass.kilograms());
    const Twist own = body.twist_at_center(state_.latest_rate());
    const Twist its = part.twist_at_center(state_.latest_rate());
    world_.erase_body(other);
    castings_.reset();
    catch_up(host);
    if (Body& whole = state_.bodies.at(host); whole.motion.dynamic()) {
        whole.release(whole.motion.pose(), {own.velocity + (its.velocity - own.velocity) * share,
                                            own.spin + (its.spin - own.spin) * share});
        world_.wake_body(host);
    }
}

} // namespace scoria
