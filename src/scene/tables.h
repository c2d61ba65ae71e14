#pragma once

#include "scene/limits.h"
#include "scene/readers.h"

#include <span>

namespace scoria::scene {

/// All that the scene layer knows about one of a scene's tables.
struct TableKind {
    std::string_view name;
    bool is_list; ///< [[name]], where each entry has a name; or else [name].

    /// Reads the table, or the entry at `index` of the list, over what was read before.
    void (*read)(Table& table, Reading reading, std::size_t index);

    /// Carries a change to it into a running world. Null if it cannot change while running.
    void (*update)(scoria_world world, const Specs& specs, std::size_t index);

    /// Whether this key of it can change while running.
    bool (*is_live)(std::string_view key);

    std::size_t most = most_entries; ///< In a list.
};

/// In the order of reading: a table may refer to those before it.
std::span<const TableKind> table_kinds();

/// Null if there is none of that name.
const TableKind* find_table_kind(std::string_view name);

} // namespace scoria::scene
