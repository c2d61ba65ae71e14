#include "render/passes/solids.h"

#include "render/glow.h"

#include <glm/gtc/quaternion.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

std::shared_ptr<const Model> model_of(scoria_world world, std::uint64_t id, const Looks& looks) {
    const char* name = nullptr;
    std::uint64_t user_data = 0;
    cpp::check(scoria_get_name(world, id, &name));
    cpp::check(scoria_get_user_data(world, id, &user_data));
    const auto inherited = looks.names.find(user_data);
    const bool is_piece = *name == '\0' && inherited != looks.names.end();
    const auto found = looks.models.find(is_piece ? inherited->second.c_str() : name);
    return found == looks.models.end() ? nullptr : found->second;
}

// Grain runs along a plank or a rod, and through a disc or a wheel.
glm::vec3 grain_of(glm::vec3 extent) {
    const auto likeness = [](float a, float b) { return std::min(a, b) / std::max({a, b, 1e-9F}); };
    glm::vec3 grain{1, 0, 0};
    float best = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float across = extent[(axis + 1) % 3];
        const bool is_round = likeness(across, extent[(axis + 2) % 3]) > 0.85F;
        const float score = is_round && extent[axis] > across / 5 ? 1e9F : extent[axis];
        if (score > best) {
            best = score;
            grain = {};
            grain[axis] = 1;
        }
    }
    return grain;
}

Solids::Draw draw_of(const scoria_body_state& state, const SolidFinish& finish, const Mesh& mesh,
                     glm::dvec3 eye) {
    const scoria_quat& turn = state.rotation;
    return {.rotation = glm::normalize(glm::dvec4(turn.x, turn.y, turn.z, turn.w)),
            .position = to_glm(state.position) - eye,
            .color = {finish.color, finish.murk},
            .grain = grain_of(mesh.extent),
            .size = std::max({mesh.extent.x, mesh.extent.y, mesh.extent.z, 1e-4F}),
            .metallic = finish.metallic,
            .roughness = finish.roughness,
            .pattern = finish.pattern,
            .celsius = static_cast<float>(state.temperature),
            .melting_point = finish.melting_point,
            .radiance = finish.radiance};
}

glm::vec3 placed(const Solids::Draw& draw, glm::vec3 own_position) {
    return draw.position + glm::quat(draw.rotation.w, glm::vec3(draw.rotation)) * own_position;
}

// A convex surface shows a quarter of its area, on average.
void add_glow(GlowField& glow, const Solids::Body& body, const SolidFinish& finish,
              const std::optional<CellGrid>& cells) {
    const auto& [mesh, draw] = body;
    if (!cells && draw.celsius > dark_heat) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 side =
                0.25F + 0.5F * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2);
            glow.add(placed(draw, mesh->least + side * mesh->extent),
                     finish.glow(draw.celsius) * (mesh->area / 32));
        }
    } else if (cells && cells->hottest > dark_heat) {
        cells->for_each_open_face([&](glm::ivec3 cell, glm::ivec3) {
            glow.add(placed(draw, cells->center_of(cell)),
                     finish.glow(cells->celsius[cells->index_of(cell)]) *
                         (cells->width * cells->width / 4));
        });
    }
}

VkSamplerAddressMode edges_of(Model::Wrap wrap) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    return modes.at(static_cast<std::size_t>(wrap));
}

void draw_patch(Gpu& gpu, const Model::Patch& patch, const std::array<Texture, 4>& maps,
                const Buffer& temperatures, Solids::Draw draw) {
    draw.color = {patch.color[0], patch.color[1], patch.color[2], patch.color[3]};
    draw.emission = {patch.emission[0], patch.emission[1], patch.emission[2]};
    draw.alpha_cutoff = patch.alpha_cutoff;
    draw.metallic = patch.metallic;
    draw.roughness = patch.roughness;
    draw.traits = patch.normal_map ? Solids::normal_mapped : 0;
    const auto map = [&](std::size_t index) {
        return gpu.smooth(maps[index], edges_of(patch.wrap));
    };
    const auto with = [&](std::string_view shader, Gpu::Bindings bindings) {
        gpu.draw(shader, patch.first_index, patch.index_count, bindings, bytes_of(draw));
    };
    if (draw.lens == eye_lens) {
        with("textured.frag", {map(0), map(1), map(2), map(3), temperatures});
    } else if (patch.alpha_cutoff > 0) {
        with("cutout_shadow.frag", {map(0)});
    } else {
        with("shadow.frag", {});
    }
}

} // namespace

