#include "render/vulkan/pipelines.h"

#include "render/looks.h"
#include "render/shaders.h"

#include <scoria/scoria.h>

namespace scoria::render {
namespace {

class Stage {
public:
    Stage(VkDevice device, std::string_view shader, VkShaderStageFlagBits kind)
        : kind_(kind),
          module_(device, vkCreateShaderModule,
                  VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader_code(shader).size_bytes(),
                                           .pCode = shader_code(shader).data()}) {}

    VkPipelineShaderStageCreateInfo info() const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = kind_,
                .module = module_,
                .pName = "main"};
    }

private:
    VkShaderStageFlagBits kind_;
    Owned<VkShaderModule, vkDestroyShaderModule> module_;
};

template <auto create>
constexpr auto create_one =
    [](VkDevice device, const auto* info, auto callbacks, VkPipeline* made) {
        return create(device, VK_NULL_HANDLE, 1, info, callbacks, made);
    };

constexpr VkPipelineVertexInputStateCreateInfo
input_of(const VkVertexInputBindingDescription& stream,
         std::span<const VkVertexInputAttributeDescription> fields) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions = &stream,
            .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(fields.size()),
            .pVertexAttributeDescriptions = fields.data()};
}

using Vertex = Model::Vertex;
constexpr VkVertexInputBindingDescription vertex_stream{0, sizeof(Vertex),
                                                        VK_VERTEX_INPUT_RATE_VERTEX};
constexpr std::array<VkVertexInputAttributeDescription, 6> vertex_fields{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
    {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
    {3, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, color)},
    {4, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, shift)},
    {5, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, inset)},
}};
constexpr auto vertex_input = input_of(vertex_stream, vertex_fields);
constexpr VkVertexInputBindingDescription water_stream{0, sizeof(scoria_water_vertex),
                                                       VK_VERTEX_INPUT_RATE_VERTEX};
constexpr std::array<VkVertexInputAttributeDescription, 4> water_fields{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scoria_water_vertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scoria_water_vertex, normal)},
    {2, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scoria_water_vertex, velocity)},
    {3, 0, VK_FORMAT_R32_SFLOAT, offsetof(scoria_water_vertex, temperature)},
}};
constexpr auto water_input = input_of(water_stream, water_fields);
constexpr VkPipelineInputAssemblyStateCreateInfo triangles{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr VkPipelineRasterizationStateCreateInfo both_sides{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr VkPipelineDepthStencilStateCreateInfo nearest_wins{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = VK_TRUE,
    .depthWriteEnable = VK_TRUE,
    .depthCompareOp = VK_COMPARE_OP_GREATER};
constexpr std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                              VK_DYNAMIC_STATE_CULL_MODE};
constexpr VkPipelineDynamicStateCreateInfo any_size{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = changing.size(),
    .pDynamicStates = changing.data()};

} // namespace

Pipeline Pipelines::lay_out(std::span<const Binding> bindings) const {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (const Binding& binding : bindings) {
        slots.push_back(
            {static_cast<std::uint32_t>(slots.size()), binding.type, 1, VK_SHADER_STAGE_ALL});
    }
    Pipeline pipeline;
    pipeline.bindings = {device_, vkCreateDescriptorSetLayout,
                         VkDescriptorSetLayoutCreateInfo{
                             .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                             .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                             .bindingCount = static_cast<std::uint32_t>(slots.size()),
                             .pBindings = slots.data()}};
    VkDescriptorSetLayout set = pipeline.bindings;
    const VkPushConstantRange push{VK_SHADER_STAGE_ALL, 0, most_push_bytes};
    pipeline.layout = {
        device_, vkCreatePipelineLayout,
        VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                   .setLayoutCount = 1,
                                   .pSetLayouts = &set,
                                   .pushConstantRangeCount = 1,
                                   .pPushConstantRanges = &push}};
    return pipeline;
}

const Pipeline& Pipelines::compute(std::string_view shader, std::span<const Binding> bindings) {
    if (const auto found = made_.find(shader); found != made_.end()) {
        return found->second;
    }
    Pipeline pipeline = lay_out(bindings);
    const Stage stage(device_, shader, VK_SHADER_STAGE_COMPUTE_BIT);
    pipeline.handle = {
        device_, create_one<vkCreateComputePipelines>,
        VkComputePipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                    .stage = stage.info(),
                                    .layout = pipeline.layout}};
    return made_.emplace(shader, std::move(pipeline)).first->second;
}

const Pipeline& Pipelines::graphics(std::string_view fragment_shader,
                                    std::span<const Binding> bindings, const Canvas& canvas) {
    if (const auto found = made_.find(fragment_shader); found != made_.end()) {
        return found->second;
    }
    Pipeline pipeline = lay_out(bindings);
    const bool is_water = canvas.vertices == Vertices::water;
    const Stage vertex(device_, is_water ? "water.vert" : "solid.vert", VK_SHADER_STAGE_VERTEX_BIT);
    const Stage fragment(device_, fragment_shader, VK_SHADER_STAGE_FRAGMENT_BIT);
    const std::array stages{vertex.info(), fragment.info()};

    std::vector<VkFormat> formats;
    formats.reserve(canvas.colors.size());
    for (const Texture* color : canvas.colors) {
        formats.push_back(color->format);
    }
    const auto count = static_cast<std::uint32_t>(formats.size());
    const VkPipelineRenderingCreateInfo targets{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count,
        .pColorAttachmentFormats = formats.data(),
        .depthAttachmentFormat =
            canvas.depth != nullptr ? canvas.depth->format : VK_FORMAT_UNDEFINED};
    const std::vector<VkPipelineColorBlendAttachmentState> blends(
        count, {.blendEnable = canvas.blends ? VK_TRUE : VK_FALSE,
                .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                  VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT});
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = blends.data()};

    pipeline.handle = {
        device_, create_one<vkCreateGraphicsPipelines>,
        VkGraphicsPipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                     .pNext = &targets,
                                     .stageCount = stages.size(),
                                     .pStages = stages.data(),
                                     .pVertexInputState = is_water ? &water_input : &vertex_input,
                                     .pInputAssemblyState = &triangles,
                                     .pViewportState = &one_viewport,
                                     .pRasterizationState = &both_sides,
                                     .pMultisampleState = &one_sample,
                                     .pDepthStencilState = &nearest_wins,
                                     .pColorBlendState = &blending,
                                     .pDynamicState = &any_size,
                                     .layout = pipeline.layout}};
    return made_.emplace(fragment_shader, std::move(pipeline)).first->second;
}

} // namespace scoria::render
