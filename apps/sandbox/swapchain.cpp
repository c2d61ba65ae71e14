#include "sandbox/swapchain.h"

#include "render/vulkan/enumerate.h"

#include <algorithm>
#include <stdexcept>

namespace scoria::sandbox {
namespace {

using render::check;

constexpr const char* showing = "show a picture in the window";
constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkSemaphore make_semaphore(VkDevice device) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore{};
    check(vkCreateSemaphore(device, &info, nullptr, &semaphore), showing);
    return semaphore;
}

// A frame has three of these, so each may as well wait for everything.
void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT |
                                                         VK_ACCESS_2_MEMORY_WRITE_BIT,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .image = image,
                                        .subresourceRange = whole_image};
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .imageMemoryBarrierCount = 1,
                                      .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

VkOffset3D far_corner(render::Size size) {
    return {static_cast<std::int32_t>(size.width), static_cast<std::int32_t>(size.height), 1};
}

} // namespace

Swapchain::Swapchain(const render::Device& device) : device_(device) {
    try {
        choose_format();
        create_commands();
    } catch (...) {
        destroy();
        throw;
    }
}

Swapchain::~Swapchain() {
    destroy();
}

// The picture and the panel's colours are sRGB already, so the format must not encode them again.
void Swapchain::choose_format() {
    const auto offered = render::enumerate<VkSurfaceFormatKHR>([&](auto* count, auto* items) {
        vkGetPhysicalDeviceSurfaceFormatsKHR(device_.physical(), device_.surface(), count, items);
    });
    for (const VkFormat format :
         {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
          VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R5G6B5_UNORM_PACK16}) {
        const auto found = std::ranges::find(offered, format, &VkSurfaceFormatKHR::format);
        if (found != offered.end()) {
            format_ = *found;
            return;
        }
    }
    throw std::runtime_error(device_.name() + " offers no usable colour format for this display; " +
                             "set the display to a depth of 24 bits");
}

void Swapchain::create_commands() {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device_.queue_family()};
    check(vkCreateCommandPool(device_, &pool, nullptr, &pool_), showing);
    const VkCommandBufferAllocateInfo buffer{.sType =
                                                 VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = pool_,
                                             .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &buffer, &commands_), showing);
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                  .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    check(vkCreateFence(device_, &fence, nullptr, &is_done_), showing);
    is_acquired_ = make_semaphore(device_);
}

render::Size Swapchain::fit(render::Size window) {
    if (!is_stale_ && window == window_) {
        return size_;
    }
    destroy_targets();
    VkSurfaceCapabilitiesKHR limits;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), device_.surface(), &limits),
          showing);
    window_ = window;
    size_ = {std::clamp(window.width, limits.minImageExtent.width, limits.maxImageExtent.width),
             std::clamp(window.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    is_stale_ = size_.width == 0 || size_.height == 0;
    if (is_stale_) {
        return size_ = {};
    }
    const VkFlags blendings = limits.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = device_.surface(),
        .minImageCount = std::max(limits.minImageCount, 2U),
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = {size_.width, size_.height},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        // The lowest bit is the opaque one, where that is offered.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(blendings & ~(blendings - 1)),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE};
    check(vkCreateSwapchainKHR(device_, &info, nullptr, &swapchain_), showing);
    create_targets();
    return size_;
}

void Swapchain::create_targets() {
    const auto images = render::enumerate<VkImage>([&](auto* count, auto* items) {
        check(vkGetSwapchainImagesKHR(device_, swapchain_, count, items), showing);
    });
    for (VkImage image : images) {
        Target& target = targets_.emplace_back();
        target.image = image;
        target.is_drawn = make_semaphore(device_);
        const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = image,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                         .format = format_.format,
                                         .subresourceRange = whole_image};
        check(vkCreateImageView(device_, &view, nullptr, &target.view), showing);
    }
}

void Swapchain::wait() const {
    check(vkWaitForFences(device_, 1, &is_done_, VK_TRUE, UINT64_MAX), showing);
}

void Swapchain::record(const Target& target, const Picture& picture,
                       const std::function<void(VkCommandBuffer)>& overlay) const {
    check(vkResetCommandPool(device_, pool_, 0), showing);
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &begin), showing);
    change_layout(commands_, target.image, VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);

    constexpr VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit blit{layer,
                           {{}, far_corner(picture.size)},
                           layer,
                           {{static_cast<std::int32_t>(picture.left), 0, 0}, far_corner(size_)}};
    vkCmdBlitImage(commands_, picture.image, VK_IMAGE_LAYOUT_GENERAL, target.image,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
    change_layout(commands_, target.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);

    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = target.view,
                                          .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{}, {size_.width, size_.height}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color};
    vkCmdBeginRendering(commands_, &rendering);
    overlay(commands_);
    vkCmdEndRendering(commands_);
    change_layout(commands_, target.image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                  VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    check(vkEndCommandBuffer(commands_), showing);
}

void Swapchain::present(const Picture& picture,
                        const std::function<void(VkCommandBuffer)>& overlay) {
    const auto went_through = [&](VkResult result) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
            is_stale_ = true;
        } else {
            check(result, showing);
        }
        return result != VK_ERROR_OUT_OF_DATE_KHR;
    };
    wait();
    std::uint32_t index = 0;
    if (!went_through(vkAcquireNextImageKHR(device_, swapchain_, UINT64_MAX, is_acquired_,
                                            VK_NULL_HANDLE, &index))) {
        return;
    }
    const Target& target = targets_[index];
    record(target, picture, overlay);

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &is_acquired_,
                              .pWaitDstStageMask = &stage,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands_,
                              .signalSemaphoreCount = 1,
                              .pSignalSemaphores = &target.is_drawn};
    check(vkResetFences(device_, 1, &is_done_), showing);
    check(vkQueueSubmit(device_.queue(), 1, &submit, is_done_), showing);
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &target.is_drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &index};
    went_through(vkQueuePresentKHR(device_.queue(), &info));
}

void Swapchain::destroy_targets() {
    vkDeviceWaitIdle(device_);
    for (const Target& target : targets_) {
        vkDestroyImageView(device_, target.view, nullptr);
        vkDestroySemaphore(device_, target.is_drawn, nullptr);
    }
    targets_.clear();
    vkDestroySwapchainKHR(device_, swapchain_, nullptr);
    swapchain_ = VK_NULL_HANDLE;
}

void Swapchain::destroy() {
    destroy_targets();
    vkDestroySemaphore(device_, is_acquired_, nullptr);
    vkDestroyFence(device_, is_done_, nullptr);
    vkDestroyCommandPool(device_, pool_, nullptr);
}

} // namespace scoria::sandbox
