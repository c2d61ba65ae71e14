#include "sandbox/history.h"

#include <scoria/scoria.hpp>

namespace scoria::sandbox {
namespace {

// A drag replays fewer steps than this for each picture.
constexpr std::size_t moments_a_snapshot = 15;

// What a copy of the scene is taken to hold. Its meshes are shared.
constexpr std::size_t bytes_of_a_scene = std::size_t{256} << 10;

std::span<const std::byte> take_inputs(scoria_world world) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    cpp::check(scoria_inputs_take(world, &bytes, &size));
    return {static_cast<const std::byte*>(bytes), size};
}

} // namespace

History::History(scene::Simulation& simulation, const Tweaks& tweaks, Limits limits)
    : limits_(limits) {
    take_inputs(simulation.world());
    add(simulation, tweaks, {});
    cpp::check(scoria_inputs_record(simulation.world(), true));
}

void History::record(scene::Simulation& simulation, const Tweaks& tweaks) {
    const std::span<const std::byte> inputs = take_inputs(simulation.world());
    // A change of the view alone alters the scene and not the world.
    if (inputs.empty() && simulation.place().script == moments_[shown_].place.script) {
        return;
    }
    drop_future(simulation.world());
    add(simulation, tweaks, inputs);
}

void History::add(scene::Simulation& simulation, const Tweaks& tweaks,
                  std::span<const std::byte> inputs) {
    Moment moment{.inputs = {inputs.begin(), inputs.end()},
                  .place = simulation.place(),
                  .bytes = sizeof(Moment) + inputs.size()};
    if (!moments_.empty() && moments_.back().place.script == moment.place.script) {
        moment.tweaks = moments_.back().tweaks;
    } else {
        moment.tweaks = std::make_shared<const Tweaks>(tweaks);
        moment.bytes += bytes_of_a_scene;
    }
    if (moments_.empty() || moments_.size() - snapshot_before(last()) >= moments_a_snapshot) {
        const std::uint64_t before = simulation.stats().bytes;
        cpp::check(scoria_snapshot_take(simulation.world(), &moment.snapshot));
        moment.bytes += std::max(simulation.stats().bytes, before) - before;
    }
    bytes_ += moment.bytes;
    moments_.push_back(std::move(moment));
    shown_ = last();
}

const History::Tweaks& History::go_to(scene::Simulation& simulation, std::size_t index) {
    const scoria_world world = simulation.world();
    std::size_t reached = snapshot_before(index);
    if (reached <= shown_ && shown_ <= index) {
        reached = shown_;
    } else {
        cpp::check(scoria_snapshot_restore(world, moments_[reached].snapshot));
    }
    while (reached < index) {
        const std::vector<std::byte>& inputs = moments_[++reached].inputs;
        cpp::check(scoria_inputs_replay(world, inputs.data(), inputs.size()));
    }
    take_inputs(world); // A replay is logged like any other calls.
    simulation.return_to(moments_[index].place);
    shown_ = index;
    return *moments_[index].tweaks;
}

std::size_t History::snapshot_before(std::size_t index) const {
    while (moments_[index].snapshot.id == 0) {
        --index;
    }
    return index;
}

void History::release(scoria_world world, const Moment& moment) {
    if (moment.snapshot.id != 0) {
        cpp::check(scoria_snapshot_destroy(world, moment.snapshot));
    }
    bytes_ -= moment.bytes;
}

void History::drop_future(scoria_world world) {
    for (; is_in_the_past(); moments_.pop_back()) {
        release(world, moments_.back());
    }
}

// A snapshot goes together with the moments that build on it.
void History::drop_oldest(scoria_world world) {
    while ((bytes_ > limits_.bytes || moments_.size() > limits_.moments) &&
           snapshot_before(last()) > moments_a_snapshot) {
        do {
            release(world, moments_.front());
            moments_.pop_front();
            --shown_;
        } while (moments_.front().snapshot.id == 0);
    }
}

void History::end(scoria_world world) {
    cpp::check(scoria_inputs_record(world, false));
    for (; !moments_.empty(); moments_.pop_back()) {
        release(world, moments_.back());
    }
}

} // namespace scoria::sandbox
