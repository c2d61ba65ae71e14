#include "scene/formats/scanner.h"

#include "scene/encoding.h"
#include "scene/error.h"
#include "scene/files.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace scoria::scene {
namespace {

constexpr std::string_view ends_early = "it ends before all the data that it announces";

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

template <class Number>
bool parse(std::string_view word, Number& value) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, value);
    return error == std::errc{} && stop == end;
}

std::string excerpt(std::string_view word) {
    constexpr std::size_t longest = 24;
    std::string shown(word.substr(0, longest));
    std::ranges::replace_if(shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return in_quotes(shown);
}

} // namespace

AssetFile::AssetFile(const std::filesystem::path& path)
    : AssetFile(path, read_file(path, largest_model)) {}

AssetFile::AssetFile(const std::filesystem::path& path, std::string content)
    : name(path.string()), extension(lower_case(path.extension().string())),
      bytes(std::move(content)) {
    make_plain_text(bytes);
    if (bytes.empty()) {
        fail("the file is empty; export it again");
    }
}

void AssetFile::fail(std::string_view cause) const {
    throw InputError(concat(name, ": ", cause));
}

void AssetFile::fail_cut_off(std::string_view evidence) const {
    fail(concat("the file is cut off: ", evidence, "; copy or export it again"));
}

void AssetFile::check_limit(std::uint64_t count, std::uint64_t most,
                            std::string_view things) const {
    if (count > most) {
        fail(concat("it is over the limit of ", most, " ", things, "; simplify the model"));
    }
}

Scanner::Scanner(const AssetFile& file, char comment)
    : file_(file), text_(file.bytes), comment_(comment) {}

std::string_view Scanner::word() {
    const auto at_comment = [&] { return comment_ != 0 && text_[position_] == comment_; };
    while (!at_end() && (is_space(text_[position_]) || at_comment())) {
        if (at_comment()) {
            line();
        } else {
            ++position_;
        }
    }
    const std::size_t start = position_;
    while (!at_end() && !is_space(text_[position_]) && !at_comment()) {
        ++position_;
    }
    return text_.substr(start, position_ - start);
}

std::string_view Scanner::required_word() {
    const std::string_view found = word();
    if (found.empty()) {
        file_.fail_cut_off(ends_early);
    }
    return found;
}

double Scanner::number() {
    const std::string_view found = required_word();
    double value = 0;
    if (!parse(found, value) || !std::isfinite(value)) {
        fail(concat("found ", excerpt(found), " where a finite number belongs"));
    }
    return value;
}

std::uint64_t Scanner::count() {
    const std::string_view found = required_word();
    std::uint64_t value = 0;
    if (!parse(found, value)) {
        fail(concat("found ", excerpt(found), " where a whole number, 0 or more, belongs"));
    }
    return value;
}

std::uint64_t Scanner::total(std::string_view things) {
    const std::uint64_t announced = count();
    file_.check_limit(announced, most_triangles, things);
    return announced;
}

std::string_view Scanner::line() {
    const std::size_t end = std::min(text_.find('\n', position_), text_.size());
    const std::string_view rest = text_.substr(position_, end - position_);
    position_ = std::min(end + 1, text_.size());
    return rest.substr(0, rest.find_last_not_of('\r') + 1);
}

bool Scanner::at_line_end() {
    position_ = std::min(text_.find_first_not_of(" \t\r", position_), text_.size());
    return at_end() || text_[position_] == '\n';
}

std::string_view Scanner::bytes(std::size_t size) {
    if (size > text_.size() - position_) {
        file_.fail_cut_off(ends_early);
    }
    position_ += size;
    return text_.substr(position_ - size, size);
}

void Scanner::skip_past(std::string_view marker) {
    while (!at_end()) {
        if (line().starts_with(marker)) {
            return;
        }
    }
    file_.fail_cut_off(concat("it has no ", marker));
}

void Scanner::fail(std::string_view cause) const {
    const auto line_number = std::ranges::count(text_.substr(0, position_), '\n') + 1;
    throw InputError(concat(file_.name, ":", line_number, ": ", cause));
}

} // namespace scoria::scene
