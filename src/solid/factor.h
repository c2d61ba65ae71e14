#pragma once

#include "solid/model.h"

namespace scoria {

inline float sum_of(Lanes lanes) {
    lanes += __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3);
    lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5);
    return lanes[0] + lanes[1];
}

/// Three numbers for each node, and then zeros.
using Packed = std::span<Lanes>;

inline float* numbers_of(Packed packed) {
    return reinterpret_cast<float*>(packed.data());
}

inline float dot_of(const Lanes* a, const Lanes* b, std::size_t count) {
    Lanes sum{};
    for (std::size_t index = 0; index < count; ++index) {
        sum += a[index] * b[index];
    }
    return sum_of(sum);
}

inline void take_away(Lanes* from, const Lanes* what, float times, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        from[index] -= what[index] * times;
    }
}

inline void pack(std::span<const Vec3> field, double scale, Packed packed) {
    packed.back() = Lanes{};
    float* numbers = numbers_of(packed);
    for (const Vec3 value : field) {
        *numbers++ = static_cast<float>(value.x * scale);
        *numbers++ = static_cast<float>(value.y * scale);
        *numbers++ = static_cast<float>(value.z * scale);
    }
}

/// Which stiffness a factor has.
struct Stiffening {
    double softness = 0;
    /// Tension over the modulus. What is taut resists being pushed aside, as a string does.
    double tautness = 0;
    std::span<const Vec3> basis{}; // The shifts at which it is taken; empty for none.
};

/// Cholesky's L of a model's mass plus `softness` times its stiffness. Lᵀ times the nodes' speeds
/// is their *plain* form, in which inertia is the same every way, and so contact is as simple as it
/// is for a particle. It is found in doubles and kept in floats.
class Factor {
public:
    explicit Factor(Memory& memory) : rows_(&memory), values_(&memory), rigid_(&memory) {}

    /// @param scratch  Working memory.
    void make(const Model& model, const Stiffening& stiffening, Vector<double>& scratch);

    // In place, from impulses on the nodes to what they add to the plain speeds. What would move
    // the body as a whole is left out, since its frame has that.
    void soften(Packed impulses) const;
    /// Eight at once: `columns` has Lanes for each number.
    void soften_columns(std::span<Lanes> columns) const;

    void to_plain(std::span<const Vec3> speeds, Packed plain) const;
    /// It spoils `plain`.
    void from_plain(Packed plain, double scale, std::span<Vec3> speeds) const;

private:
    struct Row {
        std::uint32_t start = 0;  // In `values_`.
        std::uint32_t first = 0;  // The Lanes of a Packed that it begins at,
        std::uint32_t length = 0; // and how many it covers. It is zero from its diagonal on.
        float inverse = 0;        // Of its diagonal; zero at a pin.
    };

    void lay_out(const Model& model);
    void assemble(const Model& model, const Stiffening& stiffening, std::span<double> matrix) const;
    void decompose(const Model& model, std::span<double> matrix);
    void find_rigid_modes(const Model& model);
    void solve_columns(std::span<Lanes> columns) const;
    void leave_out_rigid(Packed plain) const;

    Vector<Row> rows_;
    Vector<Lanes> values_;
    Vector<Lanes> rigid_; // Six Packed, at right angles and of unit length; none if it is pinned.
};

} // namespace scoria
