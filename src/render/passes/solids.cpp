#include "render/passes/solids.h"

#include <glm/gtc/quaternion.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

std::shared_ptr<const Model> model_of(scoria_world world, std::uint64_t id, const Looks& looks) {
    const char* name = nullptr;
    cpp::check(scoria_get_name(world, id, &name));
    const auto found = looks.models.find(name);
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
            .emission = glow_at(state.temperature),
            .grain = grain_of(mesh.extent),
            .size = std::max({mesh.extent.x, mesh.extent.y, mesh.extent.z, 1e-4F}),
            .metallic = finish.metallic,
            .roughness = finish.roughness,
            .pattern = finish.pattern};
}

VkSamplerAddressMode edges_of(Model::Wrap wrap) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    return modes.at(static_cast<std::size_t>(wrap));
}

void draw_patch(Gpu& gpu, const Model::Patch& patch, const std::array<Texture, 4>& maps,
                Solids::Draw draw) {
    draw.color = {patch.color[0], patch.color[1], patch.color[2], patch.color[3]};
    draw.emission += glm::vec3(patch.emission[0], patch.emission[1], patch.emission[2]);
    draw.alpha_cutoff = patch.alpha_cutoff;
    draw.metallic = patch.metallic;
    draw.roughness = patch.roughness;
    draw.option = patch.normal_map ? 1 : 0;
    const auto map = [&](std::size_t index) {
        return gpu.smooth(maps[index], edges_of(patch.wrap));
    };
    const auto with = [&](std::string_view shader, Gpu::Bindings bindings) {
        gpu.draw(shader, patch.first_index, patch.index_count, bindings, bytes_of(draw));
    };
    if (draw.lens == eye_lens) {
        with("textured.frag", {map(0), map(1), map(2), map(3)});
    } else if (patch.alpha_cutoff > 0) {
        with("cutout_shadow.frag", {map(0)});
    } else {
        with("shadow.frag", {});
    }
}

void draw_bodies(Gpu& gpu, const std::vector<Solids::Body>& bodies, LensIndex lens) {
    for (auto [mesh, draw] : bodies) {
        draw.lens = lens;
        gpu.use_mesh(mesh->vertices, mesh->indices);
        if (!mesh->model) {
            gpu.draw(lens == eye_lens ? "solid.frag" : "shadow.frag", 0, mesh->index_count, {},
                     bytes_of(draw));
        }
        for (std::size_t patch = 0; patch < mesh->maps.size(); ++patch) {
            draw_patch(gpu, mesh->model->patches[patch], mesh->maps[patch], draw);
        }
    }
}

} // namespace

void Solids::load(Gpu& gpu, scoria_world world, const Looks& looks, glm::dvec3 eye) {
    opaque_.clear();
    clear_.clear();
    meshes_.forget_unused();
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        auto state = cpp::sized<scoria_body_state>();
        cpp::check(scoria_body_get_state(world, {id}, &state));
        const Mesh& mesh =
            meshes_.find(gpu, world, {id}, state.mesh_key, model_of(world, id, looks));
        const SolidFinish finish = solid_finish(world, state.material, looks);
        if (mesh.index_count == 0) {
            continue;
        }
        const bool is_clear = finish.pattern == Pattern::clear && !mesh.model;
        (is_clear ? clear_ : opaque_).push_back({&mesh, draw_of(state, finish, mesh, eye)});
    }
}

VkRect2D Solids::area_to_redraw(const Lens& lens, Footprint& last_time) const {
    Footprint now;
    for (const auto* bodies : {&opaque_, &clear_}) {
        for (const auto& [mesh, draw] : *bodies) {
            const glm::quat turn(draw.rotation.w, glm::vec3(draw.rotation));
            for (int corner = 0; corner < 8; ++corner) {
                const glm::vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
                now.add(lens, draw.position + turn * (mesh->least + side * mesh->extent));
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
    draw_bodies(gpu, opaque_, light_lens);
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
    for (auto [mesh, draw] : clear_) {
        draw.lens = light_lens;
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("glass_shadow.frag", 0, mesh->index_count, {gpu.exact(targets.shadow_map)},
                 bytes_of(draw));
    }
    gpu.end_canvas();
    gpu.lap("shadow map");
}

void Solids::draw_opaque(Gpu& gpu, const Frame& frame, Targets& targets) const {
    const VkRect2D area = area_to_redraw(frame.lenses[eye_lens], targets.in_view);
    if (area.extent.width == 0) {
        return;
    }
    gpu.begin_canvas({.colors = {&targets.albedo_metallic, &targets.normal_roughness, &targets.lit},
                      .depth = &targets.solid_nearness,
                      .area = area});
    draw_bodies(gpu, opaque_, eye_lens);
    gpu.end_canvas();
    gpu.lap("solids");
}

void Solids::draw_clear(Gpu& gpu, const Targets& targets, const Sky& sky,
                        const Buffer& liquid_nearness, Side side, const Texture& picture) const {
    const VkRect2D area = targets.in_view.area(picture.size);
    if (!has_clear() || area.extent.width == 0) {
        return;
    }
    const Texture& backdrop = &picture == &targets.lit ? targets.scene : targets.lit;
    gpu.copy(picture, backdrop);
    gpu.begin_canvas(
        {.colors = {&picture}, .blends = true, .start = VK_ATTACHMENT_LOAD_OP_LOAD, .area = area});
    for (auto [mesh, draw] : clear_) {
        draw.size = std::clamp(mesh->thickness, draw.size / 100, draw.size / 3);
        draw.option = side == Side::before_liquid ? 1 : 0;
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("glass.frag", 0, mesh->index_count,
                 {sky.sharp(gpu), sky.blurred(gpu), targets.depths, liquid_nearness,
                  gpu.smooth(backdrop)},
                 bytes_of(draw));
    }
    gpu.end_canvas();
}

} // namespace scoria::render
