#pragma once

// A scene's text as a tree that remembers where each value came from. Settings edit this tree, so
// a value meets the same checks whether it comes from the file, the command line or an action.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace scoria::scene {

struct Place {
    std::shared_ptr<const std::string> source;
    std::uint32_t line = 0, column = 0; ///< From 1; 0 if the source is not a file.

    static Place named(std::string name);

    /// "file:line:column".
    std::string text() const;
};

struct Value {
    enum class Type : std::uint8_t { boolean, integer, real, text, date, array, table };

    Type type = Type::table;
    bool boolean = false;
    std::int64_t integer = 0;
    double number = 0; ///< Of an integer too.
    std::string text;
    std::vector<Value> items; ///< Of an array; or of a table, in order of `key`.
    std::string key;          ///< In the table that holds it.
    Place place, key_place;

    static Value of(bool boolean);
    static Value of(double number); ///< An integer if it is whole.
    static Value of(std::string text);
    static Value of(std::vector<Value> items);

    /// Wherever the two came from, and whether a number was written as an integer or not.
    bool same_as(const Value& other) const;

    bool is_number() const { return type == Type::integer || type == Type::real; }
    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);

    /// Adds or replaces a table's member.
    Value& put(const std::string& name, Value member);
    void erase(std::string_view name);
};

constexpr std::string_view backslash_advice =
    "in double quotes a backslash begins an escape, so write a path with / or in single quotes";

/// Throws InputError for text that is not TOML.
Value parse_toml(std::string_view text, const std::string& source);

/// One TOML value, all of it at `place`. A bare word is text, since shells strip quotes.
Value parse_toml_value(std::string_view text, const Place& place);

/// FNV-1a, to tell one scene from another.
class Fingerprint {
public:
    void add(std::string_view bytes);
    void add(const Value& value);
    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0xCBF29CE484222325;
};

} // namespace scoria::scene
