#pragma once

// Changes to a scene's tree by dotted key: `world.rate`, `body.cup.material`, `liquid.0.box`.

#include "scene/value.h"

#include <optional>

namespace scoria::scene {

struct Setting {
    std::vector<std::string> key;
    std::optional<Value> value; ///< None takes the key out, which leaves its default.
    Place place;

    std::string key_text() const;

    /// "place: key", to begin a message.
    std::string where() const;
};

/// Splits at the dots. A part that has dots of its own goes in quotes.
std::vector<std::string> parse_key(std::string_view text, const Place& place);

/// From "KEY=VALUE". Messages name it as `--set KEY=VALUE`.
Setting parse_setting(std::string_view text);

/// The index of the item that `part` of the setting's key names: by `name`, or by number from 0.
std::size_t find_item(const Value& list, const Setting& setting, std::size_t part);

/// What the tree holds at the setting's key, from `part` of it on; null if it holds nothing there.
const Value* find_value(const Value& tree, const Setting& setting, std::size_t part = 0);

/// Edits the tree at the setting's key, from `part` of it on.
void apply(const Setting& setting, Value& tree, std::size_t part = 0);

} // namespace scoria::scene