std::uint32_t Solids::add_grid(const CellGrid& cells) {
    const auto first = static_cast<std::uint32_t>(temperatures_.size());
    const glm::vec3 corner = cells.corner, size = cells.size;
    temperatures_.insert(temperatures_.end(),
                         {corner.x, corner.y, corner.z, size.x, size.y, size.z, cells.width});
    temperatures_.insert(temperatures_.end(), cells.celsius.begin(), cells.celsius.end());
    return first;
}

void Solids::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view,
                  GlowField& glow) {
    for (auto* bodies : {&opaque_, &ice_, &glass_}) {
        bodies->clear();
    }
    temperatures_.clear();
    meshes_.forget_unused();
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        auto state = cpp::sized<scoria_body_state>();
        cpp::check(scoria_body_get_state(world, {id}, &state));
        const std::optional<CellGrid> cells = CellGrid::of(world, {id});
        const std::shared_ptr<const Model> model = model_of(world, id, looks);
        const Mesh& mesh = meshes_.find(gpu, world, {id}, state, model,
                                        cells && view.smoothing <= 0 ? &*cells : nullptr);
        if (mesh.index_count == 0) {
            continue;
        }
        SolidFinish finish = solid_finish(world, state.material, looks);
        finish.pattern = model ? Pattern::plain : finish.pattern;
        Body body{&mesh, draw_of(state, finish, mesh, to_glm(view.camera.eye()))};
        body.draw.traits = (model ? painted : 0) | (state.casting ? cast_from_melt : 0);
        body.draw.grid = cells ? add_grid(*cells) : no_grid;
        add_glow(glow, body, finish, cells);
        const bool is_ice = finish.pattern == Pattern::ice;
        (is_ice ? ice_ : finish.is_clear() ? glass_ : opaque_).push_back(body);
    }
    gpu.upload(uploaded_temperatures_, std::as_bytes(std::span(temperatures_)));
}

void Solids::draw_bodies(Gpu& gpu, LensIndex lens, const GlowField* glow) const {
    for (auto [mesh, draw] : opaque_) {
        draw.lens = lens;
        gpu.use_mesh(mesh->vertices, mesh->indices);
        if (!mesh->model && glow != nullptr) {
            gpu.draw("solid.frag", 0, mesh->index_count, {uploaded_temperatures_, glow->field(gpu)},
                     bytes_of(draw));
        } else if (!mesh->model) {
            gpu.draw("shadow.frag", 0, mesh->index_count, {}, bytes_of(draw));
        }
        for (std::size_t patch = 0; patch < mesh->maps.size(); ++patch) {
            draw_patch(gpu, mesh->model->patches[patch], mesh->maps[patch], uploaded_temperatures_,
                       draw);
        }
    }
}

VkRect2D Solids::area_to_redraw(const Lens& lens, Footprint& last_time) const {
    Footprint now;
    for (const auto* bodies : {&opaque_, &ice_, &glass_}) {
        for (const auto& [mesh, draw] : *bodies) {
            for (int corner = 0; corner < 8; ++corner) {
                const glm::vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
                now.add(lens, placed(draw, mesh->least + side * mesh->extent));
            }
        }
    }
    Footprint both = std::exchange(last_time, now);
    both.add(now);
    return both.area(lens.size);
}

void Solids::draw_shadows(Gpu& gpu, const Frame& frame, Targets& targets) const {
    const VkRect2D area = area_to_redraw(frame.lenses[light_lens], targets.in_shadow_map);
    if (area.extent.width == 0) {
        return;
    }
    gpu.begin_canvas({.depth = &targets.shadow_map, .area = area});
    draw_bodies(gpu, light_lens, nullptr);
    gpu.end_canvas();
    gpu.lap("shadow map");
}

