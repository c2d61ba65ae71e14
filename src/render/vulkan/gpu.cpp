#include "render/vulkan/gpu.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace scoria::render {
namespace {

VkSamplerCreateInfo sampler_info(VkFilter filter, VkSamplerAddressMode edges) {
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter,
            .minFilter = filter,
            .mipmapMode = filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                     : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = edges,
            .addressModeV = edges,
            .addressModeW = edges,
            .maxLod = VK_LOD_CLAMP_NONE};
}

VkBufferImageCopy whole(const Texture& texture, VkDeviceSize offset) {
    return {.bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
            .imageExtent = {texture.size.width, texture.size.height, 1}};
}

VkOffset3D far_corner(Size size, std::uint32_t level) {
    return {static_cast<std::int32_t>(std::max(size.width >> level, 1U)),
            static_cast<std::int32_t>(std::max(size.height >> level, 1U)), 1};
}

VkRenderingAttachmentInfo attachment(const Texture& texture, VkAttachmentLoadOp start) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = texture.view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = start,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

constexpr VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

} // namespace

Gpu::Gpu(const Device& device, std::size_t constant_bytes)
    : device_(device), push_descriptors_(reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
                           vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"))),
      memory_(device), pipelines_(device), stopwatch_(device),
      pool_(device, vkCreateCommandPool,
            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = device.queue_family()}),
      done_(device, vkCreateFence, VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}),
      exact_sampler_(device, vkCreateSampler,
                     sampler_info(VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)),
      constants_(memory_.buffer(constant_bytes)) {
    for (const VkSamplerAddressMode edges :
         {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
          VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE}) {
        smooth_samplers_.emplace_back(device, vkCreateSampler,
                                      sampler_info(VK_FILTER_LINEAR, edges));
    }
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &info, &commands_), "set up the renderer");
}

bool Gpu::holds(scoria_world world) const {
    VkDevice device{};
    return scoria_vulkan_get_device(world, &device) == SCORIA_OK && device == device_;
}

void Gpu::begin() {
    wait();
    check(vkResetCommandPool(device_, pool_, 0), "begin a picture");
    retired_.clear();
    staged_ = 0;
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &info), "begin a picture");
    stopwatch_.start(commands_);
    finish_work();
}

void Gpu::submit() {
    check(vkEndCommandBuffer(commands_), "record a picture");
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
    check(vkQueueSubmit(device_.queue(), 1, &info, done_), "draw");
    is_running_ = true;
}

void Gpu::wait() {
    if (std::exchange(is_running_, false)) {
        VkFence fence = done_;
        check(vkWaitForFences(device_, 1, &fence, VK_TRUE, UINT64_MAX), "draw");
        check(vkResetFences(device_, 1, &fence), "draw");
        stopwatch_.collect();
    }
}

void Gpu::finish_work() {
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT |
                                                   VK_PIPELINE_STAGE_2_HOST_BIT,
                                   .dstAccessMask = any_access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = 1,
                                .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands_, &info);
}

void Gpu::lap(const char* pass) {
    stopwatch_.lap(commands_, pass);
    if (device_.is_software()) {
        finish_work(); // Lavapipe would read its clock only after the next piece of work.
    }
}

void Gpu::reserve(Buffer& buffer, std::size_t size) {
    const std::size_t most = limits().maxStorageBufferRange & ~std::size_t{15};
    if (size > most) {
        throw std::runtime_error("cannot draw: it needs a buffer of " + std::to_string(size >> 20) +
                                 " MiB, and " + device_.name() + " allows " +
                                 std::to_string(most >> 20) +
                                 "; use a smaller picture, or fewer particles or triangles");
    }
    if (buffer.size < size || !buffer.owner) {
        retired_.push_back(buffer);
        // Room to spare, so that a pour does not grow it in every frame.
        const std::size_t roomy = !buffer.owner ? size : size + size / 2;
        buffer = memory_.buffer(std::min((roomy | 15) + 1, most));
    }
}

