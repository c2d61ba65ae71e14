#include "scene/setting.h"

#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <charconv>

namespace scoria::scene {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

// The table or list that holds the key's last part. Tables on the way are made as needed.
Value& find_holder(const Setting& setting, Value& tree, std::size_t part) {
    Value* holder = &tree;
    for (; part + 1 < setting.key.size(); ++part) {
        const std::string& name = setting.key[part];
        if (holder->type == Value::Type::array) {
            holder = &holder->items[find_item(*holder, setting, part)];
        } else if (Value* member = holder->find(name)) {
            holder = member;
        } else {
            holder = &holder->put(name, {});
            holder->place = holder->key_place = setting.place;
        }
        if (holder->type != Value::Type::array && holder->type != Value::Type::table) {
            throw InputError(concat(setting.where(), ": ", in_quotes(name),
                                    " is one value and has no keys; set it as a whole"));
        }
    }
    return *holder;
}

} // namespace

std::string Setting::key_text() const {
    std::string text;
    for (const std::string& part : key) {
        text += concat(text.empty() ? "" : ".", part);
    }
    return text;
}

std::string Setting::where() const {
    return concat(place.text(), ": ", key_text());
}

std::vector<std::string> parse_key(std::string_view text, const Place& place) {
    std::vector<std::string> parts(1);
    bool quoted = false;
    for (const char letter : trimmed(text)) {
        if (letter == '"') {
            quoted = !quoted;
        } else if (letter == '.' && !quoted) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    constexpr std::size_t most_parts = 64;
    if (quoted || parts.size() > most_parts || std::ranges::any_of(parts, &std::string::empty)) {
        throw InputError(concat(place.text(), ": ", in_quotes(text),
                                " is not a key; keys look like world.rate or emitter.spout.flow"));
    }
    return parts;
}

Setting parse_setting(std::string_view text) {
    const Place place = Place::named(concat("--set ", text));
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(
            concat(place.text(), ": there is no value; write KEY=VALUE, as in world.rate=30"));
    }
    return {parse_key(text.substr(0, equals), place),
            parse_toml_value(trimmed(text.substr(equals + 1)), place), place};
}

std::size_t find_item(const Value& list, const Setting& setting, std::size_t part) {
    const std::string& wanted = setting.key[part];
    std::vector<std::string> names;
    for (const Value& item : list.items) {
        const Value* name = item.find("name");
        if (name != nullptr && name->text == wanted) {
            return names.size();
        }
        names.push_back(name != nullptr ? name->text : to_text(names.size()));
    }
    std::size_t index = 0;
    const char* end = wanted.data() + wanted.size();
    const auto [stop, error] = std::from_chars(wanted.data(), end, index);
    if (error == std::errc{} && stop == end && index < list.items.size()) {
        return index;
    }
    if (const std::string* alike = find_name(wanted, names)) {
        return static_cast<std::size_t>(alike - names.data());
    }
    if (!list.items.empty() && list.items.front().type != Value::Type::table) {
        throw InputError(concat(setting.where(), ": it has no component ", in_quotes(wanted),
                                "; use ", alternatives(names)));
    }
    throw InputError(concat(setting.where(), ": no ", setting.key[part - 1], " is named ",
                            in_quotes(wanted), "; ", suggest(wanted, names)));
}

const Value* find_value(const Value& tree, const Setting& setting, std::size_t part) {
    const Value* value = &tree;
    for (; value != nullptr && part < setting.key.size(); ++part) {
        value = value->type == Value::Type::array ? &value->items[find_item(*value, setting, part)]
                                                  : value->find(setting.key[part]);
    }
    return value;
}

void apply(const Setting& setting, Value& tree, std::size_t part) {
    Value& holder = find_holder(setting, tree, part);
    if (holder.type == Value::Type::array) {
        Value& item = holder.items[find_item(holder, setting, setting.key.size() - 1)];
        item = setting.value.value_or(item);
        item.key.clear();
    } else if (setting.value) {
        holder.put(setting.key.back(), *setting.value).key_place = setting.place;
    } else {
        holder.erase(setting.key.back());
    }
}

} // namespace scoria::scene
