// The only file that sees the Vulkan Memory Allocator.

#include "render/vulkan/memory.h"

#define VMA_IMPLEMENTATION
#define VMA_VULKAN_VERSION 1003000
#include <vma/vk_mem_alloc.h>

namespace scoria::render {

Memory::Memory(const Device& device) : device_(device) {
    const VmaAllocatorCreateInfo info{.physicalDevice = device.physical(),
                                      .device = device,
                                      .preferredLargeHeapBlockSize = VkDeviceSize{64} << 20,
                                      .instance = device.instance(),
                                      .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&info, &allocator_), "set up graphics memory");
}

Memory::~Memory() {
    vmaDestroyAllocator(allocator_);
}

Buffer Memory::buffer(VkDeviceSize size, HostUse use) {
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = size,
                            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VmaAllocationCreateInfo placement{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    if (use == HostUse::none) {
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    } else {
        // Cached memory: the world writes particles to it in small pieces, from several threads.
        placement.flags =
            VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT | VMA_ALLOCATION_CREATE_MAPPED_BIT;
        placement.usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST;
        placement.requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    }
    VkBuffer handle{};
    VmaAllocation allocation{};
    VmaAllocationInfo placed{};
    check(vmaCreateBuffer(allocator_, &info, &placement, &handle, &allocation, &placed),
          "make a buffer to draw with");
    const auto destroy = [allocator = allocator_, handle](VmaAllocation memory) {
        vmaDestroyBuffer(allocator, handle, memory);
    };
    return {handle, size, static_cast<std::byte*>(placed.pMappedData), {allocation, destroy}};
}

Texture Memory::texture(VkFormat format, Size size, VkImageUsageFlags usage, std::uint32_t layers,
                        std::uint32_t levels) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = layers > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {size.width, size.height, layers},
                                 .mipLevels = levels,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage};
    const VmaAllocationCreateInfo placement{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    Texture texture{.format = format, .size = size, .layers = layers, .levels = levels};
    VmaAllocation allocation{};
    check(vmaCreateImage(allocator_, &info, &placement, &texture.handle, &allocation, nullptr),
          "make an image to draw with");

    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = texture.handle,
                                     .viewType =
                                         layers > 1 ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {texture.aspect(), 0, levels, 0, 1}};
    const VkResult result = vkCreateImageView(device_, &view, nullptr, &texture.view);
    const auto destroy = [this, image = texture.handle, seen = texture.view](VmaAllocation memory) {
        vkDestroyImageView(device_, seen, nullptr);
        vmaDestroyImage(allocator_, image, memory);
    };
    texture.owner = {allocation, destroy};
    check(result, "make an image to draw with");
    return texture;
}

} // namespace scoria::render
