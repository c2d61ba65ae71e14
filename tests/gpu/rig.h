#pragma once

#include "render/device.h"
#include "scene/helpers.h"

namespace scoria::scene {

/// A GPU of Scoria's own opening.
class Rig {
public:
    template <class Change>
    explicit Rig(const Change& change) {
        render::find_bundled_drivers();
        scoria_vulkan_def def;
        scoria_vulkan_def_init(&def);
        change(def);
        check(scoria_vulkan_create(&def, &device_));
    }
    Rig() : Rig([](scoria_vulkan_def&) {}) {}
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() { scoria_vulkan_destroy(device_); }

    Host host() const { return {.threads = 1, .device = device_}; }
    Simulation start(std::string_view text) const {
        return Simulation(Scene(text, "test.toml"), host());
    }

private:
    scoria_device* device_ = nullptr;
};

inline constexpr std::string_view small_dam = R"(
    world.walls = { min = [0, 0, 0], max = [0.5, 0.5, 0.16] }
    liquid = [{ box = [0.16, 0.2, 0.16], position = [0.08, 0.1, 0.08] }]
)";

/// Has every pass do something: two liquids, one thick and hot, a mesh, a float, a drain and spray.
inline constexpr std::string_view busy_scene = R"(
    world = { walls = { min = [0, 0, 0], max = [0.4, 0.6, 0.2] }, heat_time_scale = 50 }
    particles = { spray = true, vorticity = 0.3 }
    liquid = [{ box = [0.16, 0.2, 0.2], position = [0.08, 0.1, 0.1], velocity = [1, 0, 0] }]
    emitter = [{ material = "honey", temperature = 40, position = [0.3, 0.2, 0.1], velocity = [0, -1, 0], flow = 0.001 }]
    drain = [{ box = [0.04, 0.1, 0.06], position = [0.38, 0.05, 0.03] }]
    sensor = [{ name = "far", box = [0.2, 0.2, 0.2], position = [0.3, 0.1, 0.1] }]
    action = [{ time = 0.1, until = 0.2, do = "force", sphere = 0.1, position = [0.1, 0.1, 0.1], attract = 5 }]
    [[body]]
    material = "pine"
    can = []
    box = [0.08, 0.06, 0.08]
    position = [0.08, 0.24, 0.1]
    [[body]]
    material = "ice"
    motion = "fixed"
    position = [0.24, 0.03, 0.1]
    parts = [{ box = [0.06, 0.06, 0.1] }, { sphere = 0.03, position = [0, 0.03, 0], cut = true }]
)";

inline std::string save_of(const Simulation& simulation) {
    std::string bytes;
    check(scoria_world_save(
        simulation.world(),
        [](void* context, const void* part, std::size_t size) {
            static_cast<std::string*>(context)->append(static_cast<const char*>(part), size);
            return true;
        },
        &bytes));
    return bytes;
}

} // namespace scoria::scene
