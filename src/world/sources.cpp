#include "world/sources.h"

#include "core/host_memory.h"
#include "core/random.h"
#include "core/trigonometry.h"

#include <tuple>

namespace scoria {
namespace {

// The same from step to step, so that room for it is made once.
std::uint32_t most_births(const State& state, const Nozzle& nozzle) {
    return static_cast<std::uint32_t>(
        std::min<double>(nozzle.rate / state.laws.rate + 2, state.particle_budget()));
}

} // namespace

std::span<const Birth> Sources::emit(State& state, const Setting& setting, std::uint32_t room,
                                     double rate) {
    take_orders(state, setting, rate);
    share_room(state, room);
    due_.clear();
    for (const Order& order : orders_) {
        fulfil(order, state, rate);
    }
    sort_by_time();
    return births_;
}

void Sources::take_orders(State& state, const Setting& setting, double rate) {
    const double now = state.now().seconds();
    const double duration = 1 / rate;
    std::size_t most = 0;
    orders_.clear();
    state.emitters.for_each([&](Handle handle, Emitter& emitter) {
        const EmitterSettings& settings = emitter.settings;
        const double begin = std::max(settings.start - now, 0.0);
        const double end = std::min(settings.stop - now, duration);
        if (settings.flow == 0 || settings.on_grid || end <= begin ||
            (settings.on && !state.bodies.holds(settings.on))) {
            return;
        }
        const Proxy frame = settings.on ? setting.proxy(settings.on) : Proxy{};
        const Vec3 down =
            normalized(state.gravity_at(frame.pose.to_world(settings.position)), {0, -1, 0});
        const Nozzle nozzle =
            settings.nozzle(state.laws, frame.pose.rotation.inverse().rotate(down));
        const double owed = emitter.carry + nozzle.rate * (end - begin);
        emitter.stream.open(nozzle, state.laws.particle_spacing, now, most_births(state, nozzle),
                            sites_);
        most += most_births(state, nozzle);
        orders_.push_back({.emitter = handle,
                           .nozzle = nozzle,
                           .frame = frame,
                           .first = begin + (1 - emitter.carry) / nozzle.rate,
                           .carry = owed - std::floor(owed),
                           .wanted = static_cast<std::uint64_t>(owed)});
    });
    most = std::min<std::size_t>(most, state.particle_budget());
    make_room(due_, most);
    make_room(births_, most);
}

// Shares are rounded from a random start, so that on average each emitter gets its exact share
// however little room there is (systematic sampling; Madow 1949).
void Sources::share_room(State& state, std::uint32_t room) {
    const auto claim = [](const Order& order) {
        return std::min<std::uint64_t>(order.wanted, max_particles + 1);
    };
    std::uint64_t total = 0;
    for (const Order& order : orders_) {
        total += claim(order);
    }
    if (room == 0 && !orders_.empty()) {
        state.log.keep_biting(Budget::particles, state.now());
    }
    if (total == 0) {
        return;
    }
    std::uint64_t rest = random_bits(state.laws.seed, state.steps) % total;
    for (Order& order : orders_) {
        rest += claim(order) * std::min<std::uint64_t>(room, total);
        order.granted = static_cast<std::uint32_t>(rest / total);
        rest %= total;
        if (order.granted < order.wanted) {
            state.log.bite({.type = EventType::budget,
                            .budget = Budget::particles,
                            .subject = order.emitter,
                            .user_data = state.emitters.label(order.emitter).user_data,
                            .count = state.particle_budget(),
                            .position = order.frame.pose.to_world(order.nozzle.position)},
                           state.now());
        }
    }
}

void Sources::fulfil(const Order& order, State& state, double rate) {
    Emitter& emitter = state.emitters[order.emitter.index()];
    emitter.carry = order.carry;
    if (order.granted == 0) {
        return;
    }
    const Laws& laws = state.laws;
    const Substance substance = emitter.settings.liquid.substance(state.materials, laws);
    const Twist twist = Twist::between(order.frame.pose, order.frame.end, rate);
    const std::uint64_t seed = random_bits(laws.seed, order.emitter.id);
    // Held back, it thins out evenly over the step.
    const double stride = static_cast<double>(order.wanted) / order.granted;
    for (std::uint32_t index = 0; index < order.granted; ++index) {
        const double time = std::min(order.first + index * stride / order.nozzle.rate, 1 / rate);
        const Vec3 local = emitter.stream.next_position(state.now().seconds() + time, seed, sites_);
        const Pose frame = interpolate(order.frame.pose, order.frame.end, time * rate);
        const Vec3 offset = frame.rotation.rotate(local);
        const Vec3 velocity = frame.rotation.rotate(order.nozzle.velocity) + twist.at(offset);
        due_.push_back({{time, frame.position + offset, velocity, substance}, due_.size()});
    }
}

void Sources::sort_by_time() {
    if (orders_.size() > 1) {
        std::ranges::sort(due_, {},
                          [](const Due& due) { return std::tuple(due.birth.time, due.rank); });
    }
    births_.clear();
    for (const Due& due : due_) {
        births_.push_back(due.birth);
    }
}

} // namespace scoria
