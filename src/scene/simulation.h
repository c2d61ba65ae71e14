#pragma once

#include "scene/lineage.h"
#include "scene/pieces.h"
#include "scene/spawning.h"
#include "scene/timeline.h"
#include "scene/world_handle.h"

#include <memory>
#include <set>

namespace scoria::scene {

/// How to run a world. Only the device changes the result.
struct Host {
    std::uint32_t threads = 0;             ///< 0 for one a processor.
    std::string simd{};                    ///< Empty for the best.
    const scoria_device* device = nullptr; ///< Null for the CPU.
};

/// A scene, running: its world, and the actions that are still to come.
class Simulation {
public:
    /// What `set`, spawning and `clear` change.
    struct Script {
        Scene scene;
        std::optional<Specs> cast;
        std::vector<Cue> cues;
    };

    /// How far it has come: all that a snapshot of its world lacks.
    struct Place {
        std::shared_ptr<const Script> script; ///< Shared until it changes.
        std::size_t next_cue = 0;
        std::uint64_t steps = 0;
    };

    /// Builds the world at time 0. Every action is tried first, so none can fail later.
    explicit Simulation(Scene scene, const Host& host = {});

    /// Goes on from the bytes of a save of the same scene. `save_name` is for messages.
    Simulation(Scene scene, const Host& host, std::string_view save, const std::string& save_name);

    /// Carries out what is due and takes one step. Returns the milliseconds that the engine took.
    double step();

    /// Changes a key of the scene while it runs. After an InputError nothing has changed.
    void set(const Setting& setting);

    /// These put the body or the scene of [spawn] into the world, beside what is there.
    void spawn_body() { spawn(body_to_spawn(specs())); }
    void spawn_scene() { spawn(scene_to_spawn(specs())); }

    /// Takes out every loose body, and all that was spawned.
    void clear();

    Place place();

    /// Call it once the world is as it was at that place.
    void return_to(const Place& place);

    /// The scene's bodies, joints and materials, followed by those that have been spawned.
    const Specs& cast() const { return cast_ ? *cast_ : specs(); }

    scoria_world world() const { return world_; }
    const Scene& scene() const { return scene_; }
    const Specs& specs() const { return scene_.specs(); }
    scoria_stats stats() const;
    std::uint64_t hash() const;
    std::span<const scoria_event> events() const;

    /// What is left of one of the scene's bodies.
    std::vector<Piece> pieces(const std::string& body) const {
        return pieces_of(world_, origin_of(body));
    }

    /// Whether the scene has put the body in by now, and not taken it out. It may have melted.
    bool has_placed(const BodySpec& body) const;

    /// The name of the scene's body, or the casting, that the body with this id is a piece of.
    /// Empty for another id. A body that went in the latest step still has its name.
    std::string body_name(std::uint64_t id) const;

    std::uint64_t steps() const { return steps_; }
    std::uint64_t last_step() const { return specs().step_at(specs().duration); }
    bool finished() const { return steps_ >= last_step(); }
    double time() const { return static_cast<double>(steps_) / specs().world.rate; }

    /// How many particles each [[liquid]] made. Empty after a resume.
    const std::vector<std::uint32_t>& fill_counts() const { return fill_counts_; }

    /// From loading and from the steps so far. It only grows.
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    scoria_body origin_of(const std::string& body) const;
    void place_body(const BodySpec& body);
    void add_body(const BodySpec& body); ///< With its joints, and what rides on it.
    void spawn(Guest guest);
    void rehearse();
    void set_in(scoria_world world, const Setting& setting);
    void fill();
    void perform(const Cue& cue);
    void apply_loads();
    std::string describe_budget(const scoria_event& event) const;
    void note_budgets();

    Scene scene_;
    std::optional<Specs> cast_; ///< None until something is spawned.
    std::vector<Cue> cues_;
    std::size_t next_cue_ = 0;
    std::shared_ptr<const Script> script_; ///< A copy of the above, or null since it changed.
    WorldHandle world_;
    Lineage lineage_;
    std::uint64_t steps_ = 0;
    std::vector<std::uint32_t> fill_counts_;
    std::vector<std::string> warnings_;
    std::set<std::pair<scoria_budget, std::uint64_t>> budgets_met_;
};

} // namespace scoria::scene
