#include "gpu/device.h"

#include "core/check.h"
#include "gpu/layout.h"

#include <vector>

namespace scoria::gpu {
namespace {

[[noreturn]] void fail_without_gpu(const std::string& cause) {
    throw Error(Fault::unsupported, "there is no usable GPU: " + cause +
                                        ". Install the card's Vulkan driver, or stay on the CPU");
}

[[noreturn]] void fail_for_memory(const std::string& cause) {
    throw Error(Fault::out_of_device_memory,
                cause + "; use fewer particles, or move the world to the CPU");
}

std::vector<VkQueueFamilyProperties> families_of(VkPhysicalDevice physical) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    return families;
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    return properties;
}

/// Empty if it has all that the solver needs.
std::string lack_of(VkPhysicalDevice physical) {
    const VkPhysicalDeviceProperties plain = properties_of(physical);
    const std::string lacks = std::string(plain.deviceName) + " lacks ";
    if (plain.apiVersion < VK_API_VERSION_1_2) {
        return lacks + "Vulkan 1.2";
    }
    VkPhysicalDeviceVulkan11Properties more{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &more};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    VkPhysicalDeviceVulkan12Features has{.sType =
                                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                       .pNext = &has};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    constexpr VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    const std::array<std::pair<bool, const char*>, 6> needs{{
        {features.features.shaderInt64 != 0, "shaderInt64"},
        {has.shaderBufferInt64Atomics != 0, "shaderBufferInt64Atomics"},
        {has.scalarBlockLayout != 0, "scalarBlockLayout"},
        {has.bufferDeviceAddress != 0, "bufferDeviceAddress"},
        {(more.subgroupSupportedOperations & operations) == operations, "subgroup arithmetic"},
        {plain.limits.maxComputeWorkGroupSize[0] >= group_size, "groups of 256 threads"},
    }};
    const auto missing = std::ranges::find(needs, false, &std::pair<bool, const char*>::first);
    return missing != needs.end() ? lacks + missing->second : "";
}

int rank_of(VkPhysicalDevice physical) {
    constexpr std::array rising{VK_PHYSICAL_DEVICE_TYPE_CPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
                                VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
                                VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU};
    return static_cast<int>(std::ranges::find(rising, properties_of(physical).deviceType) -
                            rising.begin());
}

} // namespace

void check(VkResult result, const char* doing) {
    const std::string failed = result != VK_SUCCESS ? std::string("the GPU cannot ") + doing : "";
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        fail_for_memory(failed + " for lack of memory");
    }
    if (result == VK_ERROR_DEVICE_LOST) {
        throw Error(Fault::device_lost,
                    "the GPU was lost, and its particles with it; restore a snapshot "
                    "and move the world to the CPU, or load a save");
    }
    if (result != VK_SUCCESS) {
        throw Error(Fault::unsupported,
                    failed + ": Vulkan gave the result " + std::to_string(result));
    }
}

void enable_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures& features,
                     VkPhysicalDeviceVulkan12Features& features_12) {
    if (const std::string lack = lack_of(physical); !lack.empty()) {
        fail_without_gpu(lack);
    }
    features.shaderInt64 = VK_TRUE;
    features_12.shaderBufferInt64Atomics = VK_TRUE;
    features_12.scalarBlockLayout = VK_TRUE;
    features_12.bufferDeviceAddress = VK_TRUE;
}

Device::Device(const scoria_vulkan_def& def) : def_(def) {
    try {
        if (def.device == VK_NULL_HANDLE) {
            open_best();
        } else if (def.physical == VK_NULL_HANDLE || def.queue == VK_NULL_HANDLE) {
            refuse("def has a device, and so needs its physical and its queue too");
        } else if (const std::string lack = lack_of(def.physical); !lack.empty()) {
            fail_without_gpu(lack);
        }
        const std::vector<VkQueueFamilyProperties> families = families_of(def_.physical);
        if (def_.queue_family >= families.size() ||
            (families[def_.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
            refuse("queue_family is " + std::to_string(def_.queue_family) +
                   ", which is no family that computes");
        }
        clock_bits_ = families[def_.queue_family].timestampValidBits;
        properties_ = properties_of(def_.physical);
        vkGetPhysicalDeviceMemoryProperties(def_.physical, &memory_);
        make_layouts();
    } catch (...) {
        destroy();
        throw;
    }
}

void Device::open_best() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Scoria",
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    if (vkCreateInstance(&instance, nullptr, &instance_) != VK_SUCCESS) {
        fail_without_gpu("no Vulkan driver was found");
    }
    std::array<VkPhysicalDevice, 64> found{};
    auto count = static_cast<std::uint32_t>(found.size());
    count = vkEnumeratePhysicalDevices(instance_, &count, found.data()) >= 0 ? count : 0;
    std::string lack = "no Vulkan driver has a device";
    def_.physical = VK_NULL_HANDLE;
    for (VkPhysicalDevice physical : std::span(found).first(count)) {
        lack = lack_of(physical);
        if (lack.empty() &&
            (def_.physical == VK_NULL_HANDLE || rank_of(physical) > rank_of(def_.physical))) {
            def_.physical = physical;
        }
    }
    if (def_.physical == VK_NULL_HANDLE) {
        fail_without_gpu(lack);
    }
    const std::vector<VkQueueFamilyProperties> families = families_of(def_.physical);
    const auto computes = [](const auto& family) {
        return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
    };
    def_.queue_family =
        static_cast<std::uint32_t>(std::ranges::find_if(families, computes) - families.begin());
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = def_.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceVulkan12Features features_12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    enable_features(def_.physical, features, features_12);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features_12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(def_.physical, &info, nullptr, &def_.device), "be opened");
    vkGetDeviceQueue(def_.device, def_.queue_family, 0, &def_.queue);
}

