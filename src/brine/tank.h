#pragma once

#include "brine/density.h"
#include "brine/secondaries.h"

#include <optional>

namespace scoria::brine {

/// A world, and its particles as arrays in the order of their emission. Between steps the arrays
/// are the truth: whatever has changed in them is handed to the world before the next.
class Tank {
public:
    explicit Tank(const BrineParams& params) : params_(made_sound(params)), density_(params_.h) {}

    // If one of these three throws, no particle has come or gone.
    void emit(std::vector<Triple> points, float spacing);
    void clear();
    void step(double seconds);

    void push(const Triple& center, float radius, const Triple& change);
    float density(std::size_t index) const;
    float density_at(const Triple& point) const;

    const std::vector<Triple>& positions() const { return positions_; }
    const std::vector<Triple>& velocities() const { return velocities_; }
    const Secondaries& secondaries() const { return secondaries_; }

private:
    struct Reading {
        Triple position, velocity;
    };

    void reserve(std::size_t count);
    void hand_over(const std::vector<Triple>& array, Triple Reading::* field, float limit);
    void read_back(double seconds);
    void rebound(std::size_t index, const Triple& before, double seconds);

    BrineParams params_;
    std::optional<cpp::World> world_; // From the first emit, which may fix the spacing.
    double spacing_ = 0;
    double owed_ = 0; // Seconds, too few for a step so far.
    uint64_t first_id_ = 0;
    std::size_t stepped_ = 0; // How many of the particles have taken a step.

    std::vector<Triple> positions_, velocities_;
    std::vector<Reading> readings_; // What the world last said, or was told.
    Secondaries secondaries_;
    Density density_;

    std::vector<uint64_t> changed_ids_;
    std::vector<scoria_vec3> changes_;
};

} // namespace scoria::brine
