#include "render/passes/spray.h"

#include <glm/gtc/type_ptr.hpp>
#include <scoria/scoria.hpp>

#include <cstring>

namespace scoria::render {
namespace {

// As scoria_vulkan_view has it.
struct Speck {
    glm::vec3 position;
    float age;
    glm::vec3 velocity;
    float lifetime;
    std::uint32_t seed, kind, material, spare;
};

} // namespace

void Spray::load(Gpu& gpu, scoria_world world, const View& view,
                 const std::optional<scoria_vulkan_view>& shared) {
    count_ = 0;
    if (view.is_raw()) {
        return;
    }
    if (shared) {
        count_ = shared->spray_count;
        specks_ = {shared->spray};
        return;
    }
    auto spray = cpp::sized<scoria_spray_view>();
    cpp::check(scoria_spray_map(world, view.camera.eye(), &spray));
    count_ = spray.count;
    std::byte* staged = gpu.upload_later(specks_, count_ * sizeof(Speck));
    for (std::size_t index = 0; index < count_; ++index) {
        const Speck speck{glm::make_vec3(spray.position + 3 * index),
                          spray.age[index],
                          glm::make_vec3(spray.velocity + 3 * index),
                          spray.lifetime[index],
                          spray.seed[index],
                          spray.kind[index]};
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
