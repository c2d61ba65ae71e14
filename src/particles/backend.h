#pragma once

// All that the world knows of the particle liquid. Only batches cross this line, so that a back end
// may keep its particles wherever it likes.

#include "body/proxy.h"
#include "core/archive.h"
#include "core/jobs.h"
#include "core/mass.h"
#include "core/math.h"
#include "core/simd.h"
#include "core/stage_clock.h"
#include "material/heat_curve.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace scoria {

/// How a row of the material table flows. Density is not here: each particle has its own mass.
struct Rheology {
    double viscosity = 0;       // Pa s
    double surface_tension = 0; // N/m
    HeatCurve curve{};
    double quoted_temperature = 20; // At which it has that viscosity.
};

struct PointGravity {
    Vec3 position;
    double radius = 1, strength = 0;
};

/// A force in world axes. It attracts toward the region's position.
struct RegionForce {
    Region region;
    Vec3 acceleration;
    double attract = 0;
};

/// The world around the liquid, as it stands now. Proxies carry the motion of the coming step.
struct Surroundings {
    Vec3 gravity;
    /// The floor and the walls as one box that liquid stays in; infinite where there is neither.
    Bounds tank{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
    std::optional<Bounds> bounds; // What leaves is removed.
    std::span<const PointGravity> point_gravities;
    std::span<const RegionForce> forces;
    std::span<const Proxy> bodies;
    std::span<const Region> drains;
    std::span<const Rheology> rheology; // By material index.
};

/// What a new particle is made of.
struct Substance {
    Mass mass = 0;
    float enthalpy = 0; // J/kg
    std::uint8_t material = 0;
    std::uint8_t layer = 0;
};

/// A particle that an emitter releases in the coming step.
struct Birth {
    double time = 0; // Seconds into the step.
    Vec3 position;   // At that time.
    Vec3 velocity;
    Substance substance;
};

struct SprayRequest {
    std::uint32_t budget = 0; // 0 if there is to be none.
    double lifetime = 0;      // The longest.
    std::uint64_t seed = 0;   // Another in each step.
};

struct StepRequest {
    double duration = 0;
    std::uint32_t substeps = 0, iterations = 0; // 0 leaves the choice to the back end.
    double stride = 0; // In spacings: how far liquid may go toward other matter in a substep.
    double vorticity = 0;
    bool can_sleep = true;
    std::span<const Birth> births; // In order of time. The world has held them to the budget.
    SprayRequest spray;
};

/// A pool that fell asleep or woke.
struct PoolChange {
    bool asleep = false;
    std::uint32_t particles = 0;
    Vec3 center;
};

/// What a step did. It is filled as the step goes, so it holds even if memory runs out midway.
struct StepOutcome {
    Amount born, drained, out_of_bounds;
    std::uint32_t substeps = 0;
    std::uint32_t iterations = 0; // In the last substep.
    double compression = 0;
    bool short_of_substeps = false;
    std::uint32_t slowed = 0;          // Particles held to the speed limit.
    std::span<const PoolChange> pools; // Valid until the next step.
    std::span<const Shove> shoves;     // Likewise.
};

/// Particles that came or went.
struct Tally {
    std::uint32_t particles = 0;
    Amount amount;
};

/// Sums over the particles of one material.
struct LiquidSums {
    Tally tally;
    Vec3 momentum;
    double max_speed = 0;
    double temperatures = 0; // Each times its mass.
    double frozen = 0;       // kg
};

/// The liquid around a point.
struct LiquidSample {
    double fullness = 0; // 1 in the bulk, one half at the surface, 0 outside.
    double density = 0, pressure = 0;
    Vec3 velocity;
    std::uint8_t material = 0; // The one that there is most of here.
    double enthalpy = 0;       // That material's mean, in J/kg.
};

struct WetLine {
    double wet = 0, reach = 0;
};

/// Weighted sums over a particle's neighbours, of their offsets and of those squared, in spacings.
struct Cover {
    Vec3f toward, squares, products;
};

/// Arrays for the back end to fill, each empty or with an entry for every particle.
struct ParticleArrays {
    Vec3 origin;
    std::span<Vec3f> position;
    std::span<Vec3> world_position;
    std::span<Vec3f> velocity;
    std::span<std::uint64_t> id;
    std::span<std::uint8_t> material;
    std::span<float> enthalpy, mass, pressure;
    std::span<Mass> quanta{};
    std::span<std::uint8_t> layer{};
    bool selected = false;    // Only those of the latest select() or conduct().
    std::span<Cover> cover{}; // Only after conduct().
};

struct EnthalpyRange {
    double low = 0, high = 0; // J/kg

