#pragma once

#include "material/material.h"

#include <span>
#include <string_view>

namespace scoria {

struct NamedMaterial {
    std::string_view name;
    Material material;
};

/// Another name for a built-in material, which may imply a temperature.
struct MaterialAlias {
    std::string_view name, material;
    double temperature = usual_temperature;
};

/// The rows that every world starts with. The first is water.
std::span<const NamedMaterial> built_in_materials();
std::span<const MaterialAlias> material_aliases();

} // namespace scoria
