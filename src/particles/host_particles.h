#pragma once

#include "particles/effort.h"
#include "particles/free_bodies.h"
#include "particles/spray.h"

namespace scoria {

/// What back ends share: the state as the host keeps it, the commands on that, and the planning of
/// a step. One that keeps its particles elsewhere brings them back for a command.
class HostParticles : public ParticleBackend {
public:
    HostParticles(double spacing, Memory& memory, Jobs& jobs);

    Tally add(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
              std::uint32_t room, const Surroundings& surroundings) override;
    Tally fill(const Region& region, std::span<const Region> dry, Vec3 velocity,
               const Substance& substance, std::uint32_t room,
               const Surroundings& surroundings) override;
    Tally insert(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                 const Surroundings& surroundings) override;
    void edit(const ParticleEdits& edits, const Surroundings& surroundings) override;
    Tally remove(const Region& region) override;
    Tally remove(std::span<const std::uint64_t> ids) override;
    void visit(Archive& archive, std::size_t material_count) override;
    void read(const ParticleArrays& arrays) override;
    void read(const SprayArrays& arrays) override;
    void limit_spray(std::uint32_t budget) override;
    void wake(const Bounds& bounds) override { liquid_.stir(bounds); }
    std::uint64_t next_id() const override { return liquid_.next_id; }

protected:
    enum class Use : std::uint8_t { read, change, replace };

    /// These have `liquid_`, or `spray_`, hold what there is now.
    virtual void fetch_liquid(Use /*use*/) {}
    virtual void fetch_spray(Use /*use*/) {}

    Surroundings with_moving_bodies(Surroundings surroundings);

    /// Also readies the bodies for the first substep.
    /// @param awake_bounds  Gives those of the awake liquid; it is asked only when they matter.
    template <class BoundsOf>
    Effort::Plan plan_step(const StepRequest& request, const Surroundings& surroundings,
                           const Surroundings& moving, const BoundsOf& awake_bounds) {
        const bool weighs_more = gravity_ >= 0 && length(surroundings.gravity) > 1.2 * gravity_;
        return plan_within(request, surroundings, moving, weighs_more,
                           weighs_more || !moving.bodies.empty() ? awake_bounds() : Bounds{});
    }
    void move_obstacles(const Substep& substep, double from, double to);

    /// Where a birth has got to by `now`.
    Journey way_since(const Birth& birth, double now, const Substep& substep);

    Memory& memory_;
    Jobs& jobs_;

    Liquid liquid_;
    Spray spray_;
    Effort effort_;
    double since_calm_check_ = 0; // Seconds.
    double gravity_ = -1; // m/s², in the last step that moved liquid; negative before the first.
    bool some_trapped_ = false;

    // Not state.
    Vector<PoolChange> changes_;
    Obstacles obstacles_;
    FreeBodies free_bodies_;

private:
    Effort::Plan plan_within(const StepRequest& request, const Surroundings& surroundings,
                             const Surroundings& moving, bool weighs_more, const Bounds& awake);
    Tally add_at(const Vector<Vec3>& sites, Vec3 velocity, const Substance& substance);

    Vector<Proxy> moving_;
    Vector<std::uint32_t> driven_; // The proxies that move, and are not dynamic.
};

/// Gives one back end the state of another.
void copy_particles(ParticleBackend& from, ParticleBackend& to, std::size_t material_count,
                    Memory& memory);

} // namespace scoria
