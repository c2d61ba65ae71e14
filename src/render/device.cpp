#include "render/device.h"

#include "render/vulkan/enumerate.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>

namespace scoria::render {
namespace {

constexpr const char* how_to_get_a_driver =
    "Install your graphics card's Vulkan driver, or Mesa's lavapipe, which needs no card "
    "(./scoria installs it by itself). If VK_DRIVER_FILES or VK_ICD_FILENAMES is set, check the "
    "files that it names, or unset it.";

[[noreturn]] void fail_without_driver(const std::string& cause) {
    throw std::runtime_error("drawing needs a Vulkan driver, and " + cause + ". " +
                             how_to_get_a_driver);
}

std::vector<const char*> needed_extensions(VkSurfaceKHR surface) {
    std::vector<const char*> names{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (surface != VK_NULL_HANDLE) {
        names.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    }
    return names;
}

const char* missing_extension(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto offered = enumerate<VkExtensionProperties>([&](auto* count, auto* items) {
        vkEnumerateDeviceExtensionProperties(device, nullptr, count, items);
    });
    for (const char* name : needed_extensions(surface)) {
        if (std::ranges::none_of(offered, [&](const VkExtensionProperties& extension) {
                return std::string_view(extension.extensionName) == name;
            })) {
            return name;
        }
    }
    return nullptr;
}

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto families = enumerate<VkQueueFamilyProperties>([&](auto* count, auto* items) {
        vkGetPhysicalDeviceQueueFamilyProperties(device, count, items);
    });
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        VkBool32 presents = surface == VK_NULL_HANDLE ? VK_TRUE : VK_FALSE;
        if (surface != VK_NULL_HANDLE) {
            vkGetPhysicalDeviceSurfaceSupportKHR(device, index, surface, &presents);
        }
        if ((families[index].queueFlags & needed) == needed && presents == VK_TRUE) {
            return index;
        }
    }
    return std::nullopt;
}

int rank(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

} // namespace

void check(VkResult result, const char* doing) {
    if (result == VK_SUCCESS) {
        return;
    }
    std::string cause = "Vulkan gave the result " + std::to_string(result);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        cause = "there is not enough memory; try a smaller picture or fewer particles";
    } else if (result == VK_ERROR_DEVICE_LOST) {
        cause = "the graphics device was lost; start again, and update its driver if this recurs";
    }
    throw std::runtime_error(std::string("cannot ") + doing + ": " + cause);
}

void find_bundled_drivers() {
    Dl_info loader{};
    if (dladdr(dlsym(RTLD_DEFAULT, "vkCreateInstance"), &loader) == 0) {
        return;
    }
    std::error_code ignored;
    const std::filesystem::path share =
        std::filesystem::canonical(loader.dli_fname, ignored).parent_path().parent_path() / "share";
    if (std::filesystem::is_directory(share / "vulkan", ignored)) {
        // Once the variable is set, the loader no longer falls back on the system's folders.
        const char* given = std::getenv("XDG_DATA_DIRS");
        const std::string others =
            given != nullptr && *given != 0 ? given : "/usr/local/share:/usr/share";
        setenv("XDG_DATA_DIRS", (others + ":" + share.string()).c_str(), 1);
    }
}

Device::Device(const WindowHooks* window) {
    try {
        create_instance(window);
        if (window != nullptr) {
            surface_ = window->make_surface(instance_);
        }
        choose_physical();
        create_device();
    } catch (...) {
        destroy();
        throw;
    }
}

Device::~Device() {
    destroy();
}

void Device::create_instance(const WindowHooks* window) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Scoria",
                                        .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};
    if (window != nullptr) {
        info.enabledExtensionCount = static_cast<std::uint32_t>(window->instance_extensions.size());
        info.ppEnabledExtensionNames = window->instance_extensions.data();
    }
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        fail_without_driver("none was found");
    }
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        fail_without_driver("none was found that can draw in a window");
    }
    check(result, "start Vulkan");
}

void Device::choose_physical() {
    std::string refusals;
    for (VkPhysicalDevice candidate : enumerate<VkPhysicalDevice>([&](auto* count, auto* items) {
             vkEnumeratePhysicalDevices(instance_, count, items);
         })) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidate, &properties);
        const std::optional<std::uint32_t> family = find_queue_family(candidate, surface_);
        const char* lack = missing_extension(candidate, surface_);
        if (properties.apiVersion < VK_API_VERSION_1_3) {
            lack = "Vulkan 1.3";
        } else if (!family) {
            lack = "a queue that can draw here";
        }
        if (lack != nullptr) {
            refusals += std::string(refusals.empty() ? "" : ", and ") + properties.deviceName +
                        " lacks " + lack;
        } else if (physical_ == VK_NULL_HANDLE ||
                   rank(properties.deviceType) > rank(properties_.deviceType)) {
            physical_ = candidate;
            properties_ = properties;
            queue_family_ = *family;
        }
    }
    if (physical_ == VK_NULL_HANDLE) {
        fail_without_driver(refusals.empty() ? "none has a device" : refusals);
    }
}

void Device::create_device() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    // Drawing needs none of these, so a device that lacks them is opened all the same.
    VkPhysicalDeviceFeatures for_particles{};
    VkPhysicalDeviceVulkan12Features for_particles_12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    scoria_vulkan_enable(physical_, &for_particles, &for_particles_12);
    // Every Vulkan 1.3 device has these.
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = &for_particles_12,
        .shaderDemoteToHelperInvocation = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE};
    const std::vector<const char*> extensions = needed_extensions(surface_);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount =
                                      static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &for_particles};
    check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the graphics device");
    vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

const scoria_device* Device::simulator() const {
    scoria_vulkan_def def;
    scoria_vulkan_def_init(&def);
    def.physical = physical_;
    def.device = device_;
    def.queue = queue_;
    def.queue_family = queue_family_;
    if (simulator_ == nullptr && scoria_vulkan_create(&def, &simulator_) != SCORIA_OK) {
        throw std::runtime_error(scoria_last_error());
    }
    return simulator_;
}

void Device::destroy() {
    scoria_vulkan_destroy(simulator_);
    if (device_ != VK_NULL_HANDLE) {
        vkDeviceWaitIdle(device_);
        vkDestroyDevice(device_, nullptr);
    }
    if (surface_ != VK_NULL_HANDLE) {
        vkDestroySurfaceKHR(instance_, surface_, nullptr);
    }
    if (instance_ != VK_NULL_HANDLE) {
        vkDestroyInstance(instance_, nullptr);
    }
}

} // namespace scoria::render
