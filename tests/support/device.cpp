#include "support/device.h"

#include "render/device.h"

#include <cstdlib>
#include <string_view>

namespace scoria::testing {

const scoria_device* chosen_device() {
    const char* choice = std::getenv("SCORIA_TEST_DEVICE");
    if (choice == nullptr || std::string_view(choice) != "gpu") {
        return nullptr;
    }
    // It is never closed: by the time that statics end, the driver may have been unloaded.
    static const render::Device* const device =
        (render::find_bundled_drivers(), new render::Device);
    return device->simulator();
}

} // namespace scoria::testing
