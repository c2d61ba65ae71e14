#pragma once

// Text for messages and files. Nothing here depends on the locale.

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace scoria::scene {

std::string to_text(double number, int digits = 6);

inline std::string to_text(std::integral auto number) {
    return std::to_string(number);
}

inline std::string_view to_text(std::string_view text) {
    return text;
}

/// Joins words and numbers, with nothing between them.
template <class... Pieces>
std::string concat(const Pieces&... pieces) {
    std::string result;
    ((result += to_text(pieces)), ...);
    return result;
}

std::string in_quotes(std::string_view text);
std::string lower_case(std::string_view text);

/// In lower case, with "-" for "_", and in British spelling.
std::string plain_name(std::string_view name);
bool is_same_name(std::string_view a, std::string_view b);

/// The name that is this word, or else the only one that is the same name; or null.
const std::string* find_name(std::string_view word, const std::vector<std::string>& names);

/// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

/// What would work in place of `word`: the nearest choice if it is near, or else all of them.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

} // namespace scoria::scene
