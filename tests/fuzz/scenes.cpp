// A scene is refused with an InputError, or is read whole and its actions are put in order.

#include "scene/error.h"
#include "scene/timeline.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace scoria::scene;
    try {
        const Scene scene({bytes, size}, "scene.toml");
        plan_timeline(scene);
    } catch (const InputError& error) {
        if (*error.what() == '\0') {
            std::abort();
        }
    }
    return 0;
}
