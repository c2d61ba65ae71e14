#pragma once

#include <cstdint>
#include <vector>

namespace scoria::render {

struct Size {
    std::uint32_t width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

/// Eight bits each of red, green, blue and alpha, row by row from the top.
struct Image {
    Size size;
    std::vector<std::uint8_t> rgba;
};

} // namespace scoria::render
