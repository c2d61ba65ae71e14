#include "scene/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace scoria::scene {
namespace {

// Levenshtein's distance, where swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const std::size_t width = b.size() + 1;
    std::vector<std::size_t> costs((a.size() + 1) * width);
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t cost = i + j;
            if (i > 0 && j > 0) {
                cost = std::min({costs[(i - 1) * width + j] + 1, costs[i * width + j - 1] + 1,
                                 costs[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost = std::min(cost, costs[(i - 2) * width + j - 2] + 1);
            }
            costs[i * width + j] = cost;
        }
    }
    return costs.back();
}

} // namespace

std::string to_text(double number, int digits) {
    std::array<char, 40> buffer{};
    // Adding zero turns -0 into 0.
    const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number + 0.0,
                                      std::chars_format::general, digits);
    return {buffer.data(), result.ptr};
}

std::string in_quotes(std::string_view text) {
    return concat("\"", text, "\"");
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string plain_name(std::string_view name) {
    std::string result = lower_case(name);
    std::ranges::replace(result, '_', '-');
    constexpr std::string_view american = "aluminum";
    if (const std::size_t at = result.find(american); at != std::string::npos) {
        result.replace(at, american.size(), "aluminium");
    }
    return result;
}

bool is_same_name(std::string_view a, std::string_view b) {
    return plain_name(a) == plain_name(b);
}

const std::string* find_name(std::string_view word, const std::vector<std::string>& names) {
    if (const auto exact = std::ranges::find(names, word); exact != names.end()) {
        return &*exact;
    }
    const auto is_like = [&](const std::string& name) { return is_same_name(name, word); };
    return std::ranges::count_if(names, is_like) == 1 ? &*std::ranges::find_if(names, is_like)
                                                      : nullptr;
}

std::string alternatives(const std::vector<std::string>& words) {
    std::string result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            result += i + 1 == words.size() ? " or " : ", ";
        }
        result += words[i];
    }
    return result;
}

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
    if (choices.empty()) {
        return "the scene has none";
    }
    constexpr std::size_t longest_compared = 64;
    const std::string typed = lower_case(word.substr(0, longest_compared));
    const std::string* nearest = &choices.front();
    std::size_t least = longest_compared + 1;
    for (const std::string& choice : choices) {
        const std::size_t distance =
            edit_distance(typed, lower_case(choice.substr(0, longest_compared)));
        if (distance < least) {
            least = distance;
            nearest = &choice;
        }
    }
    constexpr std::size_t most_listed = 30;
    if (least <= typed.size() / 3 + 1 || choices.size() > most_listed) {
        return concat("did you mean ", in_quotes(*nearest), "?");
    }
    return concat("the nearest is ", in_quotes(*nearest), "; use ", alternatives(choices));
}

} // namespace scoria::scene
