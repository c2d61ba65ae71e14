#include "render/passes/spray.h"

#include <glm/gtc/type_ptr.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>
#include <cstring>

namespace scoria::render {
namespace {

// It mirrors specks.comp.
struct Speck {
    glm::vec3 position;
    float strength;
    glm::vec3 velocity;
    std::uint32_t seed_and_kind;
};

} // namespace

void Spray::load(Gpu& gpu, scoria_world world, const View& view) {
    count_ = 0;
    if (view.is_raw()) {
        return;
    }
    auto spray = cpp::sized<scoria_spray_view>();
    cpp::check(scoria_spray_map(world, view.camera.eye(), &spray));
    count_ = spray.count;
    std::byte* staged = gpu.upload_later(specks_, count_ * sizeof(Speck));
    for (std::size_t index = 0; index < count_; ++index) {
        // It comes in quickly, and fades over the later part of its life.
        constexpr float rise_seconds = 0.04F, fading_share = 0.6F;
        const float age = spray.age[index];
        const float strength = std::min(
            {0.3F + age / rise_seconds, (1 - age / spray.lifetime[index]) / fading_share, 1.0F});
        const Speck speck{glm::make_vec3(spray.position + 3 * index), std::max(strength, 0.0F),
                          glm::make_vec3(spray.velocity + 3 * index),
                          spray.seed[index] << 2 | spray.kind[index]};
        std::memcpy(staged + index * sizeof speck, &speck, sizeof speck);
    }
}

void Spray::draw(Gpu& gpu, const Frame& frame, const Targets& targets,
                 const Buffer& liquid_nearness) {
    const std::size_t bytes = is_present() ? frame.pixels() * 4 * sizeof(std::uint32_t) : 0;
    gpu.reserve(covers_, bytes);
    if (!is_present()) {
        return;
    }

    gpu.zero(covers_, bytes);
    gpu.for_groups(
        "specks.comp", count_,
        {specks_, targets.depths, liquid_nearness, gpu.exact(targets.shadow_map), covers_},
        bytes_of(count_));
    gpu.lap("spray");
}

} // namespace scoria::render
