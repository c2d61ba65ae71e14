#include "scene/value.h"

#include "scene/text.h"

#include <algorithm>
#include <cmath>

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

Value Value::of(bool boolean) {
    Value value;
    value.type = Type::boolean;
    value.boolean = boolean;
    return value;
}

Value Value::of(double number) {
    constexpr double largest_exact = 9e15;
    Value value;
    value.type = Type::real;
    value.number = number;
    if (number == std::floor(number) && std::abs(number) < largest_exact) {
        value.type = Type::integer;
        value.integer = static_cast<std::int64_t>(number);
    }
    return value;
}

Value Value::of(std::string text) {
    Value value;
    value.type = Type::text;
    value.text = std::move(text);
    return value;
}

Value Value::of(std::vector<Value> items) {
    Value value;
    value.type = Type::array;
    value.items = std::move(items);
    return value;
}

bool Value::same_as(const Value& other) const {
    const auto same_member = [](const Value& a, const Value& b) {
        return a.key == b.key && a.same_as(b);
    };
    return (type == other.type || (is_number() && other.is_number())) && boolean == other.boolean &&
           number == other.number && text == other.text &&
           std::ranges::equal(items, other.items, same_member);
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
