#include "scene/tables.h"

#include "scene/joint_builder.h"
#include "scene/world_builder.h"

#include <algorithm>
#include <array>

namespace scoria::scene {
namespace {

template <auto read>
void whole(Table& table, Reading reading, std::size_t /*index*/) {
    read(table, reading);
    table.finish();
}

template <auto list, auto read>
void entry(Table& table, Reading reading, std::size_t index) {
    auto spec = read(table, reading);
    table["name"].read(spec.name);
    spec.where = table.field().where();
    table.finish();
    auto& entries = reading.specs.*list;
    entries.resize(std::max(entries.size(), index + 1));
    entries[index] = std::move(spec);
}

template <auto put>
void update_whole(scoria_world world, const Specs& specs, std::size_t /*index*/) {
    put(world, specs);
}

template <auto list, auto put>
void update_entry(scoria_world world, const Specs& specs, std::size_t index) {
    put(world, (specs.*list)[index]);
}

void update_nothing(scoria_world /*world*/, const Specs& /*specs*/, std::size_t /*index*/) {}

bool any_key(std::string_view /*key*/) {
    return true;
}

bool all_but_identity(std::string_view key) {
    return key != "name" && key != "on";
}

constexpr auto kinds = std::to_array<TableKind>({
    {"world", false, whole<read_world>, update_whole<put_laws>,
     [](std::string_view key) { return key != "duration" && key != "rate"; }},
    {"particles", false, whole<read_particles>, update_whole<put_laws>,
     [](std::string_view key) { return key != "spacing"; }},
    {"water", false, whole<read_water>, update_whole<put_water>,
     [](std::string_view key) { return key != "cell"; }},
    {"view", false, whole<read_view>, update_nothing, any_key},
    {"materials", false, whole<read_materials>, update_whole<put_materials>, any_key},
    {"body", true, entry<&Specs::bodies, read_body>, update_entry<&Specs::bodies, drive_body>,
     [](std::string_view key) { return key == "velocity" || key == "spin"; }},
    {"joint", true, entry<&Specs::joints, read_joint>, update_entry<&Specs::joints, drive_joint>,
     [](std::string_view key) { return key == "motor"; }},
    {"liquid", true, entry<&Specs::liquids, read_liquid>, nullptr, nullptr},
    {"emitter", true, entry<&Specs::emitters, read_emitter>,
     update_entry<&Specs::emitters, put_emitter>, all_but_identity},
    {"pipe", true, entry<&Specs::pipes, read_pipe>, update_entry<&Specs::pipes, put_pipe>,
     all_but_identity},
    {"drain", true, entry<&Specs::drains, read_drain>, update_entry<&Specs::drains, put_drain>,
     all_but_identity, most_drains},
    {"gravity", true, entry<&Specs::gravities, read_gravity>,
     update_entry<&Specs::gravities, put_gravity>, all_but_identity},
    {"sensor", true, entry<&Specs::sensors, read_sensor>, nullptr, nullptr},
    {"action", true, entry<&Specs::actions, read_action>, nullptr, nullptr},
    {"spawn", false, whole<read_spawn>, update_nothing, any_key},
    {"control", true, entry<&Specs::controls, read_control>, nullptr, nullptr, most_on_a_panel},
    {"readout", true, entry<&Specs::readouts, read_readout>, nullptr, nullptr, most_on_a_panel},
});

} // namespace

std::span<const TableKind> table_kinds() {
    return kinds;
}

const TableKind* find_table_kind(std::string_view name) {
    const auto found = std::ranges::find(kinds, name, &TableKind::name);
    return found == kinds.end() ? nullptr : &*found;
}

} // namespace scoria::scene
