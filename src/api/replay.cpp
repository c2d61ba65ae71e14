// Makes the calls of a log of inputs again, through the same functions and so with their checks.

#include "api/arguments.h"
#include "core/arena.h"

using namespace scoria;
using namespace scoria::api;

namespace {

[[noreturn]] void refuse_inputs(const std::string& cause) {
    throw Error(Fault::bad_save, "the inputs cannot be used: " + cause);
}

[[noreturn]] void refuse_newer_call() {
    throw Error(Fault::unsupported, "the inputs hold a call from a newer Scoria");
}

/// Gives a call its arguments, by their types. What they point to lasts until the next call.
class Reader {
public:
    Reader(std::span<const std::byte> calls, Arena& arena, const scoria_host_def& host)
        : rest_(calls), arena_(arena), host_(host) {}

    bool at_end() const { return rest_.empty(); }

    template <class T>
    T get() {
        using Pointee = std::remove_pointer_t<T>;
        if constexpr (requires { typename T::element_type; }) {
            return get_array<std::remove_const_t<typename T::element_type>>();
        } else if constexpr (!std::is_pointer_v<T>) {
            return get_value<T>();
        } else if constexpr (!std::is_const_v<Pointee>) {
            return arena_.take<Pointee>(1).data(); // A result, which no one reads.
        } else if constexpr (Growable<Pointee>) {
            return get_def<std::remove_const_t<Pointee>>();
        } else {
            return get_array<std::remove_const_t<Pointee>>().data();
        }
    }

private:
    std::span<const std::byte> get_bytes(std::size_t size) {
        if (size > rest_.size()) {
            refuse_inputs("a call ends too soon");
        }
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    template <class T>
    T get_value() {
        if constexpr (std::is_same_v<T, bool>) {
            return get_value<std::uint8_t>() != 0;
        } else {
            T value;
            std::memcpy(&value, get_bytes(sizeof value).data(), sizeof value);
            return value;
        }
    }

    template <class T>
    std::span<const T> get_array() {
        const std::span<const std::byte> bytes = get_bytes(get_value<std::uint32_t>());
        if (bytes.size() % sizeof(T) != 0) {
            refuse_inputs("an array has part of an item");
        }
        if (bytes.empty()) {
            return {};
        }
        const std::span<T> items = arena_.take<T>(bytes.size() / sizeof(T));
        std::memcpy(items.data(), bytes.data(), bytes.size());
        return items;
    }

    template <class Def>
    const Def* get_def() {
        const std::span<const std::byte> bytes = get_bytes(get_value<std::uint32_t>());
        if (bytes.empty()) {
            return nullptr;
        }
        if (bytes.size() > sizeof(Def)) {
            refuse_newer_call();
        }
        Def& def = arena_.take<Def>(1, Def{})[0];
        std::memcpy(&def, bytes.data(), bytes.size());
        def.struct_size = bytes.size();
        for_each_array(def, [&]<class T>(const T*& pointer, std::size_t count) {
            const std::span<const T> items = get_array<T>();
            pointer = items.size() == count ? items.data() : nullptr;
        });
        if constexpr (requires { def.name; }) {
            const std::span<const char> name = get_array<char>();
            def.name = !name.empty() && name.back() == 0 ? name.data() : nullptr;
        } else if constexpr (requires { def.distance; }) {
            if (static_cast<std::uint32_t>(def.kind) == SCORIA_SHAPE_CALLBACK) {
                find_distance(host_, def.callback_key, def.distance, def.distance_context);
            }
        }
        return &def;
    }

    std::span<const std::byte> rest_;
    Arena& arena_;
    const scoria_host_def& host_;
};

template <class... Arguments>
scoria_status call_with(scoria_status (*function)(scoria_world, Arguments...), scoria_world world,
                        Reader& reader) {
    // Braces read them in order.
    return std::apply(function,
                      std::tuple<scoria_world, Arguments...>{world, reader.get<Arguments>()...});
}

template <auto Function>
scoria_status call(scoria_world world, Reader& reader) {
    return call_with(Function, world, reader);
}

// These stand in for the functions that take arrays.

using Points = std::span<const scoria_vec3>;
using Ids = std::span<const uint64_t>;

uint32_t size_of(const auto& items) {
    return static_cast<uint32_t>(items.size());
}

scoria_status fill(scoria_world world, const scoria_liquid_def* def, const scoria_region* region,
                   std::span<const scoria_region> dry) {
    return scoria_liquid_fill(world, def, region, dry.data(), size_of(dry), nullptr);
}

scoria_status spawn(scoria_world world, const scoria_liquid_def* def, Points points) {
    return scoria_liquid_spawn(world, def, points.data(), size_of(points), nullptr);
}

scoria_status insert(scoria_world world, const scoria_liquid_def* def, Points points) {
    return scoria_liquid_insert(world, def, points.data(), size_of(points), nullptr);
}

scoria_status edit(scoria_world world, Ids ids, Points positions, Points velocities) {
    const auto for_ids = [&](Points points) {
        return points.size() == ids.size() ? points.data() : nullptr;
    };
    return scoria_liquid_edit(world, ids.data(), for_ids(positions), for_ids(velocities),
                              size_of(ids));
}

scoria_status remove_ids(scoria_world world, Ids ids) {
    return scoria_liquid_remove_ids(world, ids.data(), size_of(ids), nullptr);
}

scoria_status break_body(scoria_world world, scoria_body body, std::span<const std::byte> message) {
    return scoria_body_break(world, body, message.data(), size_of(message), nullptr, 0, nullptr);
}

struct Input {
    std::uint32_t code;
    scoria_status (*replay)(scoria_world, Reader&);
};

// clang-format off
#define INPUT_BY(name, function) Input{code_of("scoria_" #name), call<function>}
#define INPUT(name) INPUT_BY(name, scoria_##name)
#define FIXTURE_INPUTS(kind) INPUT(kind##_create), INPUT(kind##_destroy), INPUT(kind##_set)

std::span<const Input> inputs() {
    static const std::array all{
        INPUT(world_step), INPUT(world_step_for), INPUT(world_set), INPUT(world_blast),
        INPUT(world_ignite), INPUT(set_user_data), INPUT(water_set),
        INPUT(material_create), INPUT(material_set), INPUT(shape_create), INPUT(shape_destroy),
        INPUT(body_create), INPUT(body_destroy), INPUT(body_teleport), INPUT(body_drive),
        INPUT(body_drive_to), INPUT(body_mirror), INPUT(body_set_mask), INPUT(body_set_fire),
        INPUT(body_set_velocity), INPUT(body_apply_impulse), INPUT(body_apply_force),
        INPUT(body_reset), INPUT(body_cut), INPUT(body_add), INPUT_BY(body_break, break_body),
        INPUT(joint_create), INPUT(joint_destroy), INPUT(joint_set_motor),
        INPUT_BY(liquid_fill, fill), INPUT_BY(liquid_spawn, spawn), INPUT_BY(liquid_insert, insert),
        INPUT_BY(liquid_edit, edit), INPUT(liquid_remove), INPUT_BY(liquid_remove_ids, remove_ids),
        FIXTURE_INPUTS(emitter), FIXTURE_INPUTS(drain), FIXTURE_INPUTS(force),
        FIXTURE_INPUTS(gravity), FIXTURE_INPUTS(heater), FIXTURE_INPUTS(sensor),
        FIXTURE_INPUTS(pipe)};
    return all;
}
// clang-format on

/// Takes the first batch off `bytes`, and returns its calls.
std::span<const std::byte> open_batch(std::span<const std::byte>& bytes) {
    BatchHeader header;
    std::uint64_t checksum = 0;
    if (bytes.size() < sizeof header + sizeof checksum) {
        refuse_inputs("they are cut off");
    }
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.magic != BatchHeader().magic) {
        refuse_inputs("they are not from scoria_inputs_take");
    }
    if (header.version > BatchHeader().version) {
        refuse_inputs("they are from a newer Scoria");
    }
    const std::size_t end = sizeof header + header.size;
    if (end + sizeof checksum > bytes.size()) {
        refuse_inputs("they are cut off");
    }
    std::memcpy(&checksum, &bytes[end], sizeof checksum);
    if (checksum != checksum_of(bytes.first(end))) {
        refuse_inputs("they are damaged");
    }
    return std::exchange(bytes, bytes.subspan(end + sizeof checksum))
        .subspan(sizeof header, header.size);
}

} // namespace

scoria_status scoria_inputs_replay(scoria_world world, const void* bytes, size_t size) {
    scoria_status failure = SCORIA_OK;
    const scoria_status status = guarded([&] {
        Instance& instance = Lease(world).instance(); // Each call takes its own lease.
        const auto all = array_of("bytes", static_cast<const std::byte*>(bytes), size);
        for (std::span<const std::byte> rest = all; !rest.empty();) {
            open_batch(rest);
        }
        Arena arena(instance.memory);
        for (std::span<const std::byte> rest = all; !rest.empty() && failure == SCORIA_OK;) {
            Reader reader(open_batch(rest), arena, instance.host);
            while (!reader.at_end() && failure == SCORIA_OK) {
                const auto input =
                    std::ranges::find(inputs(), reader.get<std::uint32_t>(), &Input::code);
                if (input == inputs().end()) {
                    refuse_newer_call();
                }
                arena.reset();
                failure = input->replay(world, reader);
            }
        }
    });
    return status != SCORIA_OK ? status : failure;
}
