#pragma once

#include "render/image.h"

#include <string_view>

namespace scoria::stage {

/// Throws scene::InputError with the cause alone.
render::Image decode_jpeg(std::string_view bytes);

} // namespace scoria::stage
