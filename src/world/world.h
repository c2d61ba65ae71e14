#pragma once

#include "body/cells.h"
#include "core/host_memory.h"
#include "coupling/particles_rigid.h"
#include "rigid/mechanics.h"
#include "world/sources.h"

namespace scoria {

/// As scoria_profiler. Either function may be null.
struct Profiler {
    void (*begin)(void* context, const char* name) = nullptr;
    void (*end)(void* context, const char* name) = nullptr;
    void* context = nullptr;
};

/// What a world runs on. Only the device changes the result.
struct Platform {
    std::uint32_t threads = 1;
    HostJobs jobs;
    SimdTarget simd;
    ParticleDevice* device = nullptr; // Null for the CPU.
    Profiler profiler{};
};

struct PointReading {
    double density = 0, pressure = 0, temperature = 0;
    Vec3 velocity;
};

/// Sums over all matter.
struct Census {
    Amount amount;
    double on_grid = 0; // kg
    double max_speed = 0;
    Vec3 liquid_momentum;
};

class BreakLog;
class Fires;
class Forms;
class Solids;
class Waters;

/// Owns the state, and is the only way to change it. A command checks what it is given, and if it
/// throws, the state is as it was.
class World {
public:
    /// Starts without particles; a save's come through load_particles().
    World(State state, HostMemory& memory, const Platform& platform);

    const State& state() const { return state_; }
    const StageClock& clock() const { return clock_; }
    ParticleBackend& particles() const { return *particles_; }
    const Surroundings& surroundings() { return setting_.surroundings(state_); }
    std::uint32_t threads() const { return jobs_.workers(); }
    SimdTarget simd() const { return simd_; }
    Memory& memory() const { return memory_; }
    const Fires& fires() const { return *fires_; }
    Waters& waters() const { return *waters_; }

    // ---- world.cpp
    void step();
    void step_for(double seconds);
    void set_laws(const Laws& laws);
    void set_device(ParticleDevice* device);
    void set_user_data(Handle handle, std::uint64_t user_data);
    Handle add_material(const Label& label, const Material& material);
    void set_material(Handle handle, const Label& label, const Material& material);
    Handle add_shape(const Label& label, const ShapeSource& source);
    void remove_shape(Handle handle);
    void ignite(const Region& region);

    // ---- body_commands.cpp
    Handle add_body(const Label& label, Body body);
    void remove_body(Handle handle);
    void teleport(Handle handle, const Pose& pose);
    void drive(Handle handle, const Twist& twist);
    void drive_to(Handle handle, const Pose& target);
    void set_mask(Handle handle, std::uint32_t mask);
    void set_fire_dials(Handle handle, const FireDials& dials);
    void set_velocity(Handle handle, const Twist& twist);
    void apply_impulse(Handle handle, Vec3 impulse, Vec3 point);
    void mirror(Handle handle, const Pose& pose, const Twist& twist);

    // ---- solid_stage.cpp and blasting.cpp
    const BreakLog& breaks() const { return *breaks_; }
    /// Returns the pieces.
    std::span<const Handle> follow_break(Handle handle, std::span<const std::byte> message);
    void apply_force(Handle handle, Vec3 force, Vec3 point);
    void reset_body(Handle handle);
    void add_blast(const Blast& blast);

    // ---- editing.cpp
    void edit_body(Handle handle, const ShapeRef& tool, const Pose& pose, bool cuts);

    // ---- joint_commands.cpp
    Handle add_joint(const Label& label, Joint joint);
    void remove_joint(Handle handle);
    void set_motor(Handle handle, bool on, double speed);

    // ---- liquid_commands.cpp. A number is how many particles came or went.
    std::uint32_t fill(const LiquidKind& liquid, Vec3 velocity, const Region& region,
                       std::span<const Region> dry);
    std::uint32_t spawn(const LiquidKind& liquid, Vec3 velocity, std::span<const Vec3> points);
    std::uint32_t insert(const LiquidKind& liquid, Vec3 velocity, std::span<const Vec3> points);
    void edit_liquid(const ParticleEdits& edits);
    std::uint32_t remove_liquid(const Region& region);
    std::uint32_t remove_liquid(std::span<const std::uint64_t> ids);

    // ---- fixture_commands.cpp, for EmitterSettings, Drain, Force, Gravity and Sensor.
    template <class Fixture>
    Handle add_fixture(const Label& label, const Fixture& fixture);
    template <class Fixture>
    void set_fixture(Handle handle, const Label& label, const Fixture& fixture);
    template <class Fixture>
    void remove_fixture(Handle handle);

    // ---- queries.cpp
    LiquidReading sensed_liquid(Handle handle);
    double sensed_solid_mass(Handle handle);
    PointReading sample(Vec3 point);
    WetLine trace(Vec3 from, Vec3 to);
    Stock stock(MaterialIndex row);
    Census census();
    void read_particles(const ParticleArrays& arrays) { particles_->read(arrays); }
    void read_spray(const SprayArrays& arrays) { particles_->read(arrays); }

