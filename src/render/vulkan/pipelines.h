#pragma once

#include "render/vulkan/memory.h"
#include "render/vulkan/owned.h"

#include <map>
#include <span>

namespace scoria::render {

/// What a shader finds at one binding. Bindings are numbered in the order given.
struct Binding {
    /// As a storage buffer.
    Binding(const Buffer& source, VkDescriptorType kind = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
        : type(kind), buffer{source.handle, 0, VK_WHOLE_SIZE} {}

    /// As a storage image.
    Binding(const Texture& source)
        : type(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE),
          image{VK_NULL_HANDLE, source.view, VK_IMAGE_LAYOUT_GENERAL} {}

    Binding(const Texture& source, VkSampler sampler)
        : type(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER),
          image{sampler, source.view, VK_IMAGE_LAYOUT_GENERAL} {}

    VkDescriptorType type;
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
};

/// Model::Vertex through solid.vert, or scoria_water_vertex through water.vert.
enum class Vertices : std::uint8_t { solid, water };

/// What triangles are drawn into. Depth is reversed, so nearer is greater.
struct Canvas {
    std::vector<const Texture*> colors;
    const Texture* depth = nullptr;
    bool blends = false; ///< With premultiplied alpha.

    /// Of the colours. Depth is always cleared.
    VkAttachmentLoadOp start = VK_ATTACHMENT_LOAD_OP_DONT_CARE;

    VkRect2D area{}; ///< Nothing outside it is touched.
    Vertices vertices = Vertices::solid;
};

struct Pipeline {
    Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> bindings;
    Owned<VkPipelineLayout, vkDestroyPipelineLayout> layout;
    Owned<VkPipeline, vkDestroyPipeline> handle;
};

/// Every device allows this many bytes of push constants.
constexpr std::uint32_t most_push_bytes = 128;

/// Pipelines by the name of their shader. Each is made at its first use, from that use's bindings:
/// lavapipe takes up to a second for one, and most scenes need only some.
class Pipelines {
public:
    explicit Pipelines(const Device& device) : device_(device) {}

    const Pipeline& compute(std::string_view shader, std::span<const Binding> bindings);

    const Pipeline& graphics(std::string_view fragment_shader, std::span<const Binding> bindings,
                             const Canvas& canvas);

private:
    Pipeline lay_out(std::span<const Binding> bindings) const;

    const Device& device_;
    std::map<std::string, Pipeline, std::less<>> made_;
};

} // namespace scoria::render
