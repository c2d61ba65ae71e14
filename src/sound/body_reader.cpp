#include "sound/body_reader.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scoria::sound {
namespace {

// A material that does not say how stiff it is counts as being as stiff as stone.
void read_material(scoria_world world, scoria_material material, Solid& solid) {
    scoria_material_def def;
    scoria_material_def_init(&def);
    if (scoria_material_get(world, material, &def) != SCORIA_OK) {
        return;
    }
    const bool is_elastic = def.youngs_modulus > 0;
    solid.density = def.solid_density;
    solid.youngs_modulus = is_elastic ? def.youngs_modulus : Solid().youngs_modulus;
    solid.damping = is_elastic ? def.damping : Solid().damping;
    solid.pattern = def.pattern;
}

// In the body's own frame, or its pitch would change as it turns.
Solid measured(scoria_world world, scoria_body body, Solid solid) {
    SCORIA_SIZED(scoria_mesh_view, mesh);
    if (scoria_body_get_mesh(world, body, &mesh) != SCORIA_OK || mesh.vertex_count == 0) {
        return solid;
    }
    std::array<double, 3> sizes{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        float least = HUGE_VALF, most = -HUGE_VALF;
        for (std::size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
            least = std::min(least, mesh.vertices[3 * vertex + axis]);
            most = std::max(most, mesh.vertices[3 * vertex + axis]);
        }
        sizes[axis] = std::max(static_cast<double>(most - least), 1e-4);
    }
    std::ranges::sort(sizes);
    solid.length = sizes[2];
    solid.width = sizes[1];
    // What fills little of its bounds, like a bowl or a chair, rings as something thinner.
    solid.thickness = std::min(sizes[0], 2 * solid.mass / (solid.density * sizes[2] * sizes[1]));
    return solid;
}

} // namespace

std::optional<Solid> BodyReader::find(scoria_world world, std::uint64_t body) {
    if (body == 0) {
        return ground;
    }
    const auto known = known_.find(body);
    SCORIA_SIZED(scoria_body_state, state);
    if (scoria_body_get_state(world, {body}, &state) != SCORIA_OK) {
        return known == known_.end() ? std::nullopt : std::optional(known->second);
    }
    if (state.material.id == 0 || state.mass <= 0) {
        return ground;
    }
    Solid solid = known == known_.end() ? Solid() : known->second;
    read_material(world, state.material, solid);
    if (known == known_.end() || std::abs(solid.mass / state.mass - 1) > 0.1) {
        solid = measured(world, {body}, solid.with_mass(state.mass));
    }
    constexpr std::size_t most_known = 4096;
    if (known_.size() >= most_known) {
        known_.clear();
    }
    known_[body] = solid;

    if (state.motion != SCORIA_MOTION_DYNAMIC) {
        constexpr double held = 0.005;
        solid.damping = std::max(solid.damping, held);
    }
    return solid;
}

} // namespace scoria::sound