Texture Gpu::make_texture(VkFormat format, Size size, VkImageUsageFlags usage, std::uint32_t layers,
                          std::uint32_t levels) {
    if (std::max(size.width, size.height) > limits().maxImageDimension2D) {
        throw std::runtime_error("cannot draw an image of " + std::to_string(size.width) + "x" +
                                 std::to_string(size.height) + ": " + device_.name() + " allows " +
                                 std::to_string(limits().maxImageDimension2D) + " pixels a side");
    }
    Texture texture =
        memory_.texture(format, size, usage | VK_IMAGE_USAGE_SAMPLED_BIT, layers, levels);
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .dstAccessMask = any_access,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = texture.handle,
                                        .subresourceRange = {texture.aspect(), 0, levels, 0, 1}};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands_, &info);
    return texture;
}

Texture Gpu::target(VkFormat format, Size size, VkImageUsageFlags usage, std::uint32_t layers) {
    usage |= format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                            : VK_IMAGE_USAGE_STORAGE_BIT;
    return make_texture(format, size, usage, layers, 1);
}

Texture Gpu::picture(const Image& image, VkFormat format) {
    const auto levels =
        static_cast<std::uint32_t>(std::bit_width(std::max(image.size.width, image.size.height)));
    Texture texture =
        make_texture(format, image.size,
                     VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 1, levels);
    const VkBufferImageCopy copy = whole(texture, stage(image.rgba.size()));
    std::memcpy(staging_.mapped + copy.bufferOffset, image.rgba.data(), image.rgba.size());
    vkCmdCopyBufferToImage(commands_, staging_.handle, texture.handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &copy);
    finish_work();
    for (std::uint32_t level = 1; level < levels; ++level) {
        const VkImageBlit halving{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                  {{}, far_corner(image.size, level - 1)},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                  {{}, far_corner(image.size, level)}};
        vkCmdBlitImage(commands_, texture.handle, VK_IMAGE_LAYOUT_GENERAL, texture.handle,
                       VK_IMAGE_LAYOUT_GENERAL, 1, &halving, VK_FILTER_LINEAR);
        finish_work();
    }
    return texture;
}

VkDeviceSize Gpu::stage(std::size_t size) {
    if (staged_ + size > staging_.size) {
        retired_.push_back(staging_);
        staging_ = memory_.buffer((staged_ + size) * 3 / 2 + 4096, HostUse::mapped);
        staged_ = 0;
    }
    return std::exchange(staged_, ((staged_ + size) | 63) + 1);
}

std::byte* Gpu::upload_later(Buffer& buffer, std::size_t size) {
    reserve(buffer, size);
    if (size == 0) {
        return nullptr;
    }
    const VkBufferCopy copy{stage(size), 0, size};
    vkCmdCopyBuffer(commands_, staging_.handle, buffer.handle, 1, &copy);
    finish_work();
    return staging_.mapped + copy.srcOffset;
}

void Gpu::upload(Buffer& buffer, Bytes bytes) {
    std::ranges::copy(bytes, upload_later(buffer, bytes.size()));
}

void Gpu::download(const Texture& texture, const Buffer& buffer) {
    const VkBufferImageCopy copy = whole(texture, 0);
    vkCmdCopyImageToBuffer(commands_, texture.handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1,
                           &copy);
    finish_work();
}

