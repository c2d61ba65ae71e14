#pragma once

// The simple things that a host puts in a world: shapes, drains, forces, gravities, heaters
// and sensors.

#include "body/body.h"
#include "particles/backend.h"

#include <optional>

namespace scoria {

/// A shape that the host has a handle to.
struct ShapeEntry {
    SharedShape shared;

    void visit(Archive& archive, ShapeLinks& shapes) { shapes.link(archive, shared); }
};

/// The frame of the body `on`, or the world's if that is null; nothing if the body is gone.
std::optional<Pose> frame_of(const HandlePool<Body>& bodies, Handle on);

/// A region as the host described it, which may ride on a body.
struct Mount {
    Handle shape_handle; // For reading back; the shape outlives it.
    SharedShape shape;
    Pose pose;
    Handle on;
    std::uint32_t mask = ~0U;

    /// Where it is now; nothing while its body is gone.
    std::optional<Region> locate(const HandlePool<Body>& bodies) const;

    void visit(Archive& archive, ShapeLinks& shapes);
};

struct Drain {
    Mount mount;

    void check() const;
    void visit(Archive& archive, ShapeLinks& shapes) { mount.visit(archive, shapes); }
};

struct Force {
    Mount mount;
    Vec3 acceleration;
    double attract = 0;

    void check() const;
    void visit(Archive& archive, ShapeLinks& shapes);
};

struct Gravity {
    Vec3 position;
    double radius = 1, strength = 9.81;

    Vec3 pull_at(Vec3 point) const;
    void check() const;
    void visit(Archive& archive) { archive.values(position, radius, strength); }
};

struct Heater {
    Mount mount;
    double power = 0;

    void check() const;
    void visit(Archive& archive, ShapeLinks& shapes);
};

/// The liquid in a region.
struct LiquidReading {
    std::uint32_t particles = 0;
    double mass = 0, temperature = 0, speed = 0;
    Vec3 velocity;

    LiquidReading& operator+=(const LiquidReading& other) {
        const double share = other.mass > 0 ? other.mass / (mass + other.mass) : 0;
        return *this = {particles + other.particles, mass + other.mass,
                        temperature + (other.temperature - temperature) * share,
                        std::max(speed, other.speed),
                        velocity + (other.velocity - velocity) * share};
    }
};

/// A value that holds for as long as a revision and a place stay the same.
template <class T>
class Remembered {
public:
    template <class Measure>
    const T& get(std::uint64_t revision, const Pose& pose, const Measure& measure) {
        if (!value_ || revision != revision_ || pose != pose_) {
            value_ = measure();
            revision_ = revision;
            pose_ = pose;
        }
        return *value_;
    }

private:
    std::optional<T> value_;
    std::uint64_t revision_ = 0;
    Pose pose_;
};

struct Sensor {
    Mount mount;
    Handle material;       // Null sees all.
    bool occupied = false; // At the end of the latest step.

    // Not state: these only save measuring again.
    Remembered<LiquidReading> liquid, water;
    Remembered<bool> is_wet; // With grid water.
    Remembered<double> solid_mass;

    bool sees(std::uint32_t row) const { return !material || material.index() == row; }
    void forget() {
        liquid = water = {};
        is_wet = {};
        solid_mass = {};
    }
    void check() const;
    void visit(Archive& archive, ShapeLinks& shapes);
};

} // namespace scoria
