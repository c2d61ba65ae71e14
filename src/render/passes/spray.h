#pragma once

#include "render/targets.h"

namespace scoria::render {

/// Finds how much spray, foam and bubbles cover each pixel.
class Spray {
public:
    void load(Gpu& gpu, scoria_world world, const View& view);
    void draw(Gpu& gpu, const Frame& frame, const Targets& targets, const Buffer& liquid_nearness);

    bool is_present() const { return !specks_.empty(); }

    /// As cover.glsl has them. They mean nothing unless is_present().
    const Buffer& covers() const { return covers_; }

private:
    /// It mirrors specks.comp.
    struct Speck {
        glm::vec3 position;
        float strength;
        glm::vec3 velocity;
        std::uint32_t seed_and_kind;
    };

    std::vector<Speck> specks_;
    Buffer on_device_, covers_;
};

} // namespace scoria::render
