#include "render/passes/glow_field.h"

#include "render/lattice.h"

#include <algorithm>

namespace scoria::render {
namespace {

constexpr std::size_t most_sources = 160;
constexpr Size field_size{48, 32};
constexpr std::uint32_t field_layers = 40;

// One over pi, and a gain: a glow is drawn far dimmer than it is, and would light too little.
constexpr float strength_of_light = 1.5F;

// It mirrors glow_field.comp.
struct Source {
    glm::vec3 position;
    float strength;
};

} // namespace

void GlowField::add(glm::vec3 position, glm::vec3 light) {
    if (light.r > 0) {
        sources_.push_back({position, light});
    }
}

void GlowField::join(float width, glm::vec3 anchor) {
    for (Gathered& source : sources_) {
        source.key = cube_key(source.position + anchor, width);
    }
    std::ranges::stable_sort(sources_, {}, &Gathered::key);
    auto last = sources_.begin();
    for (auto next = last + 1; next != sources_.end(); ++next) {
        if (next->key == last->key) {
            last->light += next->light;
            last->position += (next->position - last->position) * (next->light.r / last->light.r);
        } else {
            *++last = *next;
        }
    }
    sources_.erase(last + 1, sources_.end());
}

void GlowField::spread(Gpu& gpu, Frame& frame) {
    if (field_.handle == VK_NULL_HANDLE) {
        field_ = gpu.target(hdr_format, field_size, 0, field_layers);
    }
    if (sources_.empty()) {
        return;
    }
    // The cubes stay with the world, so that the light is steady as the camera moves.
    for (float width = 2 * frame.spacing; sources_.size() > most_sources; width *= 2) {
        join(width, frame.anchor);
    }
    glm::vec3 total{};
    std::vector<Source> sources;
    sources.reserve(sources_.size());
    for (const Gathered& source : sources_) {
        total += source.light;
        sources.push_back({source.position, source.light.r * strength_of_light});
    }
    // Somewhat paler than the glow itself, as the eye takes it when it is lit by that.
    frame.glow_color = total / total.r + glm::vec3(0, 0.15F, 0.025F);
    frame.has_glow = 1;
    gpu.set_constants(bytes_of(frame));
    gpu.upload(uploaded_, std::as_bytes(std::span(sources)));
    gpu.for_pixels("glow_field.comp", field_size, {uploaded_, field_},
                   bytes_of(static_cast<std::uint32_t>(sources.size())), field_layers);
    gpu.lap("glow");
}

} // namespace scoria::render
