#pragma once

#include "stage/text/depth_map.h"

#include "render/cell_grid.h"
#include "render/finishes.h"
#include "render/view.h"

namespace scoria::stage {

/// A world's things as the camera sees them, and as the light does.
struct Layers {
    struct Paint {
        scoria_vec3 color; ///< Linear.
        scoria_vec3 glow{};
    };

    Layers(scoria_world world, const render::Looks& looks, const render::Camera& camera,
           render::Size size, double line_width);

    /// Of the body with this tag, at a point on its surface.
    Paint paint_at(std::uint32_t tag, scoria_vec3 point) const;

    scoria_world_def laws{};
    scoria_vec3 to_light{};
    DepthMap bodies, tank, liquid, spray, steam, smoke, flames;
    DepthMap solid_shadows, liquid_shadows;
    std::vector<Paint> liquid_paints;

private:
    struct Body {
        scene::Pose pose;
        render::SolidFinish finish;
        float celsius;
        std::optional<render::CellGrid> cells;
        scoria_body burnt; ///< Null unless fire has reached it.
    };

    scoria_world world_;
    std::vector<Body> bodies_;
    DepthMap opaque_; ///< The bodies that hide liquid.

    void add_bodies(scoria_world world, const render::Looks& looks);
    void add_tank(double line_width);
    void add_liquid(scoria_world world, const render::Looks& looks);
    void add_water(scoria_world world, const render::Looks& looks);
    void add_spray(scoria_world world);
    void add_puffs(const scoria_steam_view& puffs, DepthMap& map) const;
    void add_flames(scoria_world world);
};

} // namespace scoria::stage