void Solids::draw_clear_shadows(Gpu& gpu, const Targets& targets) const {
    if (!has_clear()) {
        return;
    }
    gpu.begin_canvas({.colors = {&targets.glass_shade},
                      .blends = true,
                      .start = VK_ATTACHMENT_LOAD_OP_CLEAR,
                      .area = Footprint::everywhere().area(targets.glass_shade.size)});
    for (const auto* bodies : {&ice_, &glass_}) {
        for (auto [mesh, draw] : *bodies) {
            draw.lens = light_lens;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            gpu.draw("glass_shadow.frag", 0, mesh->index_count, {gpu.exact(targets.shadow_map)},
                     bytes_of(draw));
        }
    }
    gpu.end_canvas();
    gpu.lap("shadow map");
}

void Solids::draw_opaque(Gpu& gpu, const Frame& frame, const GlowField& glow,
                         Targets& targets) const {
    const VkRect2D area = area_to_redraw(frame.lenses[eye_lens], targets.in_view);
    if (area.extent.width == 0) {
        return;
    }
    gpu.begin_canvas({.colors = {&targets.albedo_metallic, &targets.normal_roughness, &targets.lit},
                      .depth = &targets.solid_nearness,
                      .area = area});
    draw_bodies(gpu, eye_lens, &glow);
    gpu.end_canvas();
    gpu.lap("solids");
}

void Solids::measure_ice(Gpu& gpu, const Targets& targets, const Buffer& liquid_nearness) const {
    if (!has_ice()) {
        return;
    }
    gpu.begin_canvas({.colors = {&targets.ice_sums},
                      .blends = true,
                      .start = VK_ATTACHMENT_LOAD_OP_CLEAR,
                      .area = Footprint::everywhere().area(targets.ice_sums.size)});
    for (const auto& [mesh, draw] : ice_) {
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("ice_depth.frag", 0, mesh->index_count, {targets.depths, liquid_nearness},
                 bytes_of(draw));
    }
    gpu.end_canvas();
}

void Solids::draw_clear(Gpu& gpu, const Targets& targets, const Sky& sky, const GlowField& glow,
                        const Buffer& liquid_nearness, Side side, const Texture& picture) const {
    const Texture& backdrop = &picture == &targets.lit ? targets.scene : targets.lit;
    const auto begin = [&](const Texture* depth, VkRect2D area) {
        gpu.copy(picture, backdrop);
        gpu.begin_canvas({.colors = {&picture},
                          .depth = depth,
                          .blends = true,
                          .start = VK_ATTACHMENT_LOAD_OP_LOAD,
                          .area = area});
    };
    const std::uint32_t traits = side == Side::before_liquid ? before_liquid : 0;
    if (has_ice()) {
        begin(&targets.ice_nearness, Footprint::everywhere().area(picture.size));
        for (auto [mesh, draw] : ice_) {
            draw.traits |= traits;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            gpu.draw("ice.frag", 0, mesh->index_count,
                     {sky.sharp(gpu), sky.blurred(gpu), targets.depths, liquid_nearness,
                      gpu.smooth(backdrop), gpu.exact(targets.ice_sums), glow.field(gpu),
                      uploaded_temperatures_},
                     bytes_of(draw));
        }
        gpu.end_canvas();
        gpu.lap("ice");
    }
    if (const VkRect2D area = targets.in_view.area(picture.size);
        !glass_.empty() && area.extent.width > 0) {
        begin(nullptr, area);
        for (auto [mesh, draw] : glass_) {
            draw.size = std::clamp(mesh->thickness, draw.size / 100, draw.size / 3);
            draw.traits |= traits;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            gpu.draw("glass.frag", 0, mesh->index_count,
                     {sky.sharp(gpu), sky.blurred(gpu), targets.depths, liquid_nearness,
                      gpu.smooth(backdrop), glow.field(gpu), uploaded_temperatures_},
                     bytes_of(draw));
        }
        gpu.end_canvas();
    }
}

} // namespace scoria::render
