#pragma once

#include "api/test_world.h"

#include <random>

namespace scoria::test {

/// Makes calls of every kind at random, with handles of any age. Many are refused.
class Meddler {
public:
    Meddler(scoria_world world, uint64_t seed) : world_(world), random_(seed) {}

    static scoria_world_def any_laws(uint64_t seed);

    scoria_status call();
    scoria_status query();

    /// Adds a body or some liquid that nothing drives, heats or burns.
    scoria_status add_passive_matter();

private:
    uint32_t below(uint32_t end) { return static_cast<uint32_t>(random_() % end); }
    double between(double low, double high) { return low + (high - low) * below(10001) / 10000; }
    scoria_vec3 vector(double most) {
        return {between(-most, most), between(-most, most), between(-most, most)};
    }
    scoria_vec3 place() { return {between(-0.4, 0.4), between(0.1, 0.7), between(-0.4, 0.4)}; }
    scoria_quat turn() { return {between(-1, 1), between(-1, 1), between(-1, 1), 1}; }

    /// Mostly one that lives, and else one that once did.
    uint64_t any(scoria_kind kind);
    scoria_body any_body() { return {any(SCORIA_KIND_BODY)}; }
    scoria_material any_of(std::initializer_list<const char*> materials);
    scoria_material any_liquid() {
        return any_of({"water", "water", "oil", "honey", "lava", "wax"});
    }
    scoria_shape new_shape();
    scoria_region region();

    scoria_body_def body_def();
    scoria_status add_body();
    scoria_status add_liquid();
    scoria_status add_joint();
    scoria_status add_fixture();
    scoria_status change_body();
    scoria_status change_liquid();
    scoria_status change_laws();
    scoria_status destroy_something();

    scoria_world world_;
    std::mt19937_64 random_;
    std::vector<uint64_t> seen_{0};
};

} // namespace scoria::test
