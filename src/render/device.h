#pragma once

#include <scoria/scoria_vulkan.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace scoria::render {

/// Throws std::runtime_error, which says what was being done, unless a Vulkan call succeeded.
void check(VkResult result, const char* doing);

/// Lets the Vulkan loader find the drivers and layers that were installed beside it, such as
/// lavapipe in a conda environment. It edits the environment, so call it before any thread starts.
void find_bundled_drivers();

/// What a window needs of a device.
struct WindowHooks {
    std::vector<const char*> instance_extensions;
    std::function<VkSurfaceKHR(VkInstance)> make_surface; ///< The device then owns the surface.
};

/// A Vulkan 1.3 device with dynamic rendering, and one queue that draws, computes and presents. It
/// is a real GPU if there is one. Failures are std::runtime_errors that say what to do.
class Device {
public:
    explicit Device(const WindowHooks* window = nullptr);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    operator VkDevice() const { return device_; }
    VkInstance instance() const { return instance_; }
    VkPhysicalDevice physical() const { return physical_; }
    VkSurfaceKHR surface() const { return surface_; }
    VkQueue queue() const { return queue_; }
    std::uint32_t queue_family() const { return queue_family_; }
    const VkPhysicalDeviceProperties& properties() const { return properties_; }
    std::string name() const { return properties_.deviceName; }

    /// Whether it draws with the processor, as lavapipe does.
    bool is_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// For worlds whose particles are to run here, and be drawn from where they lie. They must not
    /// outlive this. It throws if the device cannot run them.
    const scoria_device* simulator() const;

private:
    void create_instance(const WindowHooks* window);
    void choose_physical();
    void create_device();
    void destroy();

    VkInstance instance_{};
    VkSurfaceKHR surface_{};
    VkPhysicalDevice physical_{};
    VkPhysicalDeviceProperties properties_{};
    VkDevice device_{};
    VkQueue queue_{};
    std::uint32_t queue_family_ = 0;
    mutable scoria_device* simulator_ = nullptr;
};

} // namespace scoria::render
