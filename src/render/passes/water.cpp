#include "render/passes/water.h"

#include <scoria/scoria.hpp>

namespace scoria::render {
namespace {

// The shaders that it shares with particles count in spacings. It mirrors water_surface.glsl.
constexpr double spacings_in_a_cell = 3;

bool is_in_liquid(scoria_world world, scoria_vec3 point, double reach) {
    auto line = cpp::sized<scoria_line_sample>();
    cpp::check(scoria_query_line(world, point, {point.x, point.y + reach, point.z}, &line));
    return line.wet > reach / 2;
}

} // namespace

void Water::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view,
                 GlowField& glow) {
    opaque_.clear();
    clear_.clear();
    meshes_.forget_unused();
    const scoria_vec3 eye = view.camera.eye();
    auto surface = cpp::sized<scoria_water_view>();
    cpp::check(scoria_water_map(world, eye, &surface));
    if (surface.count == 0) {
        return;
    }
    auto grid = cpp::defaults<scoria_water_def>();
    cpp::check(scoria_water_get(world, &grid));
    camera_ = view.camera;
    cell_ = grid.cell;
    has_point_gravity_ = !cpp::list(world, SCORIA_KIND_GRAVITY).empty();
    is_eye_within_ = is_in_liquid(world, eye, cell_ / 10);

    const std::vector<LiquidFinish> table = liquid_finishes(world, looks);
    gpu.upload(finishes_, std::as_bytes(std::span(table)));
    for (const scoria_water_part& part : std::span(surface.parts, surface.count)) {
        const LiquidFinish& finish = table.at(part.material);
        const WaterMesh& mesh = meshes_.find(gpu, part, finish);
        const glm::vec3 origin = to_glm(part.origin) - to_glm(eye);
        (finish.is_opaque != 0 ? opaque_ : clear_).push_back({&mesh, {origin, part.material}});
        for (const Source& source : mesh.glows) {
            glow.add(origin + source.position, source.light);
        }
    }
}

Frame Water::own_frame(const Frame& frame) const {
    Frame own = frame.with_spacing(cell_ / spacings_in_a_cell, camera_);
    own.ripples = has_point_gravity_ ? 1 : frame.ripples;
    return own;
}

void Water::find_nearest(Gpu& gpu, Size size, std::span<const Part> parts) {
    if (nearest_.size != size) {
        nearest_ = gpu.target(VK_FORMAT_D32_SFLOAT, size);
        for (Texture* target : {&normal_material_, &velocity_celsius_, &crossings_}) {
            *target = gpu.target(hdr_format, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        }
    }
    gpu.begin_canvas({.colors = {&normal_material_, &velocity_celsius_},
                      .depth = &nearest_,
                      .area = Footprint::everywhere().area(size),
                      .vertices = Vertices::water});
    for (const auto& [mesh, draw] : parts) {
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("water_surface.frag", 0, mesh->index_count, {}, bytes_of(draw));
    }
    gpu.end_canvas();
    gpu.lap("water mesh");
}

void Water::draw_opaque(Gpu& gpu, const Frame& frame, const Targets& targets) {
    if (opaque_.empty()) {
        return;
    }
    find_nearest(gpu, frame.size(), opaque_);
    gpu.set_constants(bytes_of(own_frame(frame)));
    gpu.for_pixels("opaque_water.comp", frame.size(),
                   {targets.albedo_metallic, targets.normal_roughness, gpu.exact(nearest_),
                    gpu.exact(normal_material_), gpu.exact(velocity_celsius_), finishes_,
                    targets.depths, targets.lit});
    gpu.set_constants(bytes_of(frame));
    gpu.lap("water");
}

void Water::find_clear(Gpu& gpu, const Frame& frame) {
    find_nearest(gpu, frame.size(), clear_);
}

const Buffer& Water::nearness(Gpu& gpu, const Frame& frame) {
    gpu.reserve(nearness_, frame.pixels() * sizeof(float));
    gpu.for_pixels("water_nearness.comp", frame.size(), {gpu.exact(nearest_), nearness_});
    return nearness_;
}

void Water::draw_clear(Gpu& gpu, const Frame& frame, const Sky& sky, const GlowField& glow,
                       Targets& targets) {
    gpu.set_constants(bytes_of(own_frame(frame)));
    gpu.begin_canvas({.colors = {&crossings_},
                      .blends = true,
                      .start = VK_ATTACHMENT_LOAD_OP_CLEAR,
                      .area = Footprint::everywhere().area(frame.size()),
                      .vertices = Vertices::water});
    for (const auto& [mesh, draw] : clear_) {
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("water_crossings.frag", 0, mesh->index_count,
                 {gpu.exact(nearest_), targets.depths}, bytes_of(draw));
    }
    gpu.end_canvas();
    gpu.lap("water mesh");

    gpu.reserve(new_depths_, frame.pixels() * sizeof(float));
    gpu.for_pixels("clear_water.comp", frame.size(),
                   {sky.sharp(gpu), sky.blurred(gpu), gpu.exact(nearest_),
                    gpu.exact(normal_material_), gpu.exact(velocity_celsius_), finishes_,
                    targets.depths, gpu.exact(crossings_), gpu.exact(targets.shadow_map),
                    glow.field(gpu), gpu.smooth(targets.lit), targets.scene, new_depths_},
                   bytes_of(std::array{is_eye_within_ ? 1U : 0U, clear_.front().draw.material}));
    std::swap(targets.lit, targets.scene);
    std::swap(targets.depths, new_depths_);
    gpu.set_constants(bytes_of(frame));
    gpu.lap("water");
}

} // namespace scoria::render
