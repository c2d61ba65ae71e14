#pragma once

#include "scene/specs.h"

namespace scoria::scene {

/// Makes shapes, and gives up their handles when it ends. What was made with them keeps them.
class ShapeBuilder {
public:
    explicit ShapeBuilder(scoria_world world) : world_(world) {}
    ShapeBuilder(const ShapeBuilder&) = delete;
    ShapeBuilder& operator=(const ShapeBuilder&) = delete;
    ~ShapeBuilder();

    /// The shape in its own frame: scaled and stood up, with its pose left to the caller.
    scoria_shape shape(const ShapeSpec& spec) { return create(spec, {}); }

    /// With its pose built in.
    scoria_shape placed(const ShapeSpec& spec) { return create(spec, spec.pose); }

    scoria_region region(const ShapeSpec& spec, scoria_body on = {});

    /// The same space, with the region's position at its centre of volume.
    scoria_region centered_region(const ShapeSpec& spec, scoria_body on);

private:
    scoria_shape create(const ShapeSpec& spec, const Pose& pose);

    scoria_world world_;
    std::vector<scoria_shape> shapes_;
};

} // namespace scoria::scene
