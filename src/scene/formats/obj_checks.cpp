// OBJ has no counts and no ending. A cut shows as a last line that stops short, or as vertices
// whose faces never came.

#include "scene/formats/scanner.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <algorithm>
#include <charconv>

namespace scoria::scene {
namespace {

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r';
}

void split_words(std::string_view line, std::vector<std::string_view>& words) {
    words.clear();
    line = line.substr(0, line.find('#'));
    for (auto end = line.begin();;) {
        const auto first = std::find_if_not(end, line.end(), is_blank);
        if (first == line.end()) {
            return;
        }
        end = std::find_if(first, line.end(), is_blank);
        words.emplace_back(first, end);
        if (words.size() > most_triangles + 3) {
            return;
        }
    }
}

bool is_partial_line(const std::vector<std::string_view>& words) {
    if (words.empty() || (words[0] != "v" && words[0] != "vn" && words[0] != "f")) {
        return false;
    }
    return words.size() < 4 || words.back().ends_with('/') ||
           std::ranges::count(words.back(), '/') != std::ranges::count(words[1], '/');
}

void mark_used(const std::vector<std::string_view>& words, std::vector<bool>& used) {
    for (const std::string_view word : words) {
        std::int64_t index = 0;
        std::from_chars(word.data(), word.data() + word.size(), index);
        index = index < 0 ? index + std::ssize(used) : index - 1;
        if (index >= 0 && index < std::ssize(used)) {
            used[static_cast<std::size_t>(index)] = true;
        }
    }
}

// assimp skips a line that is indented, and a vertex that has other than 3, 4 or 6 numbers, among
// which it counts those of a comment but not ".5".
std::string mended_obj(const AssetFile& file) {
    std::string mended;
    mended.reserve(file.bytes.size());
    std::vector<std::string_view> words;
    bool continues = false;
    for (Scanner scanner(file); !scanner.at_end(); mended += '\n') {
        const std::string_view line = scanner.line();
        split_words(line, words);
        if (words.empty()) {
            continue;
        }
        constexpr std::array geometry{"v", "vt", "vn", "f", "l", "p"};
        if (!continues && std::ranges::find(geometry, words[0]) == geometry.end()) {
            mended += line.substr(static_cast<std::size_t>(words[0].data() - line.data()));
            continue;
        }
        mended += continues ? " " : "";
        continues = words.back().ends_with('\\');
        if (words[0] == "v" && !continues && words.size() > 5) {
            words.resize(words.size() < 7 ? 4 : 7); // Its place, and perhaps its colour.
        }
        for (const std::string_view word : words) {
            mended += word.data() == words[0].data() ? "" : " ";
            mended += word.starts_with('.') ? "0" : "";
            mended += word;
        }
    }
    return mended;
}

} // namespace

std::string check_obj(AssetFile& file) {
    Scanner scanner(file);
    std::vector<bool> used;
    std::vector<std::string_view> words;
    std::size_t triangles = 0;
    bool continues = false;
    while (!scanner.at_end()) {
        split_words(scanner.line(), words);
        if (words.empty()) {
            continue;
        }
        if (words[0] == "v") {
            used.push_back(false);
            file.check_limit(used.size(), 3 * most_triangles, "vertices");
        } else if (continues || words[0] == "f" || words[0] == "l" || words[0] == "p") {
            triangles += std::max<std::size_t>(words.size(), 4) - 3;
            file.check_limit(triangles, most_triangles, "triangles");
            mark_used(words, used);
            continues = words.back().ends_with('\\');
        }
    }
    const auto unused = std::count(used.begin(), used.end(), false);
    const std::string evidence =
        concat("no face uses ", unused, " of its ", used.size(), " vertices");
    if (!file.bytes.ends_with('\n')) {
        if (is_partial_line(words)) {
            file.fail_cut_off("its last line stops short");
        }
        if (unused > 0) {
            file.fail_cut_off(concat("its last line has no line break, and ", evidence));
        }
    }
    file.bytes = mended_obj(file);
    return unused > 0 ? concat(file.name, ": ", evidence, "; it may be cut off") : "";
}

} // namespace scoria::scene
