// The C boundary. brine has no way to tell why a call failed, so one that does just has no effect.

#include "brine/tank.h"

#include <algorithm>
#include <cmath>
#include <new>

using scoria::brine::Triple;

struct Brine : scoria::brine::Tank {
    using Tank::Tank;
};

namespace {

/// @return Whether `work` ran to its end.
template <class Work>
bool attempt(const Work& work) noexcept {
    try {
        work();
        return true;
    } catch (...) {
        return false;
    }
}

Triple triple_at(const float* xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

const float* floats_of(const std::vector<Triple>& triples) {
    return reinterpret_cast<const float*>(triples.data());
}

/// Emits `point_at(index)` for each index below `count`.
template <class PointAt>
int emit(Brine& brine, double count, float spacing, const PointAt& point_at) {
    const auto room = static_cast<double>(SCORIA_MAX_PARTICLES - brine.positions().size());
    if (!(count >= 1 && count <= room && spacing > 0 && std::isfinite(spacing))) {
        return -1;
    }
    const bool done = attempt([&] {
        std::vector<Triple> points(static_cast<size_t>(count));
        for (size_t index = 0; index < points.size(); ++index) {
            points[index] = point_at(index);
        }
        brine.emit(std::move(points), spacing);
    });
    return done ? static_cast<int>(count) : -1;
}

} // namespace

BrineParams brine_default_params() {
    return {.gravity = 9.81F,
            .rest_density = 1000,
            .h = 0.16F,
            .mass = 0,
            .epsilon = 100,
            .viscosity = 0.03F,
            .restitution = 0.05F,
            .damping = 0.01F,
            .surface_tension = 0.1F,
            .vorticity = 0.1F,
            .iterations = 4,
            .secondary = 0,
            .bounds_min = {-1, 0, -1},
            .bounds_max = {1, 2, 1}};
}

Brine* brine_new(const BrineParams* params) {
    return new (std::nothrow) Brine(params != nullptr ? *params : brine_default_params());
}

void brine_free(Brine* brine) {
    delete brine;
}

void brine_clear(Brine* brine) {
    if (brine != nullptr) {
        attempt([&] { brine->clear(); });
    }
}

int brine_emit_box(Brine* brine, const float lo[3], const float hi[3], float spacing) {
    if (brine == nullptr || lo == nullptr || hi == nullptr || !(spacing > 0)) {
        return -1;
    }
    Triple counts{};
    for (size_t axis = 0; axis < 3; ++axis) {
        const float extent = hi[axis] - lo[axis];
        if (!(extent > 0)) {
            return -1;
        }
        counts[axis] = std::max(std::trunc(extent / spacing), 1.0F);
    }
    return emit(*brine, double{counts[0]} * counts[1] * counts[2], spacing, [&](size_t index) {
        Triple point{};
        for (size_t axis = 0; axis < 3; ++axis) {
            const auto count = static_cast<size_t>(counts[axis]);
            point[axis] = lo[axis] + (static_cast<float>(index % count) + 0.5F) * spacing;
            index /= count;
        }
        return point;
    });
}

int brine_emit(Brine* brine, const float* xyz, size_t n, float spacing) {
    if (brine == nullptr || xyz == nullptr) {
        return -1;
    }
    return emit(*brine, static_cast<double>(n), spacing,
                [&](size_t index) { return triple_at(xyz + 3 * index); });
}

size_t brine_count(const Brine* brine) {
    return brine != nullptr ? brine->positions().size() : 0;
}

const char* brine_version() {
    return BRINE_VERSION;
}

void brine_step(Brine* brine, float dt) {
    if (brine != nullptr && dt > 0) {
        attempt([&] { brine->step(dt); });
    }
}

const float* brine_positions(const Brine* brine) {
    return brine != nullptr ? floats_of(brine->positions()) : nullptr;
}

const float* brine_velocities(const Brine* brine) {
    return brine != nullptr ? floats_of(brine->velocities()) : nullptr;
}

float brine_density(const Brine* brine, size_t i) {
    return brine != nullptr ? brine->density(i) : 0;
}

float brine_density_at(const Brine* brine, const float p[3]) {
    return brine != nullptr && p != nullptr ? brine->density_at(triple_at(p)) : 0;
}

void brine_apply_force(Brine* brine, float dt, const float p[3], float r, const float f[3]) {
    if (brine != nullptr && p != nullptr && f != nullptr && r > 0) {
        brine->push(triple_at(p), r, {f[0] * dt, f[1] * dt, f[2] * dt});
    }
}

size_t brine_secondary_count(const Brine* brine) {
    return brine != nullptr ? brine->secondaries().ages.size() : 0;
}

const float* brine_secondary_positions(const Brine* brine) {
    return brine != nullptr ? floats_of(brine->secondaries().positions) : nullptr;
}

const float* brine_secondary_ages(const Brine* brine) {
    return brine != nullptr ? brine->secondaries().ages.data() : nullptr;
}

const unsigned char* brine_secondary_types(const Brine* brine) {
    return brine != nullptr ? brine->secondaries().types.data() : nullptr;
}
