#include "render/passes/glow_field.h"

#include <algorithm>

namespace scoria::render {
namespace {

constexpr std::size_t most_sources = 160;
constexpr Size field_size{48, 32};
constexpr std::uint32_t field_layers = 40;

// One over pi, and a gain: a glow is drawn far dimmer than it is, and would light too little.
constexpr float strength_of_light = 1.5F;

// It mirrors glow_field.comp.
struct Lamp {
    glm::vec3 position;
    float strength;
    float radius;
    glm::vec3 padding{};
};

struct Pass {
    std::uint32_t source_count;
    float brightest;
};

} // namespace

void GlowField::begin() {
    sources_.clear();
    from_flames_ = 0;
}

void GlowField::add_flame(const Source& flame) {
    if (flame.strength() > 0) {
        sources_.push_back(flame);
        from_flames_ += flame.strength();
    }
}

void GlowField::add(glm::vec3 position, glm::vec3 light) {
    if (light.r > 0) {
        sources_.push_back({position, light});
    }
}

void GlowField::spread(Gpu& gpu, Frame& frame) {
    if (field_.handle == VK_NULL_HANDLE) {
        field_ = gpu.target(hdr_format, field_size, 0, field_layers);
    }
    if (sources_.empty()) {
        return;
    }
    join_sources(sources_, most_sources, 2 * frame.spacing, frame.anchor);
    Source total{};
    std::vector<Lamp> lamps;
    lamps.reserve(sources_.size());
    for (const Source& source : sources_) {
        total.light += source.light;
        lamps.push_back({source.position, source.strength() * strength_of_light, source.radius});
    }
    // Somewhat paler than the glow itself, as the eye takes it when it is lit by that.
    frame.glow_color = total.light / total.strength() + glm::vec3(0, 0.15F, 0.025F);
    frame.has_glow = 1;
    gpu.set_constants(bytes_of(frame));
    gpu.upload(uploaded_, std::as_bytes(std::span(lamps)));
    // What stands in a fire must not be lit so brightly that the flames are lost against it.
    const Pass pass{static_cast<std::uint32_t>(lamps.size()),
                    glm::mix(8.0F, 1.8F, std::min(from_flames_ / total.strength(), 1.0F))};
    gpu.for_pixels("glow_field.comp", field_size, {uploaded_, field_}, bytes_of(pass),
                   field_layers);
    gpu.lap("glow");
}

} // namespace scoria::render
