#include "scene/field.h"

#include "scene/error.h"
#include "scene/pose.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

std::string describe(const Value& value) {
    switch (value.type) {
    case Value::Type::boolean:
        return value.boolean ? "true" : "false";
    case Value::Type::integer:
    case Value::Type::real:
        return concat("the number ", value.number);
    case Value::Type::text:
        return concat("the text ", in_quotes(value.text));
    case Value::Type::date:
        return "a date or time";
    case Value::Type::array:
        return concat("a list of ", value.items.size());
    case Value::Type::table:
        break;
    }
    return "a table";
}

} // namespace

std::string Field::where() const {
    return value_ != nullptr ? concat(value_->place.text(), ": ", path_) : path_;
}

void Field::fail(std::string_view cause) const {
    throw InputError(concat(where(), ": ", cause));
}

void Field::fail_type(std::string_view wanted) const {
    fail(concat("found ", describe(*value_), "; it must be ", wanted));
}

void Field::read(bool& target) const {
    if (is(Value::Type::boolean)) {
        target = value_->boolean;
    } else if (*this) {
        fail_type("true or false");
    }
}

void Field::read(std::string& target) const {
    if (is(Value::Type::text)) {
        target = value_->text;
    } else if (*this) {
        fail_type("text in quotes");
    }
}

void Field::read(double& target, Range range) const {
    if (!*this) {
        return;
    }
    if (!value_->is_number()) {
        fail_type("a number");
    }
    const double number = value_->number;
    if (!std::isfinite(number)) {
        fail(concat("found ", number, "; it must be a finite number"));
    }
    if (number < range.min || (range.excludes_min && number == range.min)) {
        fail(concat("found ", number, "; it must be ",
                    range.excludes_min ? "greater than " : "at least ", range.min));
    }
    if (number > range.max) {
        fail(
            concat("found ", to_text(number, 10), "; it must be at most ", to_text(range.max, 10)));
    }
    target = number;
}

void Field::read(std::optional<double>& target, Range range) const {
    if (*this) {
        read(target.emplace(), range);
    }
}

void Field::read(std::uint32_t& target, Range range) const {
    double number = target;
    read(number, range);
    if (number != std::floor(number)) {
        fail_type("a whole number");
    }
    target = static_cast<std::uint32_t>(number);
}

void Field::read(scoria_vec3& target, Range range) const {
    if (*this) {
        const std::vector<Field> parts = items("three numbers, [x, y, z]", 3);
        parts[0].read(target.x, range);
        parts[1].read(target.y, range);
        parts[2].read(target.z, range);
    }
}

void Field::read(std::optional<scoria_vec3>& target) const {
    if (*this) {
        read(target.emplace());
    }
}

void Field::read(scoria_quat& target) const {
    if (*this) {
        scoria_vec3 degrees{};
        read(degrees);
        target = rotation_from_degrees(degrees);
    }
}

std::string Field::choice(std::string_view noun, const std::vector<std::string>& choices) const {
    std::string word;
    read(word);
    const std::string* found = find_name(word, choices);
    if (*this && found == nullptr) {
        fail(concat("unknown ", noun, " ", in_quotes(word), "; ", suggest(word, choices)));
    }
    return *this ? *found : word;
}

std::vector<Field> Field::items(std::string_view form) const {
    std::vector<Field> result;
    if (is(Value::Type::array)) {
        for (const Value& item : value_->items) {
            const bool is_table = item.type == Value::Type::table;
            result.emplace_back(&item, is_table ? concat(path_, ".", result.size()) : path_);
        }
    } else if (*this) {
        fail_type(form);
    }
    return result;
}

std::vector<Field> Field::items(std::string_view form, std::size_t count) const {
    std::vector<Field> result = items(form);
    if (*this && result.size() != count) {
        fail_type(form);
    }
    return result;
}

Table::Table(Field field) : field_(std::move(field)) {
    if (field_ && !field_.is(Value::Type::table)) {
        field_.fail_type("a table of keys");
    }
}

std::string Table::path_of(std::string_view key) const {
    return concat(field_.path(), field_.path().empty() ? "" : ".", key);
}

Field Table::operator[](std::string_view key) {
    if (std::ranges::find(known_, key) == known_.end()) {
        known_.emplace_back(key);
    }
    return {field_ ? field_.value().find(key) : nullptr, path_of(key)};
}

Field Table::require(std::string_view key, std::string_view example) {
    Field member = (*this)[key];
    if (!member) {
        lacks(concat(in_quotes(key), " is missing; add, for example, ", key, " = ", example));
    }
    return member;
}

void Table::lacks(std::string cause) {
    if (lacking_.empty()) {
        lacking_ = std::move(cause);
    }
}

void Table::finish() const {
    if (!field_) {
        return;
    }
    for (const Value& member : field_.value().items) {
        if (std::ranges::find(known_, member.key) == known_.end()) {
            throw InputError(concat(member.key_place.text(), ": ", path_of(member.key),
                                    ": unknown key ", in_quotes(member.key), "; ",
                                    suggest(member.key, known_)));
        }
    }
    if (!lacking_.empty()) {
        field_.fail(lacking_);
    }
}

} // namespace scoria::scene
