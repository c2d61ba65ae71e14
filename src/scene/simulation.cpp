#include "scene/simulation.h"

#include "scene/error.h"
#include "scene/tables.h"
#include "scene/text.h"
#include "scene/world_builder.h"

#include <chrono>

namespace scoria::scene {
namespace {

scoria_host_def host_def(const Host& host) {
    scoria_host_def def;
    scoria_host_def_init(&def);
    def.threads = host.threads;
    def.simd = host.simd.empty() ? nullptr : host.simd.c_str();
    return def;
}

void move_body(scoria_world world, const ActionSpec& action) {
    const std::optional<Pose> pose = frame_of(world, action.body);
    const std::optional<Pose> frame = frame_of(world, action.on);
    if (pose && frame) {
        check(scoria_body_teleport(world, {find_id(world, SCORIA_KIND_BODY, action.body)},
                                   frame->to_world(action.position), pose->rotation),
              action.where);
    }
}

std::string describe_budget(scoria_world world, const scoria_event& event) {
    switch (event.budget) {
    case SCORIA_BUDGET_PARTICLES:
        return concat("emitter ", in_quotes(name_of(world, event.subject)),
                      " paused: the world holds its limit of ", event.count,
                      " particles; raise particles.budget");
    case SCORIA_BUDGET_SUBSTEPS:
        return concat("the liquid wants more substeps than its ", event.count, " and will ",
                      "compress; raise world.rate, particles.substeps or particles.spacing");
    case SCORIA_BUDGET_SPEED:
        return concat(event.count, " particles were slowed to the speed limit; raise world.rate ",
                      "or particles.spacing");
    case SCORIA_BUDGET_NONE:
        break;
    }
    return "a budget is full";
}

} // namespace

Simulation::Simulation(Scene scene, const Host& host)
    : scene_(std::move(scene)), cues_(plan_timeline(scene_)), warnings_(specs().warnings) {
    // User data is saved but not hashed: a save names its scene, and is still the engine's own.
    scoria_world_def def = specs().world;
    def.user_data = scene_.fingerprint();
    const scoria_host_def engine_host = host_def(host);
    check(scoria_world_create(&def, &engine_host, world_.out()), specs().world_where);

    put_materials(world_, specs());
    for (const GravitySpec& gravity : specs().gravities) {
        put_gravity(world_, gravity);
    }
    for (const BodySpec& body : specs().bodies) {
        if (specs().step_at(body.start) == 0) {
            create_body(world_, body);
            put_riders(world_, specs(), body.name);
        }
    }
    put_riders(world_, specs(), "");
    rehearse();

    for (const LiquidSpec& liquid : specs().liquids) {
        fill_counts_.push_back(fill_liquid(world_, liquid));
        if (fill_counts_.back() == 0) {
            warnings_.push_back(
                concat(liquid.where, ": it made no particles; its space is taken, ",
                       "below the floor, outside the walls, or thinner than ",
                       "particles.spacing. The hollow of an open mesh counts as taken, ",
                       "unless its body has a thickness"));
        }
    }
}

Simulation::Simulation(Scene scene, const Host& host, std::string_view save,
                       const std::string& save_name)
    : scene_(std::move(scene)), cues_(plan_timeline(scene_)), warnings_(specs().warnings) {
    const scoria_host_def engine_host = host_def(host);
    check(scoria_world_load(save.data(), save.size(), &engine_host, world_.out()), save_name);
    std::uint64_t fingerprint = 0;
    check(scoria_get_user_data(world_, 0, &fingerprint));
    if (fingerprint != scene_.fingerprint()) {
        throw InputError(concat(save_name, ": it was saved from another scene than ", scene_.name(),
                                "; resume with the same scene, models and --set values (only the ",
                                "duration and the view may differ)"));
    }
    steps_ = stats().steps;

    // The world has had these cues. The scene needs their settings, for later ones to build on.
    for (; next_cue_ < cues_.size() && cues_[next_cue_].step < steps_; ++next_cue_) {
        if (!cues_[next_cue_].setting.key.empty()) {
            scene_.change(cues_[next_cue_].setting);
        }
    }
}

// Runs all cues while the world is still dry and rolls it back, so that the engine's own checks
// speak before the run and not an hour into it.
void Simulation::rehearse() {
    if (cues_.empty()) {
        return;
    }
    Scene before = scene_;
    scoria_snapshot snapshot{};
    check(scoria_snapshot_take(world_, &snapshot));
    for (const Cue& cue : cues_) {
        perform(cue);
    }
    check(scoria_snapshot_restore(world_, snapshot));
    check(scoria_snapshot_destroy(world_, snapshot));
    scene_ = std::move(before);
}

void Simulation::perform(const Cue& cue) {
    if (cue.kind == Cue::Kind::add_body) {
        const BodySpec& body = specs().bodies[cue.index];
        create_body(world_, body);
        put_riders(world_, specs(), body.name);
        return;
    }
    const ActionSpec& action = specs().actions[cue.index];
    switch (action.kind) {
    case ActionSpec::Kind::set:
        set(cue.setting);
        break;
    case ActionSpec::Kind::force:
        if (cue.kind == Cue::Kind::begin_action) {
            put_force(world_, action);
        } else if (const std::uint64_t id = find_id(world_, SCORIA_KIND_FORCE, action.name)) {
            check(scoria_force_destroy(world_, {id}));
        }
        break;
    case ActionSpec::Kind::move:
        move_body(world_, action);
        break;
    case ActionSpec::Kind::remove:
        check(scoria_body_destroy(world_, {find_id(world_, SCORIA_KIND_BODY, action.body)}));
        break;
    }
}

void Simulation::set(const Setting& setting) {
    const Scene::Change change = scene_.change(setting);
    try {
        change.kind->update(world_, specs(), change.index);
    } catch (const InputError& error) {
        scene_.change(change.undo);
        throw InputError(concat(setting.where(), ": refused for ", error.what()));
    }
}

double Simulation::step() {
    for (; next_cue_ < cues_.size() && cues_[next_cue_].step <= steps_; ++next_cue_) {
        perform(cues_[next_cue_]);
    }
    const auto start = std::chrono::steady_clock::now();
    const scoria_status status = scoria_world_step(world_);
    const std::chrono::duration<double, std::milli> taken =
        std::chrono::steady_clock::now() - start;
    check(status);
    ++steps_;
    note_budgets();
    return taken.count();
}

void Simulation::note_budgets() {
    for (const scoria_event& event : events()) {
        if (event.type == SCORIA_EVENT_BUDGET &&
            budgets_met_.insert({event.budget, event.subject}).second) {
            warnings_.push_back(concat("step ", steps_, ": ", describe_budget(world_, event)));
        }
    }
}

scoria_stats Simulation::stats() const {
    SCORIA_SIZED(scoria_stats, result);
    check(scoria_world_stats(world_, &result));
    return result;
}

std::uint64_t Simulation::hash() const {
    std::uint64_t result = 0;
    check(scoria_world_hash(world_, &result));
    return result;
}

std::span<const scoria_event> Simulation::events() const {
    const scoria_event* first = nullptr;
    std::uint32_t count = 0;
    check(scoria_world_events(world_, &first, &count));
    return {first, count};
}

} // namespace scoria::scene
