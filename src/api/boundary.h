#pragma once

// What every entry point does: set the floating-point mode, check what C cannot, and turn
// exceptions into a status and a message.

#include "core/check.h"
#include "core/handle.h"

#include <scoria/scoria.h>

#include <cstring>
#include <source_location>
#include <span>

namespace scoria::api {

/// The entry point that messages name.
using Caller = std::source_location;

std::string_view bare_name(const Caller& caller);

scoria_status run_guarded(const Caller& caller, void (*work)(const void*),
                          const void* context) noexcept;

/// Runs `work`. It is called from another file, so the compiler cannot move arithmetic out from
/// under the floating-point mode.
template <class Work>
scoria_status guarded(const Work& work, const Caller& caller = Caller::current()) {
    return run_guarded(
        caller, [](const void* context) { (*static_cast<const Work*>(context))(); }, &work);
}

[[noreturn]] void refuse_null(const char* field);
void check_struct_size(const char* field, std::size_t size, std::size_t ours, bool is_def);

template <class T>
T& required(const char* field, T* pointer) {
    if (pointer == nullptr) {
        refuse_null(field);
    }
    return *pointer;
}

template <class T>
std::span<const T> array_of(const char* field, const T* items, std::size_t count) {
    return count == 0 ? std::span<const T>() : std::span(&required(field, items), count);
}

template <class T>
void give_if_wanted(T* out, T value) {
    if (out != nullptr) {
        *out = value;
    }
}

// A struct from an older program is shorter than ours, so it is only ever touched as bytes.

template <class Struct>
std::size_t size_of(const char* field, const Struct* given, bool is_def) {
    if (given == nullptr) {
        refuse_null(field);
    }
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    check_struct_size(field, size, sizeof(Struct), is_def);
    return size;
}

/// The host's def, with `defaults` for the fields that its program does not know.
template <class Def>
Def read_def(const Def* given, Def defaults, const char* field = "def") {
    std::memcpy(&defaults, given, size_of(field, given, true));
    return defaults;
}

template <class Struct>
void copy_out(Struct* out, Struct value, std::size_t size) {
    value.struct_size = size;
    if (out != nullptr) {
        std::memcpy(out, &value, std::min(size, sizeof value));
    }
}

template <class Def>
void write_def(Def* out, const Def& def) {
    copy_out(out, def, size_of("def", out, true));
}

template <class Result>
void write_result(const char* field, Result* out, const Result& result) {
    copy_out(out, result, size_of(field, out, false));
}

inline Vec3 from_c(scoria_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline Bounds from_c(const scoria_bounds& bounds) {
    return {from_c(bounds.min), from_c(bounds.max)};
}

inline Pose from_c(scoria_vec3 position, scoria_quat rotation) {
    return {from_c(position), unit_rotation({rotation.x, rotation.y, rotation.z, rotation.w})};
}

inline std::string_view from_c(const char* name) {
    return name != nullptr ? name : "";
}

inline scoria_vec3 to_c(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline scoria_quat to_c(Quat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline scoria_bounds to_c(const Bounds& bounds) {
    return {to_c(bounds.min), to_c(bounds.max)};
}

} // namespace scoria::api
