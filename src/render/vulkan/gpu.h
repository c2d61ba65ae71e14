#pragma once

#include "render/vulkan/pipelines.h"
#include "render/vulkan/stopwatch.h"

namespace scoria::render {

using Bytes = std::span<const std::byte>;

template <class Value>
Bytes bytes_of(const Value& value) {
    return std::as_bytes(std::span(&value, 1));
}

/// Records one batch of work at a time. Each piece of work sees the results of all before it, and
/// each shader finds the frame's constants at binding 0, with its own bindings after that.
class Gpu {
public:
    using Bindings = std::initializer_list<Binding>;

    Gpu(const Device& device, std::size_t constant_bytes);

    /// Waits for the batch before, so anything that it used may then be freed.
    void begin();
    void submit();
    void wait();

    const VkPhysicalDeviceLimits& limits() const { return device_.properties().limits; }
    Memory& memory() { return memory_; }

    /// Whether the world's particles lie on this device.
    bool holds(scoria_world world) const;

    /// Makes the buffer at least this large. If it has to grow, what it held is lost.
    void reserve(Buffer& buffer, std::size_t size);

    /// For shaders to write and sample, and for whatever `usage` adds.
    Texture target(VkFormat format, Size size, VkImageUsageFlags usage = 0,
                   std::uint32_t layers = 1);

    /// With all its smaller levels.
    Texture picture(const Image& image, VkFormat format);

    /// Reserves `buffer`, and copies the bytes to it.
    void upload(Buffer& buffer, Bytes bytes);

    /// Likewise, for the bytes that are written to the result before submit().
    std::byte* upload_later(Buffer& buffer, std::size_t size);

    void download(const Texture& texture, const Buffer& buffer);
    void copy(const Texture& from, const Texture& to);
    void zero(const Buffer& buffer, std::size_t size);
    void set_constants(Bytes constants);

    Binding smooth(const Texture& texture,
                   VkSamplerAddressMode edges = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE) const {
        return {texture, smooth_samplers_.at(edges)};
    }
    Binding exact(const Texture& texture) const { return {texture, exact_sampler_}; }

    /// For a shader with groups of 16 by 8.
    void for_pixels(std::string_view shader, Size size, Bindings bindings, Bytes push = {},
                    std::uint32_t layers = 1);

    /// For one that finds its group with group_index().
    void for_groups(std::string_view shader, std::uint32_t groups, Bindings bindings,
                    Bytes push = {});

    void begin_canvas(Canvas canvas);
    void cull(VkCullModeFlags sides); ///< Until the canvas ends.
    void use_mesh(const Buffer& vertices, const Buffer& indices);
    void draw(std::string_view fragment_shader, std::uint32_t first_index,
              std::uint32_t index_count, Bindings bindings, Bytes push);
    void end_canvas();

    void lap(const char* pass);
    std::span<const PassTime> pass_times() const { return stopwatch_.times(); }

private:
    using Sampler = Owned<VkSampler, vkDestroySampler>;

    Texture make_texture(VkFormat format, Size size, VkImageUsageFlags usage, std::uint32_t layers,
                         std::uint32_t levels);
    VkDeviceSize stage(std::size_t size);
    std::vector<Binding> with_constants(Bindings bindings) const;
    void bind(VkPipelineBindPoint point, const Pipeline& pipeline,
              std::span<const Binding> bindings, Bytes push);
    void dispatch(std::string_view shader, VkExtent3D groups, Bindings bindings, Bytes push);
    void finish_work();

    const Device& device_;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors_;
    Memory memory_;
    Pipelines pipelines_;
    Stopwatch stopwatch_;
    Owned<VkCommandPool, vkDestroyCommandPool> pool_;
    Owned<VkFence, vkDestroyFence> done_;
    VkCommandBuffer commands_{};
    bool is_running_ = false;
    std::vector<Sampler> smooth_samplers_; // By address mode.
    Sampler exact_sampler_;
    Buffer constants_, staging_;
    VkDeviceSize staged_ = 0;
    std::vector<Buffer> retired_; // Replaced, but still named by the batch.
    Canvas canvas_;
};

} // namespace scoria::render
