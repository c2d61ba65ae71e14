#pragma once

// A shape is a small tree of forms: one for its kind, inside others that hollow and place it.

#include "geometry/shape.h"
#include "geometry/surface.h"

#include <utility>

namespace scoria {

/// What forms are built with.
struct Workshop {
    Memory& memory;
    SimdTarget simd;
};

/// How to turn a form into triangles.
struct Faceting {
    int segments = 64;       // To a full circle; a multiple of four.
    bool with_meshes = true; // If not, the user's meshes are left out.
};

struct Facets {
    explicit Facets(Memory& memory) : solid(memory), sheets(memory) {}

    void add(const Facets& other) {
        solid.add(other.solid);
        sheets.add(other.sheets);
    }
    template <class Map>
    void move_vertices(const Map& map) {
        for (Surface* surface : {&solid, &sheets}) {
            for (Vec3& vertex : surface->vertices) {
                vertex = map(vertex);
            }
        }
    }

    Surface solid;  // Closed and facing outward. Its pieces may overlap.
    Surface sheets; // Two-sided.
};

/// The queries mean what they do on a Shape. Inside a solid, `nearest` answers at any depth.
class Form {
public:
    Form() = default;
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;
    virtual ~Form() = default;

    /// How far it extends along a direction of unit length. May be too large.
    virtual double extent(Vec3 direction) const = 0;
    virtual void nearest(std::span<const Vec3> points, double reach,
                         std::span<Nearest> results) const = 0;
    virtual bool contains(Vec3 point) const = 0;
    virtual std::optional<Hit> sweep(Vec3 from, Vec3 to) const = 0;
    virtual void facet(Faceting faceting, Facets& facets) const = 0;

    /// Nothing if the volume has to be sampled.
    virtual std::optional<Solidity> exact_solidity() const { return std::nullopt; }

    /// Whether it has `facet_shell`, which adds the triangles of a shell around it directly.
    virtual bool facets_its_shell() const { return false; }
    virtual void facet_shell(double /*thickness*/, Faceting /*faceting*/,
                             Surface& /*shell*/) const {}

    /// Whether its facets are too coarse for bodies to rest on, which then need tiles of it.
    virtual bool is_vast() const { return false; }

    /// About how many triangles `facet` makes.
    virtual std::size_t facet_cost(Faceting faceting) const = 0;

    Bounds bounds() const {
        return {{-extent({-1, 0, 0}), -extent({0, -1, 0}), -extent({0, 0, -1})},
                {extent({1, 0, 0}), extent({0, 1, 0}), extent({0, 0, 1})}};
    }
    Nearest nearest_to(Vec3 point, double reach = infinity) const {
        Nearest result;
        nearest({&point, 1}, reach, {&result, 1});
        return result;
    }
};

using FormRef = std::shared_ptr<const Form>;

/// How many points a form keeps on the stack while it passes them to another.
inline constexpr std::size_t relay_batch = 64;

template <class Kind, class... Arguments>
std::shared_ptr<const Kind> make_in(Memory& memory, Arguments&&... arguments) {
    return std::allocate_shared<Kind>(std::pmr::polymorphic_allocator<Kind>(&memory),
                                      std::forward<Arguments>(arguments)...);
}

inline Vec3 times(Vec3 a, Vec3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

inline Vec3 over(Vec3 a, Vec3 b) {
    return {a.x / b.x, a.y / b.y, a.z / b.z};
}

inline Vec3 absolute(Vec3 a) {
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

inline Vec3 signs(Vec3 a) {
    return {a.x < 0 ? -1.0 : 1.0, a.y < 0 ? -1.0 : 1.0, a.z < 0 ? -1.0 : 1.0};
}

inline int largest_axis(Vec3 a) {
    const int of_first_two = a.x >= a.y ? 0 : 1;
    return a[of_first_two] >= a.z ? of_first_two : 2;
}

inline double largest(Vec3 a) {
    return std::max(std::max(a.x, a.y), a.z);
}

inline double extent_of(const Bounds& bounds, Vec3 direction) {
    const Vec3 farthest = max(times(bounds.min, direction), times(bounds.max, direction));
    return farthest.x + farthest.y + farthest.z;
}

inline double squared_distance(const Bounds& bounds, Vec3 point) {
    const Vec3 gap = max(max(bounds.min - point, point - bounds.max), Vec3{});
    return dot(gap, gap);
}

/// The part of a line that lies inside something convex, in shares of a path along it.
struct Passage {
    double enter = -infinity, leave = infinity;
    Vec3 normal; // Where it enters.

    /// Whether any of the path itself is in it.
    bool touched() const { return enter <= leave && enter <= 1 && leave >= 0; }

    /// Keeps what lies between two planes across an axis.
    void clip(int axis, double low, double high, Vec3 from, Vec3 path) {
        if (path[axis] == 0) {
            leave = from[axis] < low || from[axis] > high ? -infinity : leave;
            return;
        }
        const double at_low = (low - from[axis]) / path[axis];
        const double at_high = (high - from[axis]) / path[axis];
        if (std::min(at_low, at_high) > enter) {
            enter = std::min(at_low, at_high);
            normal = {};
            normal[axis] = path[axis] > 0 ? -1 : 1;
        }
        leave = std::min(leave, std::max(at_low, at_high));
    }
};

inline Passage passage_through(const Bounds& bounds, Vec3 from, Vec3 path) {
    Passage passage;
    for (int axis = 0; axis < 3; ++axis) {
        passage.clip(axis, bounds.min[axis], bounds.max[axis], from, path);
    }
    return passage;
}

inline void keep_earlier(std::optional<Hit>& first, const std::optional<Hit>& other) {
    if (other && (!first || other->share < first->share)) {
        first = other;
    }
}

} // namespace scoria
