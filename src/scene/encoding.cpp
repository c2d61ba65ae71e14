#include "scene/encoding.h"

#include <algorithm>
#include <filesystem>

namespace scoria::scene {
namespace {

void decode_utf16(std::string& bytes) {
    const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
    const auto byte_at = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(byte_at(at + high) << 8U | byte_at(at + 1 - high));
    }
    if (bytes.size() % 2 != 0 || units.find(u'\0') != std::u16string::npos) {
        return;
    }
    // The standard library's one conversion that is not deprecated and asks no locale. A path is
    // split at its slashes, so it gets a piece at a time.
    constexpr std::size_t piece = 4096;
    std::string text;
    try {
        for (std::size_t first = 0, end = 0; first < units.size(); first = end) {
            end = std::min(first + piece, units.size());
            end += end < units.size() && (units[end - 1] & 0xFC00U) == 0xD800 ? 1U : 0U;
            const std::u8string part =
                std::filesystem::path(units.substr(first, end - first)).u8string();
            text.append(part.begin(), part.end());
        }
    } catch (const std::filesystem::filesystem_error&) {
        return;
    }
    bytes = std::move(text);
}

} // namespace

void make_plain_text(std::string& bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        decode_utf16(bytes);
    }
    // A binary STL may begin with anything, but soon has a zero.
    constexpr std::size_t stl_header = 84;
    if (std::string_view(bytes).substr(0, stl_header).find('\0') != std::string_view::npos) {
        return;
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    if (bytes.find('\n') == std::string::npos && bytes.find('\0') == std::string::npos) {
        std::ranges::replace(bytes, '\r', '\n');
    }
}

} // namespace scoria::scene
