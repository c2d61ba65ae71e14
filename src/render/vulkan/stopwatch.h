#pragma once

#include "render/renderer.h"
#include "render/vulkan/owned.h"

namespace scoria::render {

/// Times the passes of a command buffer by the device's own clock.
class Stopwatch {
public:
    explicit Stopwatch(const Device& device);

    void start(VkCommandBuffer commands);

    /// Books what was recorded since the last lap. Laps of one name add up.
    void lap(VkCommandBuffer commands, const char* name);

    /// Call it once the commands have run.
    void collect();

    /// Empty on a device that has no clock.
    std::span<const PassTime> times() const { return times_; }

private:
    const Device& device_;
    Owned<VkQueryPool, vkDestroyQueryPool> stamps_;
    std::vector<const char*> laps_;
    std::vector<PassTime> times_;
};

} // namespace scoria::render
