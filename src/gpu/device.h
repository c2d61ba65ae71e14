#pragma once

#include "particles/backend.h"

#include <scoria/scoria_vulkan.h>

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace scoria::gpu {

/// The SPIR-V of a file in shaders/.
std::span<const std::uint32_t> shader_code(std::string_view file);

/// Throws an Error, which says what was being done, unless a Vulkan call succeeded.
void check(VkResult result, const char* doing);

/// As scoria_vulkan_enable.
void enable_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures& features,
                     VkPhysicalDeviceVulkan12Features& features_12);

/// A Vulkan device and the solver's pipelines. Worlds on any threads may share it.
class Device final : public ParticleDevice, public std::enable_shared_from_this<Device> {
public:
    explicit Device(const scoria_vulkan_def& def);
    ~Device() override { destroy(); }

    std::shared_ptr<ParticleBackend> make_particles(double spacing, Memory& memory, Jobs& jobs,
                                                    SimdTarget simd) override;

    VkDevice handle() const { return def_.device; }
    std::uint32_t queue_family() const { return def_.queue_family; }
    const VkPhysicalDeviceProperties& properties() const { return properties_; }
    bool is_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    bool checks() const { return def_.check; }
    std::uint32_t clock_bits() const { return clock_bits_; }

    VkDescriptorSetLayout set_layout() const { return set_layout_; }
    VkPipelineLayout layout() const { return layout_; }
    VkPipeline pipeline(std::string_view shader, std::uint32_t variant);
    VkResult submit(VkCommandBuffer commands, VkFence fence);

    /// @param is_mapped  Whether the host is to read and write it.
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, bool is_mapped);
    void free(VkDeviceMemory memory, VkDeviceSize size);

private:
    void open_best();
    void make_layouts();
    void destroy();

    scoria_vulkan_def def_;
    VkInstance instance_{}; // Only if the device is its own.
    VkPhysicalDeviceProperties properties_{};
    VkPhysicalDeviceMemoryProperties memory_{};
    std::uint32_t clock_bits_ = 0;
    VkDescriptorSetLayout set_layout_{};
    VkPipelineLayout layout_{};
    std::mutex mutex_; // For the queue and the pipelines.
    std::map<std::pair<std::string_view, std::uint32_t>, VkPipeline> pipelines_;
    std::atomic<std::uint64_t> allocated_ = 0;
};

/// Memory of a device that shaders reach by its address. It starts empty.
class Buffer {
public:
    Buffer() = default;
    /// @param held  A count of bytes that it adds itself to, for as long as it lasts.
    Buffer(Device& device, std::size_t size, bool is_mapped, std::uint64_t& held);
    Buffer(Buffer&& other) noexcept : parts_(std::exchange(other.parts_, {})) {}
    Buffer& operator=(Buffer other) noexcept {
        std::swap(parts_, other.parts_);
        return *this;
    }
    ~Buffer();

    VkBuffer handle() const { return parts_.handle; }
    std::size_t size() const { return parts_.size; }
    std::uint64_t address() const { return parts_.address; }
    std::byte* mapped() const { return static_cast<std::byte*>(parts_.mapped); }

private:
    struct Parts {
        Device* device;
        VkBuffer handle;
        VkDeviceMemory memory;
        std::size_t size, allocated;
        std::uint64_t address;
        void* mapped;
        std::uint64_t* held;
    };

    Parts parts_{};
};

} // namespace scoria::gpu
