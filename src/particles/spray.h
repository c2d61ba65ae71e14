#pragma once

#include "particles/flight.h"
#include "particles/liquid.h"

namespace scoria {

/// All the spray, foam and bubbles. A step calls fly(), then bear() if any liquid is awake, then
/// ride().
class Spray {
public:
    Spray(const Scale& scale, Memory& memory, Jobs& jobs)
        : scale_(scale), jobs_(jobs), specks_(&memory), sorted_(&memory), arena_(memory) {}

    std::size_t size() const { return specks_.size(); }
    Vector<Speck>& specks() { return specks_; }

    void fly(const StepRequest& request, const Surroundings& surroundings);

    /// @param moved  The particles at the end of the step's last substep, in its order.
    void bear(const StepRequest& request, const Substep& substep, std::span<const Particle> moved);
    void ride(const StepRequest& request, const Surroundings& surroundings, Liquid& liquid);

    /// Thins them evenly, if there are more than `budget`.
    void limit(std::uint32_t budget);
    void remove(const Region& region);
    void read(const SprayArrays& arrays) const;
    void visit(Archive& archive, std::size_t material_count);

private:
    const Scale& scale_;
    Jobs& jobs_;
    Vector<Speck> specks_;

    // Not state.
    Vector<Speck> sorted_;
    Arena arena_;
    std::optional<Flight> flight_; // Of this step.
};

/// Appends what the liquid makes in this step, up to the budget, for which there must be room.
void bear_specks(const StepRequest& request, const Substep& substep,
                 std::span<const Particle> moved, const Flight& flight, Vector<Speck>& specks);

/// What riding the liquid needs.
struct Ride {
    Liquid& liquid;
    const Surroundings& surroundings;
    const Flight& flight;
    Jobs& jobs;
    Arena& arena;
    double duration = 0;
};

/// Sorts `specks` by place into `sorted`, and there gives each the kind and the velocity that the
/// liquid around it calls for.
void ride_liquid(const Ride& ride, std::span<const Speck> specks, std::span<Speck> sorted);

} // namespace scoria
