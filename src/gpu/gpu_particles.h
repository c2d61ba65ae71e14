#pragma once

#include "gpu/checker.h"
#include "gpu/solver.h"
#include "particles/host_particles.h"

namespace scoria::gpu {

/// The back end whose particles live on a GPU. What a step needs runs there, or borrows only the
/// particles of a small region. Any other command brings them all back, and the next step sends
/// them again. The host always has the pools, the effort and the next id.
class GpuParticles final : public HostParticles {
public:
    GpuParticles(std::shared_ptr<Device> device, double spacing, Memory& memory, Jobs& jobs,
                 SimdTarget simd);

    ~GpuParticles() override;

    const char* device_name() const override { return batch_.device().properties().deviceName; }
    std::uint64_t device_bytes() const override { return batch_.bytes_held(); }
    void admit(const Shape& shape) const override { admit_shape(shape); }
    const Device& device() const { return batch_.device(); }
    const Checker* checker() const { return checker_ ? &*checker_ : nullptr; }

    // ---- residence.cpp
    std::uint32_t count() const override;
    std::uint32_t awake_count() const override;
    std::uint32_t spray_count() const override;
    std::uint64_t revision() const override { return revision_; }
    void reserve(std::size_t more) override;

    // ---- stepping.cpp
    void step(const StepRequest& request, const Surroundings& surroundings, StageClock& clock,
              StepOutcome& outcome) override;

    // ---- borrowing.cpp
    using HostParticles::read;
    std::uint32_t select(const Bounds& bounds, std::uint32_t one_in) override;
    void read(const ParticleArrays& arrays) override;
    void transform(const Transformation& changes) override;
    void find_room(std::span<Vec3> points, std::uint8_t layer,
                   const Surroundings& surroundings) override;
    void make_way(const Proxy* intruder, const Pose* before,
                  const Surroundings& surroundings) override;
    LiquidSample sample(Vec3 point, const Surroundings& surroundings) override;
    WetLine trace(Vec3 from, Vec3 to) override;

    // ---- measuring.cpp
    bool all_within(std::span<const EnthalpyRange> ranges) override;
    void measure(const Region& region, std::span<const Rheology> rheology,
                 std::span<LiquidSums> by_material) override;
    bool conducts() const override { return true; }
    Conduction conduct(const ConductionRequest& request, const Surroundings& surroundings) override;
    scoria_vulkan_view map(const scoria_vulkan_map_def& def, std::span<const Rheology> rheology);

private:
    /// Copies of some particles, in the awake set of a liquid of their own.
    struct Loan {
        Loan(double spacing, Memory& memory, Jobs& jobs)
            : liquid(spacing, memory, jobs), slots(&memory), covers(&memory) {}

        Liquid liquid;
        Vector<Slot> slots;
        Vector<Cover> covers;
    };

    /// Which of the two copies of something are true. One always is.
    struct Residence {
        bool on_host = true, on_device = false;
    };

    // ---- residence.cpp
    void fetch_liquid(Use use) override;
    void fetch_spray(Use use) override;
    void send_liquid();
    void send_spray(std::uint32_t budget);
    void note_change();
    void append(std::span<const Particle> particles, const Surroundings& surroundings);
    void describe(const Surroundings& surroundings);
    void describe(std::span<const Rheology> rheology, std::span<const ThermalRow> thermal = {});

    /// Surveys the liquid if it has come or woken since the last time, and shapes the table of
    /// cells.
    void prepare_to_sort(const Surroundings& surroundings, double seconds);
    Amount amount_of(const MatterSums& sums) const;

    // ---- stepping.cpp
    void move_liquid(const StepRequest& request, const Surroundings& surroundings,
                     StepOutcome& outcome);
    void take_substep(Substep& substep, const StepRequest& request, const Effort::Plan& plan,
                      std::uint32_t index, StepOutcome& outcome);
    void end_step(Substep& substep, const StepRequest& request, const Effort::Plan& plan,
                  bool checks_calm, StepOutcome& outcome);
    void watch_sleepers(const StepRequest& request, const Surroundings& moving);
    void note_stirred_pools();
    void wake_stirred_pools();
    void move_spray(const StepRequest& request, const Surroundings& surroundings);

    // ---- borrowing.cpp
    void take(Loan& loan, bool with_covers);
    Liquid& borrow(const Bounds& bounds);
    void send_edits();

    /// Calls `displace(liquid, surroundings)` on ever more of the liquid around `bounds`, until it
    /// finds room, and then moves the real particles as it did.
    void displace_near(const Bounds& bounds, const Surroundings& surroundings,
                       const std::function<Bounds(Liquid&, const Surroundings&)>& displace);

    Batch batch_;
    Store store_;
    Pieces pieces_;
    Tiles tiles_;
    Solver solver_;
    std::optional<Checker> checker_;
    Arena arena_;

    Residence liquid_at_, spray_at_;
    std::uint64_t revision_ = 1;
    bool needs_survey_ = true;
    bool has_stepped_ = false; // Since the host last changed the liquid.
    bool has_churned_ = false; // In this step.
    Bounds reach_;             // Of the awake liquid, in this step.

    Loan selected_, borrowed_;
    Vector<Particle> born_;
    Vector<Edit> edits_;
    Vector<MaterialRow> rows_; // As the device has them.
    Vector<MaterialRow> ranges_;
    Vector<Attractor> sources_;
    Vector<Box> spots_;
    Vector<uint> tags_;
    Vector<scoria_vulkan_sample> samples_;
    Buffer materials_, attractors_, stirred_, table_, sums_;

    std::uint32_t speck_count_ = 0;
    Buffer specks_, new_specks_, survivors_;
    Buffer shown_positions_, shown_velocities_, shown_materials_, shown_warmth_, shown_specks_;
};

} // namespace scoria::gpu
