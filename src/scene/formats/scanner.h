#pragma once

#include "scene/formats/formats.h"

#include <cstring>

namespace scoria::scene {

/// Reads words, numbers and raw values from a file, and fails with the line that it is on.
class Scanner {
public:
    /// `comment` begins a comment that runs to the end of its line; 0 for none.
    explicit Scanner(const AssetFile& file, char comment = 0);

    /// Empty at the end of the file.
    std::string_view word();
    double number();

    /// A whole number, 0 or more.
    std::uint64_t count();

    /// The count of the nodes or elements that are to come, which has a limit.
    std::uint64_t total(std::string_view things);

    /// The rest of this line, without its ending.
    std::string_view line();
    std::string_view bytes(std::size_t size);

    template <class Number>
    Number raw() {
        Number value{};
        std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
        return value;
    }

    /// Goes to the line after the next one that begins with `marker`.
    void skip_past(std::string_view marker);

    /// Passes blanks, and tells whether the line has no more words.
    bool at_line_end();
    bool at_end() const { return position_ == text_.size(); }
    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::string_view required_word();

    const AssetFile& file_;
    std::string_view text_;
    std::size_t position_ = 0;
    char comment_;
};

} // namespace scoria::scene
