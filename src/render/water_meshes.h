#pragma once

#include "render/finishes.h"
#include "render/sources.h"
#include "render/vulkan/gpu.h"

namespace scoria::render {

/// A part of grid water's surface on the device.
struct WaterMesh {
    Buffer vertices, indices;
    std::uint32_t index_count = 0;
    std::vector<Source> glows; ///< From the part's origin.
};

/// Keeps each part on the device for as long as every picture uses it.
class WaterMeshes {
public:
    /// Call it before a picture's first find(), once the picture before is finished.
    void forget_unused();

    const WaterMesh& find(Gpu& gpu, const scoria_water_part& part, const LiquidFinish& finish);

private:
    std::map<std::uint64_t, WaterMesh> used_, unused_;
};

} // namespace scoria::render