void Device::make_layouts() {
    const VkDescriptorSetLayoutBinding uniforms{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                                VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo set{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &uniforms};
    check(vkCreateDescriptorSetLayout(handle(), &set, nullptr, &set_layout_), "be set up");
    const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Arguments)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &set_layout_,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &pushed};
    check(vkCreatePipelineLayout(handle(), &info, nullptr, &layout_), "be set up");
}

void Device::destroy() {
    if (handle() != VK_NULL_HANDLE) {
        for (const auto& [key, pipeline] : pipelines_) {
            vkDestroyPipeline(handle(), pipeline, nullptr);
        }
        vkDestroyPipelineLayout(handle(), layout_, nullptr);
        vkDestroyDescriptorSetLayout(handle(), set_layout_, nullptr);
    }
    if (instance_ != VK_NULL_HANDLE) {
        if (handle() != VK_NULL_HANDLE) {
            vkDestroyDevice(handle(), nullptr);
        }
        vkDestroyInstance(instance_, nullptr);
    }
}

VkPipeline Device::pipeline(std::string_view shader, std::uint32_t variant) {
    const std::scoped_lock lock(mutex_);
    VkPipeline& pipeline = pipelines_[{shader, variant}];
    if (pipeline != VK_NULL_HANDLE) {
        return pipeline;
    }
    const std::span<const std::uint32_t> code = shader_code(shader);
    const VkShaderModuleCreateInfo source{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = code.size_bytes(),
                                          .pCode = code.data()};
    VkShaderModule module{};
    check(vkCreateShaderModule(handle(), &source, nullptr, &module), "take a shader");
    const VkSpecializationMapEntry entry{0, 0, sizeof variant};
    const VkSpecializationInfo constants{1, &entry, sizeof variant, &variant};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main",
                  .pSpecializationInfo = &constants},
        .layout = layout_};
    const VkResult result =
        vkCreateComputePipelines(handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vkDestroyShaderModule(handle(), module, nullptr);
    check(result, "build a shader");
    return pipeline;
}

VkResult Device::submit(VkCommandBuffer commands, VkFence fence) {
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
    const std::scoped_lock lock(mutex_);
    return def_.submit != nullptr ? def_.submit(def_.submit_context, &info, fence)
                                  : vkQueueSubmit(def_.queue, 1, &info, fence);
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& needs, bool is_mapped) {
    const std::string wanted = "the particles need " +
                               std::to_string(((allocated_ + needs.size) >> 20U) + 1) +
                               " MiB or more of " + properties_.deviceName;
    if (def_.memory_limit != 0 && allocated_ + needs.size > def_.memory_limit) {
        fail_for_memory(wanted + ", which is past memory_limit");
    }
    constexpr VkMemoryPropertyFlags visible =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    constexpr VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    for (const VkMemoryPropertyFlags kind :
         {is_mapped ? visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : local,
          is_mapped ? visible : local}) {
        for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                            needs.size, type};
            VkDeviceMemory memory{};
            if ((needs.memoryTypeBits >> type & 1U) != 0 &&
                (memory_.memoryTypes[type].propertyFlags & kind) == kind &&
                needs.size <= memory_.memoryHeaps[memory_.memoryTypes[type].heapIndex].size &&
                vkAllocateMemory(handle(), &info, nullptr, &memory) == VK_SUCCESS) {
                allocated_ += needs.size;
                return memory;
            }
        }
    }
    fail_for_memory(wanted + ", which has no more");
}

void Device::free(VkDeviceMemory memory, VkDeviceSize size) {
    vkFreeMemory(handle(), memory, nullptr);
    allocated_ -= size;
}

// It delegates, so that the destructor runs if a later part fails.
Buffer::Buffer(Device& device, std::size_t size, bool is_mapped, std::uint64_t& held) : Buffer() {
    parts_ = {.device = &device, .size = size, .held = &held};
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    check(vkCreateBuffer(device.handle(), &info, nullptr, &parts_.handle), "make a buffer");
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device.handle(), parts_.handle, &needs);
    parts_.memory = device.allocate(needs, is_mapped);
    held += parts_.allocated = needs.size;
    check(vkBindBufferMemory(device.handle(), parts_.handle, parts_.memory, 0), "make a buffer");
    const VkBufferDeviceAddressInfo where{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = parts_.handle};
    parts_.address = vkGetBufferDeviceAddress(device.handle(), &where);
    if (is_mapped) {
        check(vkMapMemory(device.handle(), parts_.memory, 0, size, 0, &parts_.mapped),
              "map a buffer");
    }
}

Buffer::~Buffer() {
    if (parts_.device != nullptr) {
        vkDestroyBuffer(parts_.device->handle(), parts_.handle, nullptr);
        parts_.device->free(parts_.memory, parts_.allocated);
        *parts_.held -= parts_.allocated;
    }
}

} // namespace scoria::gpu
