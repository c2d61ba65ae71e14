#include "render/vulkan/stopwatch.h"

#include <algorithm>

namespace scoria::render {
namespace {

constexpr std::uint32_t most_stamps = 1024;

} // namespace

Stopwatch::Stopwatch(const Device& device)
    : device_(device),
      stamps_(device, vkCreateQueryPool,
              VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                    .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                    .queryCount = most_stamps}) {}

void Stopwatch::start(VkCommandBuffer commands) {
    laps_.clear();
    vkCmdResetQueryPool(commands, stamps_, 0, most_stamps);
    lap(commands, "");
}

void Stopwatch::lap(VkCommandBuffer commands, const char* name) {
    if (device_.properties().limits.timestampComputeAndGraphics == VK_TRUE &&
        laps_.size() < most_stamps) {
        vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, stamps_,
                             static_cast<std::uint32_t>(laps_.size()));
        laps_.push_back(name);
    }
}

void Stopwatch::collect() {
    std::array<std::uint64_t, most_stamps> ticks{};
    if (laps_.size() < 2 ||
        vkGetQueryPoolResults(device_, stamps_, 0, static_cast<std::uint32_t>(laps_.size()),
                              sizeof ticks, ticks.data(), sizeof ticks[0],
                              VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return;
    }
    times_.clear();
    const double tick = 1e-6 * static_cast<double>(device_.properties().limits.timestampPeriod);
    for (std::size_t lap = 1; lap < laps_.size(); ++lap) {
        auto time = std::ranges::find(times_, std::string_view(laps_[lap]), &PassTime::name);
        if (time == times_.end()) {
            time = times_.insert(time, {laps_[lap], 0});
        }
        time->milliseconds += tick * static_cast<double>(ticks[lap] - ticks[lap - 1]);
    }
}

} // namespace scoria::render
