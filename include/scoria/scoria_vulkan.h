/// @file
/// Runs a world's particles on a GPU, through Vulkan compute. Link `scoria::gpu`.
///
/// Make a device, and name it in scoria_host_def or scoria_world_set_device. All of scoria.h then
/// works as before, but for callback shapes and cuts in vast land, which are refused with
/// SCORIA_UNSUPPORTED. Two runs on one GPU and driver give the same bits, which are not the CPU's.
///
/// Every call waits for its own work, so nothing of Scoria's is in flight between calls.
#ifndef SCORIA_SCORIA_VULKAN_H
#define SCORIA_SCORIA_VULKAN_H

#include <scoria/scoria.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most particles that a world on a GPU may have.
#define SCORIA_VULKAN_MAX_PARTICLES 33000000u

typedef struct scoria_vulkan_def {
    size_t struct_size;
    /// The host's own, of Vulkan 1.2 or later and made with scoria_vulkan_enable's features. They
    /// must outlive the worlds that use them. With no `device` (the default), Scoria opens the best
    /// GPU that there is.
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue; ///< Of a family that computes. It may be the one that the host draws with.
    uint32_t queue_family;
    /// If not NULL, it is called in place of vkQueueSubmit: for a host whose other threads use the
    /// same queue, and which must take its lock.
    VkResult (*submit)(void* context, const VkSubmitInfo* info, VkFence fence);
    void* submit_context;
    uint64_t memory_limit; ///< Bytes, for all of its worlds. 0 (the default) is all that there is.
    /// Takes each step on the CPU too, from the same state; see scoria_vulkan_get_check. It is
    /// slow.
    bool check;
} scoria_vulkan_def;

SCORIA_API void scoria_vulkan_def_defaults(scoria_vulkan_def* def, size_t struct_size);
#define scoria_vulkan_def_init(def) scoria_vulkan_def_defaults((def), sizeof(scoria_vulkan_def))

/// Turns on the features that Scoria needs, for a host that is about to call vkCreateDevice.
/// @return SCORIA_UNSUPPORTED, with none turned on, if the GPU lacks something.
SCORIA_API scoria_status scoria_vulkan_enable(VkPhysicalDevice physical,
                                              VkPhysicalDeviceFeatures* features,
                                              VkPhysicalDeviceVulkan12Features* features_12);

/// @param def  May be NULL for the defaults.
/// @return SCORIA_UNSUPPORTED if there is no usable GPU.
SCORIA_API scoria_status scoria_vulkan_create(const scoria_vulkan_def* def, scoria_device** device);

/// Worlds that use it keep it until they are destroyed or moved. NULL is allowed.
SCORIA_API void scoria_vulkan_destroy(scoria_device* device);

/// @param[out] device  The one that the world's particles are on; null for the CPU.
SCORIA_API scoria_status scoria_vulkan_get_device(scoria_world world, VkDevice* device);

typedef struct scoria_vulkan_map_def {
    size_t struct_size;
    scoria_vec3 origin;   ///< What positions are relative to.
    bool velocity, spray; ///< Whether to fill these buffers too. Default false.
    /// Also reads back about one in `sample_one_in` of the particles that are hotter than
    /// `sample_above`, for a host that makes lights of them. Default 0: none.
    uint32_t sample_one_in;
    double sample_above;
} scoria_vulkan_map_def;

/// This struct never grows.
typedef struct scoria_vulkan_sample {
    float position[3];
    float temperature, solid_share;
    uint32_t material;
    uint32_t index; ///< In the buffers.
    uint32_t spare;
} scoria_vulkan_sample;

/// Storage and vertex buffers of the world's queue family, with an entry for each particle, ready
/// for any command that is submitted later. The host's commands that use them must have finished
/// before the world is mapped again, and unless they are on the same queue, before it is moved or
/// destroyed. It may be stepped meanwhile.
typedef struct scoria_vulkan_view {
    size_t struct_size;
    uint32_t count, spray_count;
    VkBuffer position; ///< Three floats.
    VkBuffer velocity; ///< Three floats; null unless it was asked for.
    VkBuffer material; ///< One byte; see scoria_material_at.
    /// A float of temperature, and then 24 random bits that stay with the particle, above 8 for
    /// how far it has frozen.
    VkBuffer warmth;
    /// Twelve words for each: floats of position, age, velocity and lifetime, and then seed, kind,
    /// material and a spare, as in scoria_spray_view. Null unless it was asked for.
    VkBuffer spray;
    uint32_t materials[8]; ///< A bit for each material that is present.
    const scoria_vulkan_sample* samples;
    uint32_t sample_count;
} scoria_vulkan_view;

SCORIA_API void scoria_vulkan_map_def_defaults(scoria_vulkan_map_def* def, size_t struct_size);
#define scoria_vulkan_map_def_init(def) \
    scoria_vulkan_map_def_defaults((def), sizeof(scoria_vulkan_map_def))

/// Gives the particles for drawing, with no trip through the CPU.
/// @return SCORIA_UNSUPPORTED if the world is on the CPU.
SCORIA_API scoria_status scoria_vulkan_map(scoria_world world, const scoria_vulkan_map_def* def,
                                           scoria_vulkan_view* view);

/// Where the GPU and the CPU have differed, over all the steps that were checked.
typedef struct scoria_vulkan_check {
    size_t struct_size;
    uint64_t steps;
    /// Pairs in each step's first substep: all, those that the GPU did not list, and those that it
    /// listed wrongly. Particles that have over 40 neighbours, and so a full list, are passed over.
    uint64_t pairs, missing_pairs, false_pairs;
    uint64_t wrong_pair[2];   ///< The ids of the first such pair,
    uint64_t wrong_pair_step; ///< and its step, counted from 1.
    uint64_t unmatched;       ///< Particles that only one of the two still had after a step.
    double mean_gap;          ///< Between where the two put a particle, in spacings.
    double worst_gap;
    uint64_t worst_id, worst_step;
    scoria_vec3 worst_position;
} scoria_vulkan_check;

/// @return SCORIA_UNSUPPORTED unless the world is on a device that has `check` on.
SCORIA_API scoria_status scoria_vulkan_get_check(scoria_world world, scoria_vulkan_check* check);

#ifdef __cplusplus
}
#endif

#endif
