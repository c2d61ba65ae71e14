#pragma once

// What a scene says, checked and in the engine's units. `where` begins a message about the thing.

#include "scene/assets.h"
#include "scene/name_index.h"
#include "scene/pose.h"
#include "scene/setting.h"

namespace scoria::scene {

struct ShapeSpec {
    std::string where;
    scoria_shape_kind kind = SCORIA_SHAPE_BOX;
    scoria_vec3 size{};
    double radius = 0, height = 0;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const HeightField> heights;
    std::vector<ShapeSpec> parts;
    bool cut = false;
    double thickness = 0;
    scoria_vec3 scale{1, 1, 1};
    bool z_is_up = false;
    Pose pose;
};

/// A name that a scene can use for a material.
struct MaterialSpec {
    std::string name;
    std::string substance; ///< The row of the engine's table: "water" for "ice".
    double temperature = SCORIA_USUAL_TEMPERATURE;
    std::optional<double> melting_point{}, setting_point{};
};

/// A row that the scene adds or overrides.
struct MaterialRow {
    std::string name, where;
    scoria_material_def def{}; ///< With no name.
    std::string ancestor{};    ///< The built-in row that its bases lead back to.
};

/// What something is made of.
struct Matter {
    std::string substance; ///< Empty for none.
    double temperature = SCORIA_USUAL_TEMPERATURE;
};

/// One entry of a list such as [[body]].
struct Entry {
    std::string name, where;
};

struct BodySpec : Entry {
    ShapeSpec shape; ///< Its pose is the body's.
    Matter matter;
    scoria_motion motion = SCORIA_MOTION_FIXED;
    scoria_vec3 velocity{}, spin{};
    std::vector<scoria_path_key> path;
    double start = 0;
    std::uint32_t mask = SCORIA_ALL_LAYERS;
    std::uint32_t can = SCORIA_CAN_ALL;
    double cell = 0;
    scoria_pattern pattern = SCORIA_PATTERN_USUAL;
    std::uint32_t pieces = 0;
    scoria_fire_dials fire{};
    std::vector<ShapeSpec> pins; ///< In the world's frame.
};

struct JointSpec : Entry {
    std::string body, other; ///< `other` is empty for the world.
    std::optional<scoria_vec3> point, body_point;
    scoria_joint_def def{}; ///< With no name, bodies or points.
};

struct LiquidSpec : Entry {
    ShapeSpec shape;
    std::vector<ShapeSpec> dry;
    Matter matter;
    scoria_vec3 velocity{};
    std::uint32_t layer = 0;
    scoria_solver solver = SCORIA_SOLVER_PARTICLES;
};

struct PipeSpec : Entry {
    std::string on;
    bool is_enabled = true;
    scoria_pipe_def def{}; ///< With no name or body.
};

struct WaterSpec {
    std::string where = "water";
    double cell = 0;
    std::uint32_t budget = 0;
    std::vector<scoria_vec3> viewers;
};

struct EmitterSpec : Entry {
    Matter matter;
    std::string on;
    bool is_enabled = true;
    scoria_emitter_def def{}; ///< With no name, matter or body.
};

struct DrainSpec : Entry {
    ShapeSpec shape;
    std::string on;
    std::uint32_t mask = SCORIA_ALL_LAYERS;
};

struct GravitySpec : Entry {
    scoria_gravity_def def{}; ///< With no name.
};

struct SensorSpec : Entry {
    enum class Kind : std::uint8_t { region, line, point, body };

    Kind kind = Kind::region;
    ShapeSpec shape;
    std::string substance; ///< Empty for all.
    std::uint32_t mask = SCORIA_ALL_LAYERS;
    scoria_vec3 from{}, to{};
    std::optional<scoria_vec3> point;
    std::string body, on;
};

struct ActionSpec : Entry {
    enum class Kind : std::uint8_t {
        set,
        force,
        load,
        heat,
        ignite,
        blast,
        move,
        remove,
        cut,
        add
    };

