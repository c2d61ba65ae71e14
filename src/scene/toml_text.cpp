// The only file that sees toml++.

#include "scene/error.h"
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
            for (const auto& [key, member] : *table) {
                value.put(std::string(key.str()), convert(member)).key_place = place(key.source());
            }
        } else if (const auto* array = node.as_array()) {
            value.type = Value::Type::array;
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

// toml++ limits how deep arrays nest, but not dotted keys, and frees its tree by recursion.
void refuse_endless_keys(std::string_view text, const std::string& source) {
    constexpr int most_dots = 200;
    int line = 1, dots = 0;
    bool in_comment = false;
    for (const char letter : text) {
        line += letter == '\n' ? 1 : 0;
        in_comment = letter != '\n' && (in_comment || letter == '#');
        if (letter == '\n' || letter == ',' || letter == '=') {
            dots = 0;
        } else if (letter == '.' && !in_comment && ++dots > most_dots) {
            throw InputError(concat(source, ":", line, ":1: a key has over ", most_dots,
                                    " parts; no key of a scene is so deep"));
        }
    }
}

} // namespace

Value parse_toml(std::string_view text, const std::string& source) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError(concat(source, ":1:1: the file is in UTF-16; save it as UTF-8"));
    }
    refuse_endless_keys(text, source);
    const Converter converter(Place::named(source), true);
    try {
        return converter.convert(toml::parse(without_byte_order_mark(text)));
    } catch (const toml::parse_error& error) {
        throw InputError(concat(converter.place(error.source()).text(),
                                ": not valid TOML: ", error.description()));
    }
}

Value parse_toml_value(std::string_view text, const Place& place) {
    refuse_endless_keys(text, place.text());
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
