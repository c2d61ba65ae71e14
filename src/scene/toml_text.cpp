// The only file that sees toml++.

#include "scene/encoding.h"
#include "scene/error.h"
#include "scene/limits.h"
#include "scene/text.h"
#include "scene/value.h"

// This version takes some malformed text for impossible, and would stop or misbehave on it.
#define TOML_ASSERT(condition) static_cast<void>(0)
#undef NDEBUG
#include <toml++/toml.h>

namespace scoria::scene {
namespace {

class Converter {
public:
    Converter(Place origin, bool has_lines) : origin_(std::move(origin)), has_lines_(has_lines) {}

    Place place(const toml::source_region& region) const {
        return has_lines_ ? Place{origin_.source, region.begin.line, region.begin.column} : origin_;
    }

    Value convert(const toml::node& node) const {
        Value value;
        value.place = value.key_place = place(node.source());
        if (const auto* table = node.as_table()) {
            value.items.reserve(table->size());
            for (const auto& [key, member] : *table) {
                value.put(std::string(key.str()), convert(member)).key_place = place(key.source());
            }
        } else if (const auto* array = node.as_array()) {
            value.type = Value::Type::array;
            value.items.reserve(array->size());
            for (const toml::node& item : *array) {
                value.items.push_back(convert(item));
            }
        } else if (const auto* integer = node.as_integer()) {
            value.type = Value::Type::integer;
            value.integer = integer->get();
            value.number = static_cast<double>(value.integer);
        } else if (const auto* real = node.as_floating_point()) {
            value.type = Value::Type::real;
            value.number = real->get();
        } else if (const auto* text = node.as_string()) {
            value.type = Value::Type::text;
            value.text = text->get();
        } else if (const auto* boolean = node.as_boolean()) {
            value.type = Value::Type::boolean;
            value.boolean = boolean->get();
        } else {
            value.type = Value::Type::date;
        }
        return value;
    }

private:
    Place origin_;
    bool has_lines_;
};

// Each value takes hundreds of bytes once it is parsed. And toml++ limits how deep arrays nest, but
// not dotted keys, and frees its tree by recursion.
void check_size(std::string_view text, const std::string& source) {
    std::size_t line = 1, dots = 0, values = 0;
    const auto fail = [&](const std::string& cause) {
        throw InputError(concat(source, ":", line, ":1: ", cause));
    };
    bool in_comment = false, has_quotes = false;
    for (const char letter : text) {
        // Without a parser, a "#" that may be in a text is taken to be.
        has_quotes = letter != '\n' && (has_quotes || letter == '"' || letter == '\'');
        in_comment = letter != '\n' && (in_comment || (letter == '#' && !has_quotes));
        if (letter == '\0') {
            fail("it holds a zero byte, so it is not text, or is UTF-16 that is damaged or has no "
                 "byte-order mark; save it as UTF-8");
        } else if (letter == '\n') {
            ++line;
            dots = 0;
        } else if (in_comment) {
            continue;
        } else if (letter == ',' || letter == '=' || letter == '[') {
            dots = 0;
            ++values;
        } else if (letter == '.' && ++dots > deepest_nesting) {
            fail(
                concat("a key has over ", deepest_nesting, " parts; no key of a scene is so deep"));
        } else if (letter == '.' && dots > 1) {
            ++values;
        }
        if (values > most_values) {
            fail(concat("it is over the limit of ", most_values, " values"));
        }
    }
}

} // namespace

Value parse_toml(std::string_view text, const std::string& source) {
    std::string plain(text);
    make_plain_text(plain);
    check_size(plain, source);
    const Converter converter(Place::named(source), true);
    try {
        return converter.convert(toml::parse(plain));
    } catch (const toml::parse_error& error) {
        throw InputError(concat(converter.place(error.source()).text(),
                                ": not valid TOML: ", error.description()));
    }
}

Value parse_toml_value(std::string_view text, const Place& place) {
    check_size(text, place.text());
    try {
        const Value table = Converter(place, false).convert(toml::parse(concat("value = ", text)));
        if (table.items.size() != 1) {
            throw InputError(concat(place.text(), ": this is more than one value"));
        }
        return table.items.front();
    } catch (const toml::parse_error& error) {
        if (text.empty() || text.find_first_of("[{\"'") == 0) {
            throw InputError(concat(place.text(), ": not a TOML value: ", error.description()));
        }
    }
    Value word;
    word.type = Value::Type::text;
    word.text = text;
    word.place = word.key_place = place;
    return word;
}

} // namespace scoria::scene