    Kind kind = Kind::set;
    double time = 0;
    std::optional<double> until;
    Setting setting;
    ShapeSpec shape;
    scoria_vec3 acceleration{};
    double attract = 0;
    std::uint32_t mask = SCORIA_ALL_LAYERS;
    std::string body, on;
    scoria_vec3 position{};
    scoria_vec3 force{}; ///< Of a load, which is a "force" on a body.
    std::optional<scoria_vec3> point;
    double power = 0, energy = 0;
};

/// What can be put into the world while it runs. See spawning.h.
struct SpawnSpec {
    std::string where;
    std::optional<BodySpec> body;
    Matter matter;
    std::string scene;                 ///< As Scene::load takes it; empty for none.
    std::optional<Value> material_for; ///< Names the body of that scene which is made of `matter`.
};

/// A row of the sandbox's panel, bound to a key of the scene. See control.h.
struct ControlSpec : Entry {
    enum class Kind : std::uint8_t {
        slider,
        toggle,
        choices,
        scenes,
        spawn_body,
        spawn_scene,
        clear
    };

    /// Which of the sandbox's actions works it.
    enum class Input : std::uint8_t {
        none,
        main_switch,
        next,
        look,
        spawn_body,
        spawn_scene,
        next_material,
        next_scene,
        clear
    };

    /// A pad has too few buttons for all the inputs at once, so a scene keeps to one set of them.
    enum class InputSet : std::uint8_t { none, switching, spawning };

    static constexpr InputSet set_of(Input input) {
        if (input == Input::none) {
            return InputSet::none;
        }
        return input < Input::spawn_body ? InputSet::switching : InputSet::spawning;
    }

    struct Choice {
        std::string label;
        Value value;
    };

    Kind kind = Kind::slider;
    Input input = Input::none;
    std::string label, unit;
    Setting target; ///< With no value.
    double min = 0, max = 0;
    double step = 0; ///< 0 for any value.
    bool is_logarithmic = false;
    bool is_random = false;      ///< Of a slider: a press gives it any of its values.
    std::vector<Choice> choices; ///< A toggle has two: off, and on.

    bool has_key() const { return kind < Kind::scenes; }
    bool is_button() const { return kind > Kind::scenes; }
};

/// Something that the sandbox's panel shows.
struct ReadoutSpec : Entry {
    enum class Kind : std::uint8_t { text, sensor, share_left, falling, count };

    Kind kind = Kind::text;
    std::string label, text, body, unit;
    std::size_t sensor = 0, column = 0;
    std::uint32_t scoria_stats::* counter = nullptr;
};

/// For a renderer, which chooses what is not given so as to frame the scene.
struct ViewSpec {
    std::optional<scoria_vec3> target;
    std::optional<double> distance, yaw, pitch;
    std::string mood;
    std::string tool; ///< The one that a player begins with.
    double smoothing = 1;
};

struct Specs {
    std::string description;
    double duration = 5;
    scoria_world_def world{};
    std::string world_where;
    WaterSpec water;
    ViewSpec view;
    std::vector<MaterialSpec> materials;
    std::vector<MaterialRow> material_rows;
    std::vector<BodySpec> bodies;
    std::vector<JointSpec> joints;
    std::vector<LiquidSpec> liquids;
    std::vector<EmitterSpec> emitters;
    std::vector<DrainSpec> drains;
    std::vector<PipeSpec> pipes;
    std::vector<GravitySpec> gravities;
    std::vector<SensorSpec> sensors;
    std::vector<ActionSpec> actions;
    SpawnSpec spawn;
    std::vector<ControlSpec> controls;
    std::vector<ReadoutSpec> readouts;
    NameIndex body_indices;
    std::vector<std::string> warnings;

    /// The step nearest a time.
    std::uint64_t step_at(double time) const {
        return static_cast<std::uint64_t>(std::llround(time * world.rate));
    }

    const BodySpec& body(const std::string& name) const { return bodies[body_indices.at(name)]; }
};

} // namespace scoria::scene
