#pragma once

#include "core/random.h"
#include "geometry/shape.h"
#include "geometry/surface.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace scoria::test {

inline Memory& heap() {
    return *std::pmr::new_delete_resource();
}

ShapeRef make(const ShapeSource& source);

ShapeSource box(Vec3 size, Vec3 position = {});
ShapeSource sphere(double radius, Vec3 position = {});
ShapeSource cylinder(double radius, double height, Vec3 position = {});

ShapeRef combine(const std::vector<ShapeSource>& matter, const std::vector<ShapeSource>& cuts = {});

/// Triangles that a source can point to.
struct Soup {
    std::vector<float> vertices;
    std::vector<std::uint32_t> indices;

    ShapeSource source() const;
    std::size_t size() const { return indices.size() / 3; }
    Triangle triangle(std::size_t index) const;
    double signed_volume() const;

    /// With vertices of its own, as in an STL file.
    void add(const Triangle& triangle);
    void add(const Soup& other);
    void flip(std::size_t triangle);
    Soup flipped() const;

    /// By brute force, and by another method than the library's.
    double distance(Vec3 point) const;
};

Soup soup_of(const Shape& shape);
Soup soup_of(const ShapeSource& source);

/// One of the real OBJ models that are kept beside the repository; empty if they are absent.
Soup real_model(const std::string& name);

class Random {
public:
    double between(double low, double high) {
        return low + (high - low) * random_share(0, ++count_);
    }
    Vec3 in(const Bounds& box) {
        return {between(box.min.x, box.max.x), between(box.min.y, box.max.y),
                between(box.min.z, box.max.z)};
    }
    Vec3 direction() { return normalized(in({{-1, -1, -1}, {1, 1, 1}})); }

private:
    std::uint64_t count_ = 0;
};

testing::AssertionResult near(Vec3 found, Vec3 expected, double tolerance);

/// Checks at random points that distance, normal, inside and sweep all tell of the same solid.
void expect_consistent_solid(const Shape& shape, double tolerance, int points = 1000);

} // namespace scoria::test
