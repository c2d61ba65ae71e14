#pragma once

#include "stage/text/sketch.h"

#include <string>

namespace scoria::stage {

enum class TextStyle : std::uint8_t {
    ascii,     ///< With no escapes.
    indexed,   ///< Half blocks in UTF-8, in 256 colours.
    true_color ///< The same in 24 bits.
};

/// A line for each two rows of pixels, and a character for each column. A line has no line break,
/// and leaves the terminal's colours as they were.
std::vector<std::string> to_lines(const Sketch& sketch, TextStyle style);

} // namespace scoria::stage
