#include "scene/error.h"

#include "scene/text.h"

namespace scoria::scene {

void check(scoria_status status) {
    if (status != SCORIA_OK) {
        throw std::runtime_error(scoria_last_error());
    }
}

void check(scoria_status status, std::string_view where) {
    if (status == SCORIA_OK) {
        return;
    }
    // The name of the C function means nothing to the author of a scene.
    std::string_view cause = scoria_last_error();
    if (const std::size_t colon = cause.find(": ");
        cause.starts_with("scoria_") && colon != std::string_view::npos) {
        cause.remove_prefix(colon + 2);
    }
    const std::string message = concat(where, ": ", cause);
    if (status == SCORIA_OUT_OF_MEMORY || status == SCORIA_INTERNAL_ERROR ||
        status == SCORIA_DEVICE_LOST) {
        throw std::runtime_error(message);
    }
    throw InputError(message);
}

} // namespace scoria::scene
