#pragma once

#include "render/device.h"
#include "render/image.h"

namespace scoria::sandbox {

/// The window's images. One frame is in flight at a time. Failures are std::runtime_errors.
class Swapchain {
public:
    /// An image in the general layout, to be stretched over the window from `left` on.
    struct Picture {
        VkImage image;
        render::Size size;
        std::uint32_t left;
    };

    explicit Swapchain(const render::Device& device);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    VkFormat format() const { return format_.format; }

    /// Makes the images anew if the window has changed, and returns their size, which may be zero.
    render::Size fit(render::Size window);

    /// Waits until the latest frame is done with its picture and its overlay.
    void wait() const;

    /// `overlay` draws on top of the picture. A frame is skipped if the window has just changed.
    void present(const Picture& picture, const std::function<void(VkCommandBuffer)>& overlay);

private:
    struct Target {
        VkImage image{};
        VkImageView view{};
        VkSemaphore is_drawn{};
    };

    void choose_format();
    void create_commands();
    void create_targets();
    void record(const Target& target, const Picture& picture,
                const std::function<void(VkCommandBuffer)>& overlay) const;
    void destroy_targets();
    void destroy();

    const render::Device& device_;
    VkSurfaceFormatKHR format_{};
    VkSwapchainKHR swapchain_{};
    render::Size window_, size_;
    bool is_stale_ = true;
    std::vector<Target> targets_;
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkSemaphore is_acquired_{};
    VkFence is_done_{};
};

} // namespace scoria::sandbox
