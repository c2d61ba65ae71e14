#include "scene/simulation.h"

#include "scene/body_actions.h"
#include "scene/error.h"
#include "scene/joint_builder.h"
#include "scene/shape_builder.h"
#include "scene/tables.h"
#include "scene/text.h"
#include "scene/world_builder.h"

#include <algorithm>
#include <chrono>

namespace scoria::scene {
namespace {

scoria_host_def host_def(const Host& host) {
    scoria_host_def def;
    scoria_host_def_init(&def);
    def.threads = host.threads;
    def.simd = host.simd.empty() ? nullptr : host.simd.c_str();
    def.device = host.device;
    return def;
}

// Its start and its end are rounded to steps, and the energy must not be.
double power_over_steps(const Specs& specs, const ActionSpec& action) {
    if (!action.until) {
        return action.power;
    }
    const Steps steps = steps_of(specs, action);
    return action.power * (*action.until - action.time) * specs.world.rate /
           static_cast<double>(steps.end - steps.begin);
}

// For the actions whose cost grows with those before them, or with the world.
// Returns false if the action has to be performed instead.
bool check_in_brief(scoria_world world, const ActionSpec& action, std::set<std::string>& edited) {
    using Kind = ActionSpec::Kind;
    if ((action.kind == Kind::cut || action.kind == Kind::add) &&
        !edited.insert(action.body).second) {
        ShapeBuilder(world).placed(action.shape);
        return true;
    }
    if (action.kind == Kind::move) {
        const scoria_body body{find_id(world, SCORIA_KIND_BODY, action.body)};
        if (const std::optional<Pose> frame = frame_of(world, action.on); frame && body.id != 0) {
            check(scoria_body_teleport(world, body, frame->to_world(action.position),
                                       frame_of(world, action.body).value_or(Pose{}).rotation),
                  action.where);
        }
        return true;
    }
    return action.kind == Kind::remove;
}

// These are rehearsed in an empty world, or each would take as long as the scene has bodies.
bool stirs_every_body(const Setting& setting) {
    return !setting.key.empty() && (setting.key[0] == "world" || setting.key[0] == "particles" ||
                                    setting.key[0] == "gravity");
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
    put_water(world_, specs());
    for (const GravitySpec& gravity : specs().gravities) {
        put_gravity(world_, gravity);
    }
    for (const BodySpec& body : specs().bodies) {
        if (specs().step_at(body.start) == 0) {
            place_body(body);
        }
    }
    create_joints(world_, specs(), nullptr);
    put_riders(world_, specs(), nullptr);
    rehearse();
    try {
        fill();
    } catch (const InputError& error) {
        // A model in the wrong units is the usual reason for too much liquid.
        throw InputError(
            concat(error.what(), warnings_.empty() ? "" : "\nwarning: " + warnings_.front()));
    }
}

void Simulation::fill() {
    check_fills(world_, specs());
    for (const LiquidSpec& liquid : specs().liquids) {
        fill_counts_.push_back(fill_liquid(world_, liquid));
        if (liquid.solver == SCORIA_SOLVER_PARTICLES && fill_counts_.back() == 0) {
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
    lineage_.read(world_);

    // The world has had these cues. The scene needs their settings, for later ones to build on.
    for (; next_cue_ < cues_.size() && cues_[next_cue_].step < steps_; ++next_cue_) {
        if (!cues_[next_cue_].setting.key.empty()) {
            scene_.change(cues_[next_cue_].setting);
        }
    }
}

scoria_body Simulation::origin_of(const std::string& body) const {
    return lineage_.origin(Lineage::tag_of(cast(), body));
}

void Simulation::place_body(const BodySpec& body) {
    lineage_.add_origin(world_, create_body(world_, body), Lineage::tag_of(cast(), body.name));
    create_pins(world_, cast(), body);
}

void Simulation::add_body(const BodySpec& body) {
    place_body(body);
    create_joints(world_, cast(), &body);
    put_riders(world_, specs(), &body);
}

void Simulation::spawn(Guest guest) {
    script_.reset();
    std::vector<std::size_t> awaited;
    for (const Cue& cue : std::span(cues_).subspan(next_cue_)) {
        if (cue.kind == Cue::Kind::add_body) {
            awaited.push_back(cue.index);
        }
    }
    make_room(world_, cast(), awaited, guest.specs);
    for (const std::string& warning : guest.specs.warnings) {
        if (std::ranges::find(warnings_, warning) == warnings_.end()) {
            warnings_.push_back(warning);
        }
    }
    Specs& all = cast_ ? *cast_ : cast_.emplace(specs());
    const std::size_t first = all.bodies.size();
    admit(world_, std::move(guest), time(), all);
    for (std::size_t index = first; index < all.bodies.size(); ++index) {
        if (const std::uint64_t step = all.step_at(all.bodies[index].start); step > steps_) {
            cues_.insert(std::ranges::lower_bound(cues_, step, {}, &Cue::step),
                         {step, Cue::Kind::add_body, index});
        } else {
            add_body(all.bodies[index]);
        }
    }
}

void Simulation::clear() {
    script_.reset();
    clear_world(world_, specs(), cast());
    cues_.erase(cues_.begin(), cues_.begin() + static_cast<std::ptrdiff_t>(next_cue_));
    next_cue_ = 0;
    std::erase_if(cues_, [&](const Cue& cue) {
        return cue.kind == Cue::Kind::add_body && cue.index >= specs().bodies.size();
    });
    cast_.reset();
    lineage_.read(world_);
}

Simulation::Place Simulation::place() {
    if (!script_) {
        script_ = std::make_shared<const Script>(Script{scene_, cast_, cues_});
    }
    return {script_, next_cue_, steps_};
}

void Simulation::return_to(const Place& place) {
    if (script_ != place.script) {
        scene_ = place.script->scene;
        cast_ = place.script->cast;
        cues_ = place.script->cues;
        script_ = place.script;
    }
    next_cue_ = place.next_cue;
    steps_ = place.steps;
    lineage_.read(world_);
}

bool Simulation::has_placed(const BodySpec& body) const {
    const std::uint64_t start = specs().step_at(body.start);
    return (start == 0 || start < steps_) &&
           std::ranges::none_of(specs().actions, [&](const ActionSpec& action) {
               return action.kind == ActionSpec::Kind::remove && action.body == body.name &&
                      specs().step_at(action.time) < steps_;
           });
}

std::string Simulation::body_name(std::uint64_t id) const {
    const std::uint64_t tag = lineage_.tag(id);
    return tag != 0 ? Lineage::name_for(cast(), tag) : "";
}

// Tries all fills and cues while the world is still dry and rolls it back, so that the engine's own
// checks speak before the run and not an hour into it.
void Simulation::rehearse() {
    if (cues_.empty() && specs().liquids.size() < 2) {
        return;
    }
    Scene before = scene_;
    scoria_snapshot snapshot{};
    check(scoria_snapshot_take(world_, &snapshot));
    for (const LiquidSpec& liquid : specs().liquids) {
        pour_nothing(world_, liquid);
    }
    // All at once, since to find the riders of each late body takes a look at them all.
    bool has_late_bodies = false;
    for (const Cue& cue : cues_) {
        if (cue.kind == Cue::Kind::add_body) {
            place_body(specs().bodies[cue.index]);
            has_late_bodies = true;
        }
    }
    if (has_late_bodies) {
        create_joints(world_, specs(), nullptr);
        put_riders(world_, specs(), nullptr);
    }

    WorldHandle empty;
    if (std::ranges::any_of(cues_, stirs_every_body, &Cue::setting)) {
        const scoria_host_def one_thread = host_def({.threads = 1});
        check(scoria_world_create(&specs().world, &one_thread, empty.out()), specs().world_where);
    }
    std::set<std::string> edited;
    for (const Cue& cue : cues_) {
        if (stirs_every_body(cue.setting)) {
            set_in(empty, cue.setting);
        } else if (cue.kind != Cue::Kind::add_body &&
                   !check_in_brief(world_, specs().actions[cue.index], edited)) {
            perform(cue);
        }
    }
    check(scoria_snapshot_restore(world_, snapshot));
    check(scoria_snapshot_destroy(world_, snapshot));
    scene_ = std::move(before);
    lineage_.read(world_);
}

void Simulation::perform(const Cue& cue) {
    if (cue.kind == Cue::Kind::add_body) {
        add_body(cast().bodies[cue.index]);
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
    case ActionSpec::Kind::load:
    case ActionSpec::Kind::ignite:
        break; // See apply_loads.
    case ActionSpec::Kind::heat:
        if (cue.kind == Cue::Kind::begin_action) {
            put_heater(world_, action, power_over_steps(specs(), action));
        } else if (const std::uint64_t id = find_id(world_, SCORIA_KIND_HEATER, action.name)) {
            check(scoria_heater_destroy(world_, {id}));
        }
        break;
    case ActionSpec::Kind::blast:
        if (const std::optional<Pose> frame = frame_of(world_, action.on)) {
            check(scoria_world_blast(world_, frame->to_world(action.position), action.energy),
                  action.where);
        }
        break;
    case ActionSpec::Kind::cut:
    case ActionSpec::Kind::add:
        edit_body(world_, action);
        break;
    case ActionSpec::Kind::move:
        move_body(world_, action, origin_of(action.body));
        break;
    case ActionSpec::Kind::remove:
        remove_body(world_, origin_of(action.body));
        break;
    }
}

void Simulation::apply_loads() {
    for (const ActionSpec& action : specs().actions) {
        const Steps steps = steps_of(specs(), action);
        if (steps_ < steps.begin || steps_ >= steps.end) {
            continue;
        }
        if (action.kind == ActionSpec::Kind::load) {
            load_body(world_, specs(), action, origin_of(action.body));
        } else if (action.kind == ActionSpec::Kind::ignite &&
                   (action.until || steps_ == steps.begin)) {
            ignite(world_, action);
        }
    }
}

void Simulation::set(const Setting& setting) {
    set_in(world_, setting);
}

void Simulation::set_in(scoria_world world, const Setting& setting) {
    script_.reset();
    const Scene::Change change = scene_.change(setting);
    try {
        change.kind->update(world, specs(), change.index);
    } catch (const InputError& error) {
        scene_.change(change.undo);
        throw InputError(concat(setting.where(), ": refused for ", error.what()));
    }
}

double Simulation::step() {
    for (; next_cue_ < cues_.size() && cues_[next_cue_].step <= steps_; ++next_cue_) {
        perform(cues_[next_cue_]);
    }
    apply_loads();
    constexpr std::size_t most_known_but_gone = 4096;
    if (lineage_.size() > 2 * std::size_t{stats().bodies} + most_known_but_gone) {
        lineage_.read(world_);
    }
    const auto start = std::chrono::steady_clock::now();
    const scoria_status status = scoria_world_step(world_);
    const std::chrono::duration<double, std::milli> taken =
        std::chrono::steady_clock::now() - start;
    check(status);
    ++steps_;
    lineage_.follow(world_, events(), steps_);
    note_budgets();
    return taken.count();
}

std::string Simulation::describe_budget(const scoria_event& event) const {
    switch (event.budget) {
    case SCORIA_BUDGET_PARTICLES:
        return concat(
            lineage_.tag(event.subject) != 0
                ? concat("melt waits in ", in_quotes(body_name(event.subject)))
                : concat("emitter ", in_quotes(name_of(world_, event.subject)), " paused"),
            ": the world holds its limit of ", event.count, " particles; raise particles.budget");
    case SCORIA_BUDGET_SUBSTEPS:
        return concat("the liquid wants more substeps than its ", event.count, " and will ",
                      "compress; raise world.rate, particles.substeps or particles.spacing");
    case SCORIA_BUDGET_SPEED:
        return concat(event.count, " particles were slowed to the speed limit; raise world.rate ",
                      "or particles.spacing");
    case SCORIA_BUDGET_DEBRIS:
        return concat(
            "the world holds its limit of ", event.count, " pieces or castings, so ",
            "old pieces are cleared away, or what freezes must wait; raise world.debris_budget");
    case SCORIA_BUDGET_CONTACTS:
        return "more bodies touch than can be held apart, so some may overlap; use fewer, or "
               "simpler shapes";
    case SCORIA_BUDGET_WATER:
        return concat("more than ", event.count,
                      " cells of water are awake, so its clock is slowed; ",
                      "raise water.budget or water.cell");
    case SCORIA_BUDGET_NONE:
        break;
    }
    return "a budget is full";
}

void Simulation::note_budgets() {
    for (const scoria_event& event : events()) {
        // One warning for each emitter, but one for all bodies: there may be hundreds.
        if (event.type == SCORIA_EVENT_BUDGET &&
            budgets_met_
                .insert({event.budget, lineage_.tag(event.subject) != 0 ? 0 : event.subject})
                .second) {
            warnings_.push_back(concat("step ", steps_, ": ", describe_budget(event)));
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
