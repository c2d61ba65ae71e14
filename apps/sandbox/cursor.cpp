#include "sandbox/cursor.h"

#include "sandbox/cycle.h"
#include "sandbox/picking.h"
#include "scene/text.h"
#include "scene/world_builder.h"
#include "stage/stage.h"

#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::sandbox {

void Cursor::place(double x, double y) {
    x_ = x;
    y_ = y;
}

void Cursor::move(double right, double up, double aspect) {
    place(std::clamp(x_ + right, -aspect, aspect), std::clamp(y_ + up, -1.0, 1.0));
}

void Cursor::let_go() {
    stroke_ = nullptr;
    awaits_release_ = true;
}

void Cursor::cycle_tool(int direction) {
    tool_ = cycled(tool_, direction, tools().size());
    stroke_ = nullptr;
}

void Cursor::cycle_liquid(int direction) {
    liquid_ = cycled(liquid_, direction, liquids_.size());
}

void Cursor::grow(double factor) {
    size = std::clamp(size * factor, least_size, most_size);
}

// Of the names for one substance, "lava" is a liquid and "ice" is not. What would first have to be
// melted comes last.
void Cursor::list_liquids(const scene::Simulation& simulation) {
    const std::string chosen = liquids_.empty() ? "water" : liquid();
    liquids_.clear();
    std::vector<scene::MaterialSpec> melts;
    for (const scene::MaterialSpec& material : simulation.specs().materials) {
        auto def = cpp::defaults<scoria_material_def>();
        cpp::check(scoria_material_get(
            simulation.world(), scene::find_substance(simulation.world(), material.substance),
            &def));
        const double temperature = material.temperature != SCORIA_USUAL_TEMPERATURE
                                       ? material.temperature
                                       : simulation.specs().world.air_temperature;
        if (def.has_liquid && (!def.melts || temperature > def.melting_point)) {
            liquids_.push_back(material);
        } else if (def.has_liquid && material.name == material.substance) {
            melts.push_back(material);
        }
    }
    liquids_.insert(liquids_.end(), melts.begin(), melts.end());
    const auto found = std::ranges::find(liquids_, chosen, &scene::MaterialSpec::name);
    liquid_ = found == liquids_.end() ? 0 : static_cast<std::size_t>(found - liquids_.begin());
}

// Only when the scene names another than before, so that the player's choice outlasts a reset.
void Cursor::take_scenes_tool(const Session& session) {
    const std::string& name = session.simulation().specs().view.tool;
    const auto found = std::ranges::find(tools(), name, &Tool::name);
    if (std::exchange(scenes_tool_, name) != name && found != tools().end()) {
        tool_ = static_cast<std::size_t>(found - tools().begin());
        stroke_ = nullptr;
    }
}

void Cursor::aim(const Session& session, const Viewer& viewer) {
    const scene::Simulation& simulation = session.simulation();
    const scoria_world_def& laws = simulation.specs().world;
    const render::Camera& camera = viewer.view.camera;

    // In use it keeps its depth. Otherwise it would chase the liquid that it pulls or pours.
    if (!stroke_ || tool().is_brush) {
        const std::optional<Ground> ground =
            tool().is_earthwork ? pick_ground(simulation.world(), camera, x_, y_) : std::nullopt;
        anchor_ = ground ? ground->point : pick(simulation, camera, x_, y_, viewer.scene_size());
        ground_ = ground ? ground->body : scoria_body{};
    }
    const bool is_on_grid = stage::has_grid_water(simulation.specs());
    const double least = is_on_grid ? 3 * simulation.specs().water.cell : 4 * laws.particle_spacing;
    const double radius =
        size * std::max(viewer.scene_size() / (tool().is_earthwork ? 8 : 4), least);
    touch_ = {.world = simulation.world(),
              .specs = &simulation.specs(),
              .point = kept_inside(level_with(anchor_, camera, x_, y_), laws, 0),
              // What is picked lies a spacing before the surface, which a brush must still reach.
              .radius = tool().is_brush ? radius / 8 + 1.5 * laws.particle_spacing : radius,
              .strength = strength,
              .liquid = &liquids_[liquid_],
              .is_on_grid = is_on_grid,
              .ground = ground_};
}

void Cursor::update(const Session& session, const Viewer& viewer, bool is_used, Notices& notices) {
    if (session.worlds() != worlds_) {
        worlds_ = session.worlds();
        stroke_ = nullptr;
        list_liquids(session.simulation());
    }
    take_scenes_tool(session);
    if (!is_used) {
        stroke_ = nullptr;
        awaits_release_ = false;
    }
    aim(session, viewer);
    if (!is_used || awaits_release_) {
        return;
    }
    try {
        if (!stroke_) {
            stroke_ = tool().begin();
        }
        stroke_(touch_);
    } catch (const std::exception& error) {
        let_go();
        notices.warn("tool", scene::concat(tool().label, ": ", error.what()));
    }
}

} // namespace scoria::sandbox
