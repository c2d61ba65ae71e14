#pragma once

#include "render/device.h"
#include "scene/scratch_folder.h"

#include <cstdlib>

namespace scoria::testing {

/// From now on Vulkan runs under its validation layer, which logs to validation.log in the folder.
inline void use_validation_layer(const ScratchFolder& folder) {
    folder.write("vk_layer_settings.txt", "khronos_validation.log_filename = " +
                                              (folder.path() / "validation.log").string() +
                                              "\nkhronos_validation.report_flags = error,warn\n"
                                              "khronos_validation.validate_sync = true\n");
    setenv("VK_LAYER_SETTINGS_PATH", folder.path().c_str(), 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
    render::find_bundled_drivers();
}

} // namespace scoria::testing
