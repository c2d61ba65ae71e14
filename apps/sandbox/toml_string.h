#pragma once

#include <string>
#include <string_view>

namespace scoria::sandbox {

/// The text in quotes, as TOML reads it back.
inline std::string toml_string(std::string_view text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string result = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || code == 0x7F) {
            result += {'\\', 'u', '0', '0', digits[code / 16U], digits[code % 16U]};
        } else if (letter == '"' || letter == '\\') {
            result += {'\\', letter};
        } else {
            result += letter;
        }
    }
    return result + '"';
}

} // namespace scoria::sandbox