    bool holds(double enthalpy) const { return enthalpy >= low && enthalpy <= high; }
};

/// How a row of the material table takes heat.
struct ThermalRow {
    EnthalpyRange calm;  // It is at the air's temperature.
    EnthalpyRange plain; // It is not about to freeze, boil or burn.
    double solid_conductivity = 0, liquid_conductivity = 0, emissivity = 0;
    double raises_bubbles = 0; // The temperature of a surface that boils it.
};

/// Of a body: it takes no heat, is at the air's temperature, or is not.
enum class Warmth : std::uint8_t { inert, calm, warm };

struct ConductionRequest {
    double seconds = 0, air_temperature = 0, convection = 0;
    bool air_cools = true;
    std::uint64_t seed = 0;
    std::span<const ThermalRow> materials;
    std::span<const Warmth> bodies; // By proxy.
    std::span<const Bounds> hot_spots;
};

struct Conduction {
    std::uint32_t selected = 0, reached = 0;
    double from_air = 0, to_air = 0; // J
    double greatest_change = 0;      // K
};

struct Kick {
    std::uint32_t particle = 0;
    Vec3f velocity; // To add.
};

/// What heat has done. Particles go by their places in the latest read().
struct Transformation {
    std::span<const float> enthalpies; // Of all, or empty.
    std::span<const Kick> kicks;
    std::span<const std::uint32_t> removals;
    std::span<const Birth> births; // They appear at once, just where they say.
};

/// The same for spray, foam and bubbles. Each array has an entry for every one.
struct SprayArrays {
    Vec3 origin;
    std::span<Vec3f> position, velocity;
    std::span<float> age, lifetime;
    std::span<std::uint8_t> kind, material;
    std::span<std::uint32_t> seed;
};

/// New values for the particles with these ids. An array that is empty changes nothing.
struct ParticleEdits {
    std::span<const std::uint64_t> ids;
    std::span<const Vec3> positions, velocities;
};

class ParticleBackend {
public:
    ParticleBackend() = default;
    ParticleBackend(const ParticleBackend&) = delete;
    ParticleBackend& operator=(const ParticleBackend&) = delete;
    virtual ~ParticleBackend() = default;

    virtual const char* device_name() const { return "cpu"; }
    virtual std::uint64_t device_bytes() const { return 0; }

    /// Throws Fault::unsupported, with the reason, if liquid could not meet this shape.
    virtual void admit(const Shape& /*shape*/) const {}

    virtual std::uint32_t count() const = 0;
    virtual std::uint32_t awake_count() const = 0;
    virtual std::uint32_t spray_count() const = 0;

    /// Moves the liquid on. Sleeping pools wake by themselves for moving proxies, forces, drains,
    /// births and other liquid; for any other change in their surroundings, call wake().
    virtual void step(const StepRequest& request, const Surroundings& surroundings,
                      StageClock& clock, StepOutcome& outcome) = 0;

    /// Has the next step wake the pools that come near `bounds`.
    virtual void wake(const Bounds& bounds) = 0;

    /// Adds a particle at each point where no liquid, body or wall is in the way. If that is more
    /// than `room` it adds none, and throws Fault::over_budget.
    virtual Tally add(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                      std::uint32_t room, const Surroundings& surroundings) = 0;

