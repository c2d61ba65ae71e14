#pragma once

// The log of the calls that change a world. A call is the hash of its function's name, and then its
// arguments: a value as it lies, and what a pointer leads to after its length in bytes.

#include "api/boundary.h"
#include "core/memory.h"

namespace scoria::api {

/// The host's array, which may be null.
template <class T>
struct Many {
    const T* items = nullptr;
    std::size_t count = 0;
};
template <class T>
Many(const T*, std::size_t) -> Many<T>;

template <class Def>
concept Growable = requires(Def def) { def.struct_size; };

/// Calls `visit(pointer, count)` for each array that a def points to, but for its name.
template <class Def, class Visit>
void for_each_array(Def& def, const Visit& visit) {
    if constexpr (std::is_same_v<Def, scoria_body_def>) {
        visit(def.path, def.path_count);
    } else if constexpr (std::is_same_v<Def, scoria_water_def>) {
        visit(def.viewers, def.viewer_count);
    } else if constexpr (std::is_same_v<Def, scoria_shape_def>) {
        const auto kind = static_cast<std::uint32_t>(def.kind);
        const std::size_t per_corner = kind == SCORIA_SHAPE_MESH ? 3 : 0;
        visit(def.vertices, per_corner * def.vertex_count);
        visit(def.indices, per_corner * def.triangle_count);
        visit(def.heights, kind == SCORIA_SHAPE_HEIGHTS ? std::size_t{def.columns} * def.rows : 0);
        visit(def.parts, kind == SCORIA_SHAPE_PARTS ? def.part_count : 0);
    }
}

std::uint32_t code_of(std::string_view function);

/// What stands before and after a batch's calls.
struct BatchHeader {
    std::array<char, 3> magic{'S', 'C', 'I'};
    std::uint8_t version = 1;
    std::uint32_t size = 0; // Of the calls.
};
std::uint64_t checksum_of(std::span<const std::byte> header_and_calls);

class InputLog {
public:
    explicit InputLog(Memory& memory) : calls_(&memory), taken_(&memory) {}

    bool is_on = false;

    std::size_t size() const { return calls_.size(); }
    void cut_to(std::size_t size) { calls_.resize(size); }

    template <class... Arguments>
    void add(const Caller& caller, const Arguments&... arguments) {
        put(code_of(bare_name(caller)));
        (put(arguments), ...);
    }

    /// Empties the log into a batch.
    std::span<const std::byte> take();

private:
    void put_bytes(const void* bytes, std::size_t size);

    template <class T>
    void put(const T& value) {
        put_bytes(&value, sizeof value);
    }

    template <class T>
    void put(const Many<T>& many) {
        const std::size_t size = many.items != nullptr ? many.count * sizeof(T) : 0;
        put(static_cast<std::uint32_t>(size));
        put_bytes(many.items, size);
    }

    template <class T>
    void put(const T* pointer) {
        if constexpr (Growable<T>) {
            if (pointer != nullptr) {
                put_def(read_def(pointer, T{}));
                return;
            }
        }
        put(Many<T>{pointer, 1});
    }

    // Its addresses mean nothing elsewhere.
    template <class Def>
    void put_def(Def def) {
        Def bare = def;
        for_each_array(bare, [](auto& pointer, std::size_t) { pointer = nullptr; });
        if constexpr (requires { def.name; }) {
            bare.name = nullptr;
        } else if constexpr (requires { def.distance; }) {
            bare.distance = nullptr;
            bare.distance_context = nullptr;
        }
        put(Many<char>{reinterpret_cast<const char*>(&bare), def.struct_size});
        for_each_array(
            def, [&]<class T>(const T* items, std::size_t count) { put(Many<T>{items, count}); });
        if constexpr (requires { def.name; }) {
            put(Many<char>{def.name, def.name != nullptr ? std::strlen(def.name) + 1 : 0});
        }
    }

    Vector<std::byte> calls_, taken_;
};

} // namespace scoria::api
