#include "api/instance.h"
#include "gpu/gpu_particles.h"

using namespace scoria;
using namespace scoria::api;

namespace {

gpu::GpuParticles& on_gpu(World& world) {
    auto* particles = dynamic_cast<gpu::GpuParticles*>(&world.particles());
    if (particles == nullptr) {
        throw Error(Fault::unsupported, "the world is on the CPU; see scoria_world_set_device");
    }
    return *particles;
}

} // namespace

void scoria_vulkan_def_defaults(scoria_vulkan_def* def, size_t struct_size) {
    copy_out(def, {}, struct_size);
}

void scoria_vulkan_map_def_defaults(scoria_vulkan_map_def* def, size_t struct_size) {
    copy_out(def, {}, struct_size);
}

scoria_status scoria_vulkan_enable(VkPhysicalDevice physical, VkPhysicalDeviceFeatures* features,
                                   VkPhysicalDeviceVulkan12Features* features_12) {
    return guarded([&] {
        if (physical == VK_NULL_HANDLE) {
            refuse_null("physical");
        }
        gpu::enable_features(physical, required("features", features),
                             required("features_12", features_12));
    });
}

scoria_status scoria_vulkan_create(const scoria_vulkan_def* def, scoria_device** device) {
    return guarded([&] {
        scoria_device*& out = required("device", device);
        out = new scoria_device{std::make_shared<gpu::Device>(
            def != nullptr ? read_def(def, {}) : scoria_vulkan_def{})};
    });
}

void scoria_vulkan_destroy(scoria_device* device) {
    delete device;
}

scoria_status scoria_vulkan_get_device(scoria_world world, VkDevice* device) {
    return with_world(world, [&](World& self) {
        const auto* particles = dynamic_cast<const gpu::GpuParticles*>(&self.particles());
        required("device", device) =
            particles != nullptr ? particles->device().handle() : VK_NULL_HANDLE;
    });
}

scoria_status scoria_vulkan_map(scoria_world world, const scoria_vulkan_map_def* def,
                                scoria_vulkan_view* view) {
    return with_world(world, [&](World& self) {
        const scoria_vulkan_map_def wanted = read_def(def, {});
        check_position("origin", from_c(wanted.origin));
        check_finite("sample_above", wanted.sample_above);
        const std::size_t size = size_of("view", view, false);
        copy_out(view, on_gpu(self).map(wanted, self.surroundings().rheology), size);
    });
}

scoria_status scoria_vulkan_get_check(scoria_world world, scoria_vulkan_check* check) {
    return with_world(world, [&](World& self) {
        const gpu::Checker* checker = on_gpu(self).checker();
        if (checker == nullptr) {
            throw Error(Fault::unsupported, "the world's device was made without `check`");
        }
        write_result("check", check, checker->report());
    });
}
