#pragma once

#include "core/handle_pool.h"
#include "material/material.h"

namespace scoria {

/// A row of the table. Particles hold one each, so it is small.
using MaterialIndex = std::uint8_t;

/// A world's materials. Rows are added and changed, but never taken out.
class MaterialTable : public HandlePool<Material> {
public:
    static constexpr std::uint32_t max_rows = 256;
    static constexpr MaterialIndex water = 0;

    struct Found {
        Handle handle;
        double temperature = usual_temperature;
    };

    explicit MaterialTable(Memory& memory) : HandlePool(Kind::material, memory) {}

    void add_built_in();
    Handle add(const Label& label, const Material& material);
    void change(Handle handle, const Label& label, const Material& material);

    /// By name, or else by alias. Throws Fault::not_found, and suggests the nearest.
    Found look_up(std::string_view name) const;

    MaterialIndex row_of(Handle handle) const {
        return static_cast<MaterialIndex>(index_of(handle));
    }
    void check_row(MaterialIndex row) const;
    void check_phase(MaterialIndex row, Phase phase) const;
    void visit_rows(Archive& archive);
};

} // namespace scoria
