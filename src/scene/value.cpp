#include "scene/value.h"

#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

auto first_not_before(auto& members, std::string_view name) {
    return std::partition_point(members.begin(), members.end(),
                                [&](const Value& member) { return member.key < name; });
}

} // namespace

Place Place::named(std::string name) {
    return {.source = std::make_shared<const std::string>(std::move(name))};
}

std::string Place::text() const {
    const std::string name = source ? *source : "scene";
    return line == 0 ? name : concat(name, ":", line, ":", column);
}

const Value* Value::find(std::string_view name) const {
    const auto member = first_not_before(items, name);
    return type == Type::table && member != items.end() && member->key == name ? &*member : nullptr;
}

Value* Value::find(std::string_view name) {
    const auto member = first_not_before(items, name);
    return type == Type::table && member != items.end() && member->key == name ? &*member : nullptr;
}

Value& Value::put(const std::string& name, Value member) {
    member.key = name;
    if (Value* old = find(name)) {
        return *old = std::move(member);
    }
    return *items.insert(first_not_before(items, name), std::move(member));
}

void Value::erase(std::string_view name) {
    std::erase_if(items, [&](const Value& member) { return member.key == name; });
}

void Fingerprint::add(std::string_view bytes) {
    for (const char byte : bytes) {
        state_ = (state_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
}

void Fingerprint::add(const Value& value) {
    add(concat(value.key, "=", value.text, value.boolean ? "+" : "-", to_text(value.number, 17)));
    add("[");
    for (const Value& item : value.items) {
        add(item);
    }
    add("]");
}

} // namespace scoria::scene