    /// Turns the enthalpies of liquid into its temperatures, in place, and fills `solid_shares` if
    /// that is not empty.
    void to_temperatures(std::span<float> values, std::span<const std::uint8_t> materials,
                         std::span<float> solid_shares);

    // ---- For hashes, snapshots and saves.
    void write(Archive& archive, ShapeLinks& links);
    void load_particles(Archive& archive);

    /// Goes back to a state that this world once wrote.
    void restore(Archive& archive, ShapeLinks& links);

private:
    friend class Breaking;
    friend class Fires;
    friend class Forms;
    friend class Prober;
    friend class Waters;

    /// @param rate  One over the step's length: the laws' rate, or more.
    void take_step(double rate);
    template <class Work>
    void run_stage(const char* name, Stage timed_as, const Work& work);
    std::span<const Birth> emit(double rate);
    void move_liquid(std::span<const Birth> births, double rate);
    void move_steam(double rate);
    void report_liquid();
    std::shared_ptr<ParticleBackend> make_particles(ParticleDevice* device);
    void report_sensors();

    // ---- body_commands.cpp, for the middle of a step. None books matter or moves liquid.
    Handle add_made_body(Body body, std::uint64_t user_data = 0);
    void erase_body(Handle handle);

    /// Its mass or its form has changed. Each point of its matter keeps its velocity.
    void note_reshaped(Handle handle, const Bounds& world_region, bool lost_matter);

    // ---- body_stage.cpp
    void move_bodies(double rate);
    void end_body_stage(const Happenings* happenings, double rate);
    Event event_about(Handle handle, EventType type) const;
    void report_bodies(const Happenings& happenings);
    void remove_strays(std::span<const Handle> moved);

    /// These also put off the sleep of those that are awake, unless they say otherwise.
    void wake_body(Handle handle);
    void wake_bodies(const Bounds& bounds, bool sleepers_only = false);
    void wake_in_moving_forces();

    /// Wakes what is joined to a body, and what its forces reach when it has this pose.
    void wake_dependants(Handle handle, const Pose& pose);

    /// Dials or a material have changed.
    void note_jump(const Body& body);

    /// Wakes both liquid and bodies.
    void disturb(const Bounds& bounds);

    // ---- solid_stage.cpp
    void take_forms();
    void load_the_immovable();
    void break_bodies();
    void note_charring(Handle handle);
    void note_weakening(Handle handle);
    /// A body outside any island. It refers to both, and `actor` needs only its handle.
    Party party_for(Actor& actor, Vector<Bounds>& grips) const;

    // ---- blasting.cpp
    void set_off_blasts();
    void set_off(const Blast& blast);
    void blow_on(Handle handle, const Blast& blast, std::span<const Region> shields);
    void blow_on_liquid(const Blast& blast);

    // ---- debris.cpp
    void clear_debris();

    // ---- joint_commands.cpp
    void wake_ends(const Joint& joint);
    void follow_anchors();
    void report_break(Handle handle);

    /// Has the liquid give way to a change that has just been made, and wakes it there.
    /// @param intruder  The body that has come, or null if it is the tank that has changed.
    /// @param before  Where that body was until now, if anywhere.
    void displace(Handle intruder, const Bounds& disturbed, const Pose* before = nullptr);
    void wake(const Bounds& bounds);
    void note_change();
    void note_change(Handle body); // Of that body alone.

    /// Heat must look again at whether it has anything to do.
    void note_warmth();

    Cause placing_cause() const { return state_.steps == 0 ? Cause::initial : Cause::placed; }
    std::uint32_t room_within(std::uint32_t budget) const;
    std::uint32_t room_to_place() const;
    std::uint32_t book_placed(const Tally& tally);
    LiquidReading sensed_particles(Handle handle);
    bool holds_grid_water(Handle handle);
    std::span<const LiquidSums> measure(const Region& region);

    HostMemory& memory_;
    SimdTarget simd_;
    Jobs jobs_;
    Profiler profiler_;
    State state_;
    State standby_; // A restore fills this first, so one that fails has harmed nothing.
    std::shared_ptr<ParticleBackend> particles_;

    // Not state.
    Setting setting_;
    Sources sources_;
    Mechanics mechanics_;
    std::shared_ptr<Solids> solids_;
    std::shared_ptr<Forms> forms_;
    std::shared_ptr<Fires> fires_;
    std::shared_ptr<Waters> waters_;
    std::shared_ptr<BreakLog> breaks_;
    Vector<std::pair<std::uint64_t, std::weak_ptr<const Shape>>> known_shapes_{
        &memory_};                // The latest made, by digest.
    bool may_have_debris_ = true; // If it is false, there is none to clear.
    Detours detours_{memory_};
    StepOutcome outcome_;
    StageClock clock_;
    Vector<LiquidSums> sums_;
    std::uint64_t solid_revision_ = 0; // Rises whenever a body's matter may have moved.
};

} // namespace scoria
