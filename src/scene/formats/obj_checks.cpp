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

// assimp does not count ".5" as a number.
void add_leading_zeros(std::string& bytes) {
    if (bytes.find(" .") == std::string::npos && bytes.find("\t.") == std::string::npos) {
        return;
    }
    std::string mended;
    for (const char letter : bytes) {
        if (letter == '.' && !mended.empty() && is_blank(mended.back())) {
            mended += '0';
        }
        mended += letter;
    }
    bytes = std::move(mended);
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
        file.bytes += '\n';
    }
    add_leading_zeros(file.bytes);
    return unused > 0 ? concat(file.name, ": ", evidence, "; it may be cut off") : "";
}

} // namespace scoria::scene
