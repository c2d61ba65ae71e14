#pragma once

#include "render/device.h"
#include "render/image.h"

#include <cstddef>
#include <memory>

struct VmaAllocator_T;

namespace scoria::render {

/// Copies share one allocation, which goes with the last of them. With no owner it is a world's.
struct Buffer {
    VkBuffer handle{};
    VkDeviceSize size = 0;
    std::byte* mapped = nullptr; ///< Null unless the host writes or reads it.
    std::shared_ptr<void> owner;
};

/// Likewise. It is always in the general layout.
struct Texture {
    VkImage handle{};
    VkImageView view{};
    VkFormat format{};
    Size size;
    std::uint32_t layers = 1, levels = 1; ///< With several layers it is a 3D image.
    std::shared_ptr<void> owner;

    VkImageAspectFlags aspect() const {
        return format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                              : VK_IMAGE_ASPECT_COLOR_BIT;
    }
};

enum class HostUse : std::uint8_t { none, mapped };

/// Makes buffers and images, and must outlive them.
class Memory {
public:
    explicit Memory(const Device& device);
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory();

    Buffer buffer(VkDeviceSize size, HostUse use = HostUse::none);

    /// Its layout is still undefined.
    Texture texture(VkFormat format, Size size, VkImageUsageFlags usage, std::uint32_t layers,
                    std::uint32_t levels);

private:
    const Device& device_;
    VmaAllocator_T* allocator_ = nullptr;
};

} // namespace scoria::render
