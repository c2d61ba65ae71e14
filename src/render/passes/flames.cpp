#include "render/passes/flames.h"

#include "render/glow.h"
#include "render/tile_lists.h"
#include "render/tongues.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

// An ember's way while a shutter is open. It mirrors flames.comp.
struct Streak {
    glm::vec3 head;
    float radius; // In pixels.
    glm::vec3 tail;
    float padding = 0;
    glm::vec3 light;
    float more_padding = 0;
};

Streak streak_of(const scoria_ember& ember, const Frame& frame) {
    constexpr float shutter = 0.022F, ember_radius = 0.002F; // s, m
    const Lens& eye = frame.lenses[eye_lens];
    const glm::vec4 luck = glm::unpackUnorm4x8(ember.seed * 0x9E3779B1U);
    const glm::vec3 head = glm::make_vec3(ember.position);
    const float pixels =
        ember_radius * (0.4F + luck.x) * eye.focal_length / std::max(glm::length(head), eye.near);
    // Far ones are drawn wider than they are, and dimmer for it, lest they fall between pixels.
    const float radius = std::clamp(pixels, 0.9F, 3.0F);
    const float tumble = 0.7F + 0.3F * std::sin((14 + 25 * luck.y) * frame.time + 7 * luck.z);
    const glm::vec3 hue = glow_at(750 + 900 * ember.glow);
    return {.head = head,
            .radius = radius,
            .tail = head - glm::make_vec3(ember.velocity) * shutter,
            .light = hue * (5 * ember.glow * tumble * std::sqrt(pixels / radius) / hue.r)};
}

VkRect2D area_of(const Streak& streak, const Lens& eye) {
    const float depth =
        std::min(glm::dot(streak.head, eye.forward), glm::dot(streak.tail, eye.forward));
    if (depth < 2 * eye.near) {
        return {};
    }
    Footprint footprint;
    const glm::vec3 margin = (eye.right + eye.up) * (streak.radius * depth / eye.focal_length);
    for (const glm::vec3 end : {streak.head, streak.tail}) {
        footprint.add(eye, end + margin);
        footprint.add(eye, end - margin);
    }
    return footprint.area(eye.size);
}

VkRect2D area_of(const Tongue& tongue, const Lens& eye) {
    const auto reach = [&](glm::vec3 way) {
        const float along = glm::dot(way, tongue.axis);
        return way * std::sqrt(glm::mix(tongue.radius * tongue.radius,
                                        tongue.half_length * tongue.half_length, along * along));
    };
    const glm::mat3 box(reach(eye.right), reach(eye.up), reach(eye.forward));
    if (glm::dot(tongue.center, eye.forward) < tongue.radius) {
        return {};
    }
    Footprint footprint;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side = 2.0F * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0F;
        footprint.add(eye, tongue.center + box * side);
    }
    return footprint.area(eye.size);
}

template <class Thing>
void upload(Gpu& gpu, const std::vector<Thing>& things, const Lens& eye, Buffer& buffer,
            Buffer& list_buffer) {
    std::vector<VkRect2D> areas;
    areas.reserve(things.size());
    for (const Thing& thing : things) {
        areas.push_back(area_of(thing, eye));
    }
    const std::vector<std::uint32_t> lists = tile_lists(areas, eye.size);
    gpu.upload(buffer, std::as_bytes(std::span(things)));
    gpu.upload(list_buffer, std::as_bytes(std::span(lists)));
}

} // namespace

void Flames::load(Gpu& gpu, scoria_world world, const Frame& frame, const View& view,
                  GlowField& glow) {
    auto fire = cpp::sized<scoria_fire_view>();
    cpp::check(scoria_fire_map(world, view.camera.eye(), &fire));
    is_present_ = fire.flame_count + fire.ember_count > 0;
    if (!is_present_) {
        return;
    }
    if (picture_.size != frame.size()) {
        picture_ = gpu.target(hdr_format, frame.size());
    }
    auto laws = cpp::defaults<scoria_world_def>();
    cpp::check(scoria_world_get(world, &laws));
    const std::vector<Tongue> tongues =
        tongues_of({fire.flames, fire.flame_count}, frame, to_glm(laws.gravity));
    for (const Tongue& tongue : tongues) {
        glow.add_flame({tongue.center, tongue.light(), tongue.half_length});
    }
    std::vector<Streak> streaks;
    streaks.reserve(fire.ember_count);
    for (const scoria_ember& ember : std::span(fire.embers, fire.ember_count)) {
        streaks.push_back(streak_of(ember, frame));
    }
    upload(gpu, tongues, frame.lenses[eye_lens], tongues_, tongue_lists_);
    upload(gpu, streaks, frame.lenses[eye_lens], streaks_, streak_lists_);
}

void Flames::draw(Gpu& gpu, const Targets& targets, const Steam& steam) const {
    if (!is_present_) {
        return;
    }
    gpu.for_pixels("flames.comp", picture_.size,
                   {tongues_, tongue_lists_, streaks_, streak_lists_, targets.depths,
                    steam.veil(gpu), picture_},
                   bytes_of(steam.shrink()));
    gpu.lap("flames");
}

} // namespace scoria::render