    /// As add(), on a lattice through `region` less `dry`. A hopeless size is refused quickly.
    virtual Tally fill(const Region& region, std::span<const Region> dry, Vec3 velocity,
                       const Substance& substance, std::uint32_t room,
                       const Surroundings& surroundings) = 0;

    /// As add(), but where something is in the way it adds the particle in the nearest free space.
    /// Their ids follow each other from next_id().
    virtual Tally insert(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                         const Surroundings& surroundings) = 0;
    virtual std::uint64_t next_id() const = 0;

    virtual void edit(const ParticleEdits& edits, const Surroundings& surroundings) = 0;

    /// Whether each particle's enthalpy lies in its material's range.
    virtual bool all_within(std::span<const EnthalpyRange> ranges) = 0;

    /// Chooses at least the particles in `bounds`, or of those about one in `one_in`, for read() to
    /// give. A back end that is dear to read chooses no more.
    /// @return How many it chose.
    virtual std::uint32_t select(const Bounds& /*bounds*/, std::uint32_t /*one_in*/ = 1) {
        return count();
    }

    /// A back end that conducts moves heat through the bulk of its liquid by itself. It selects the
    /// particles that have more to do: by a body, in a hot spot, or about to change their form. All
    /// that those trade with each other, with bodies and with the air is left to the caller.
    virtual bool conducts() const { return false; }
    virtual Conduction conduct(const ConductionRequest& /*request*/,
                               const Surroundings& /*surroundings*/) {
        return {};
    }

    /// Makes room for this many births.
    virtual void reserve(std::size_t more) = 0;

    /// With room for its births, it cannot fail.
    virtual void transform(const Transformation& changes) = 0;

    /// Moves each point to where insert() would put a particle.
    virtual void find_room(std::span<Vec3> points, std::uint8_t layer,
                           const Surroundings& surroundings) = 0;

    /// Thins the spray evenly, if there is more than `budget`.
    virtual void limit_spray(std::uint32_t budget) = 0;

    /// Takes the spray there too. A region with no shape stands for everywhere, here and in
    /// measure().
    virtual Tally remove(const Region& region) = 0;
    virtual Tally remove(std::span<const std::uint64_t> ids) = 0;

    /// Moves the liquid that overlaps `intruder`, or lies outside the tank, to the nearest free
    /// space.
    /// @param intruder  One of the surroundings' bodies, or null if only the tank has changed.
    /// @param before  Its last pose, if it had one. Liquid that it held then, as an open cup does,
    /// stays.
    virtual void make_way(const Proxy* intruder, const Pose* before,
                          const Surroundings& surroundings) = 0;

    /// Overwrites `by_material`, which has an entry for each row of the table.
    virtual void measure(const Region& region, std::span<const Rheology> rheology,
                         std::span<LiquidSums> by_material) = 0;
    virtual LiquidSample sample(Vec3 point, const Surroundings& surroundings) = 0;
    virtual WetLine trace(Vec3 from, Vec3 to) = 0;
    virtual void read(const ParticleArrays& arrays) = 0;
    virtual void read(const SprayArrays& arrays) = 0;

    /// Rises whenever a particle moves, comes or goes, so that what was measured can be kept.
    virtual std::uint64_t revision() const = 0;

    /// Loading, it checks what it reads against `material_count`. Its arrays never shrink, so
    /// restoring a state that it once held allocates nothing.
    virtual void visit(Archive& archive, std::size_t material_count) = 0;
};

/// Makes the back ends that run somewhere other than on the CPU.
class ParticleDevice {
public:
    ParticleDevice() = default;
    ParticleDevice(const ParticleDevice&) = delete;
    ParticleDevice& operator=(const ParticleDevice&) = delete;
    virtual ~ParticleDevice() = default;

    virtual std::shared_ptr<ParticleBackend> make_particles(double spacing, Memory& memory,
                                                            Jobs& jobs, SimdTarget simd) = 0;
};

/// The back end that runs on the CPU.
std::shared_ptr<ParticleBackend> make_cpu_particles(double spacing, Memory& memory, Jobs& jobs,
                                                    SimdTarget simd);

} // namespace scoria
