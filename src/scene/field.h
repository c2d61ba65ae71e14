#pragma once

// Typed, checked reading of a scene's values. Every failure is an InputError with its place.

#include "scene/value.h"

#include <scoria/scoria.h>

#include <optional>

namespace scoria::scene {

struct Range {
    double min, max;
    bool excludes_min = false;
};

/// Far above any real quantity, and far below where a float's square overflows.
constexpr double largest_number = 1e12;
constexpr Range any_number{-largest_number, largest_number};
constexpr Range not_negative{0, largest_number};
constexpr Range positive{0, largest_number, true};
constexpr Range zero_to_one{0, 1};
constexpr Range celsius{-273.15, 1e5};
constexpr Range seconds{0, 1e9};

/// A value with its dotted path, or the lack of one. Reading an absent field changes nothing.
class Field {
public:
    Field(const Value* value, std::string path) : value_(value), path_(std::move(path)) {}

    explicit operator bool() const { return value_ != nullptr; }
    const Value& value() const { return *value_; }
    const std::string& path() const { return path_; }
    bool is(Value::Type type) const { return value_ != nullptr && value_->type == type; }

    /// "file:line:column: body.cup.box".
    std::string where() const;
    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_type(std::string_view wanted) const;

    void read(bool& target) const;
    void read(std::string& target) const;
    void read(double& target, Range range = any_number) const;
    void read(std::optional<double>& target, Range range = any_number) const;
    void read(std::uint32_t& target, Range range) const;
    void read(scoria_vec3& target, Range range = any_number) const;
    void read(std::optional<scoria_vec3>& target) const;

    /// From degrees about x, then y, then z.
    void read(scoria_quat& target) const;

    /// The one of `choices` that the text names; empty if absent. `noun` is for the message.
    std::string choice(std::string_view noun, const std::vector<std::string>& choices) const;

    /// The items of an array; none if absent. `form` shows what is wanted, for the message.
    std::vector<Field> items(std::string_view form) const;
    std::vector<Field> items(std::string_view form, std::size_t count) const;

private:
    const Value* value_;
    std::string path_;
};

/// Learns a table's keys from what is asked of it, so a new key is one line where it is read.
class Table {
public:
    explicit Table(Field field);

    const Field& field() const { return field_; }
    Field operator[](std::string_view key);

    /// If the key is absent, finish() fails and shows `example`.
    Field require(std::string_view key, std::string_view example);

    /// Has finish() fail for this cause, unless an unknown key explains it better.
    void lacks(std::string cause);

    /// Fails on a key that nobody asked for, and then on what is lacking.
    void finish() const;

private:
    std::string path_of(std::string_view key) const;

    Field field_;
    std::vector<std::string> known_;
    std::string lacking_;
};

} // namespace scoria::scene