void Gpu::copy(const Texture& from, const Texture& to) {
    const VkBufferImageCopy all = whole(from, 0);
    const VkImageCopy copy{all.imageSubresource, {}, all.imageSubresource, {}, all.imageExtent};
    vkCmdCopyImage(commands_, from.handle, VK_IMAGE_LAYOUT_GENERAL, to.handle,
                   VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    finish_work();
}

void Gpu::zero(const Buffer& buffer, std::size_t size) {
    vkCmdFillBuffer(commands_, buffer.handle, 0, size, 0);
    finish_work();
}

void Gpu::set_constants(Bytes constants) {
    vkCmdUpdateBuffer(commands_, constants_.handle, 0, constants.size(), constants.data());
    finish_work();
}

std::vector<Binding> Gpu::with_constants(Bindings bindings) const {
    std::vector<Binding> all{{constants_, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}};
    all.insert(all.end(), bindings);
    return all;
}

void Gpu::bind(VkPipelineBindPoint point, const Pipeline& pipeline,
               std::span<const Binding> bindings, Bytes push) {
    std::vector<VkWriteDescriptorSet> writes;
    for (const Binding& binding : bindings) {
        writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                          .dstBinding = static_cast<std::uint32_t>(writes.size()),
                          .descriptorCount = 1,
                          .descriptorType = binding.type,
                          .pImageInfo = &binding.image,
                          .pBufferInfo = &binding.buffer});
    }
    vkCmdBindPipeline(commands_, point, pipeline.handle);
    push_descriptors_(commands_, point, pipeline.layout, 0,
                      static_cast<std::uint32_t>(writes.size()), writes.data());
    if (!push.empty()) {
        vkCmdPushConstants(commands_, pipeline.layout, VK_SHADER_STAGE_ALL, 0,
                           static_cast<std::uint32_t>(push.size()), push.data());
    }
}

void Gpu::dispatch(std::string_view shader, VkExtent3D groups, Bindings bindings, Bytes push) {
    const std::vector<Binding> all = with_constants(bindings);
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.compute(shader, all), all, push);
    vkCmdDispatch(commands_, groups.width, groups.height, groups.depth);
    finish_work();
}

void Gpu::for_pixels(std::string_view shader, Size size, Bindings bindings, Bytes push,
                     std::uint32_t layers) {
    dispatch(shader, {(size.width + 15) / 16, (size.height + 7) / 8, layers}, bindings, push);
}

void Gpu::for_groups(std::string_view shader, std::uint32_t groups, Bindings bindings, Bytes push) {
    // A device need allow only 65,535 groups along an axis.
    const std::uint32_t rows = groups / 65535 + 1;
    dispatch(shader, {(groups + rows - 1) / rows, rows, 1}, bindings, push);
}

void Gpu::begin_canvas(Canvas canvas) {
    canvas_ = std::move(canvas);
    std::vector<VkRenderingAttachmentInfo> colors;
    colors.reserve(canvas_.colors.size());
    for (const Texture* color : canvas_.colors) {
        colors.push_back(attachment(*color, canvas_.start));
    }
    const Texture& any = canvas_.depth != nullptr ? *canvas_.depth : *canvas_.colors.front();
    const VkRenderingAttachmentInfo depth = attachment(any, VK_ATTACHMENT_LOAD_OP_CLEAR);

    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = canvas_.area,
                               .layerCount = 1,
                               .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                               .pColorAttachments = colors.data(),
                               .pDepthAttachment = canvas_.depth != nullptr ? &depth : nullptr};
    vkCmdBeginRendering(commands_, &info);
    const VkViewport viewport{
        0, 0, static_cast<float>(any.size.width), static_cast<float>(any.size.height), 0, 1};
    vkCmdSetViewport(commands_, 0, 1, &viewport);
    vkCmdSetScissor(commands_, 0, 1, &canvas_.area);
    cull(VK_CULL_MODE_NONE); // Users' meshes may be open or wound either way.
}

void Gpu::cull(VkCullModeFlags sides) {
    vkCmdSetCullMode(commands_, sides);
}

void Gpu::use_mesh(const Buffer& vertices, const Buffer& indices) {
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands_, 0, 1, &vertices.handle, &start);
    vkCmdBindIndexBuffer(commands_, indices.handle, 0, VK_INDEX_TYPE_UINT32);
}

void Gpu::draw(std::string_view fragment_shader, std::uint32_t first_index,
               std::uint32_t index_count, Bindings bindings, Bytes push) {
    const std::vector<Binding> all = with_constants(bindings);
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.graphics(fragment_shader, all, canvas_), all,
         push);
    vkCmdDrawIndexed(commands_, index_count, 1, first_index, 0, 0);
}

void Gpu::end_canvas() {
    vkCmdEndRendering(commands_);
    finish_work();
}

} // namespace scoria::render
