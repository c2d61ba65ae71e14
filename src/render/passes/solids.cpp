#include "render/passes/solids.h"

#include "render/glow.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

std::shared_ptr<const Model> model_of(scoria_world world, std::uint64_t id, std::uint64_t user_data,
                                      const Looks& looks) {
    const char* name = nullptr;
    cpp::check(scoria_get_name(world, id, &name));
    const auto inherited = looks.names.find(user_data);
    const bool is_piece = *name == '\0' && inherited != looks.names.end();
    const auto found = looks.models.find(is_piece ? inherited->second.c_str() : name);
    return found == looks.models.end() ? nullptr : found->second;
}

float longest(glm::vec3 extent) {
    return std::max({extent.x, extent.y, extent.z, 1e-4F});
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

Solids::Draw draw_of(const scoria_body_state& state, const SolidFinish& finish, glm::vec3 extent,
                     glm::dvec3 eye) {
    const scoria_quat& turn = state.rotation;
    return {.rotation = glm::normalize(glm::dvec4(turn.x, turn.y, turn.z, turn.w)),
            .position = to_glm(state.position) - eye,
            .color = {finish.color, finish.murk},
            .grain = grain_of(extent),
            .size = longest(extent),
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
    const auto& [mesh, draw, range] = body;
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

} // namespace

std::uint32_t Solids::add_grid(const CellGrid& cells) {
    const auto first = static_cast<std::uint32_t>(temperatures_.size());
    const glm::vec3 corner = cells.corner, size = cells.size;
    temperatures_.insert(temperatures_.end(),
                         {corner.x, corner.y, corner.z, size.x, size.y, size.z, cells.width});
    temperatures_.insert(temperatures_.end(), cells.celsius.begin(), cells.celsius.end());
    return first;
}

void Solids::add_burn(const BurnGrid& marks, Body& body, GlowField& glow) {
    constexpr float coal_celsius = 720; // About the mean of blocks and cracks.
    body.draw.burn = static_cast<std::uint32_t>(burns_.size());
    body.draw.traits |= marks.is_sheet ? sheet : 0;
    marks.append_to(burns_);
    for (const auto& [center, area] : marks.coals) {
        glow.add(placed(body.draw, center), glow_at(coal_celsius) * (area / 4));
    }
}

void Solids::add(const Body& body) {
    if (body.range.count > 0) {
        const Pattern pattern = body.draw.pattern;
        (pattern == Pattern::ice     ? ice_
         : pattern == Pattern::glass ? glass_
                                     : opaque_)
            .push_back(body);
    }
}

void Solids::load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view,
                  GlowField& glow) {
    for (auto* bodies : {&opaque_, &ice_, &glass_}) {
        bodies->clear();
    }
    temperatures_.clear();
    burns_.clear();
    meshes_.forget_unused();
    for (const std::uint64_t id : cpp::list(world, SCORIA_KIND_BODY)) {
        auto state = cpp::sized<scoria_body_state>();
        cpp::check(scoria_body_get_state(world, {id}, &state));
        const std::optional<CellGrid> cells = CellGrid::of(world, {id});
        std::uint64_t user_data = 0;
        cpp::check(scoria_get_user_data(world, id, &user_data));
        const std::shared_ptr<const Model> model = model_of(world, id, user_data, looks);
        SolidFinish finish = solid_finish(world, state.material, looks), inside = finish.interior();
        const Mesh& mesh = meshes_.find(gpu, world, {id}, state, model,
                                        cells && view.smoothing <= 0 ? &*cells : nullptr,
                                        finish.pattern == Pattern::glass);
        if (mesh.outside.count + mesh.cracks.count == 0) {
            continue;
        }
        const auto whole = looks.extents.find(user_data);
        const glm::vec3 extent = whole == looks.extents.end() || state.reshaped
                                     ? mesh.extent
                                     : glm::make_vec3(whole->second.data());
        if (model) {
            finish.pattern = Pattern::plain;
            inside.pattern = inside.is_clear() ? Pattern::plain : inside.pattern;
        }
        const glm::dvec3 eye = to_glm(view.camera.eye());
        Body body{&mesh, draw_of(state, finish, extent, eye), mesh.outside};
        body.draw.traits = (model ? painted : 0) | (state.casting ? cast_from_melt : 0);
        body.draw.grid = cells ? add_grid(*cells) : no_grid;
        if (const std::optional<BurnGrid> marks = BurnGrid::of(world, {id})) {
            // Its mean temperature says nothing of where it glows.
            body.draw.celsius = std::min(body.draw.celsius, dark_heat);
            add_burn(*marks, body, glow);
        }
        add_glow(glow, body, finish, cells);
        add(body);

        Body cracks{&mesh, draw_of(state, inside, extent, eye), mesh.cracks};
        cracks.draw.traits = cracked | (body.draw.traits & sheet);
        cracks.draw.celsius = body.draw.celsius;
        cracks.draw.burn = body.draw.burn;
        cracks.draw.grid = body.draw.grid;
        add(cracks);
    }
    gpu.upload(uploaded_temperatures_, std::as_bytes(std::span(temperatures_)));
    gpu.upload(uploaded_burns_, std::as_bytes(std::span(burns_)));
}

void Solids::draw_shadow(Gpu& gpu, IndexRange range, const Draw& draw) const {
    if ((draw.traits & sheet) != 0) {
        gpu.draw("burnt_shadow.frag", range.first, range.count, {uploaded_burns_}, bytes_of(draw));
    } else {
        gpu.draw("shadow.frag", range.first, range.count, {}, bytes_of(draw));
    }
}

void Solids::draw_patch(Gpu& gpu, const Mesh& mesh, std::size_t index, Draw draw) const {
    const Model::Patch& patch = mesh.model->patches[index];
    const IndexRange range = mesh.patches[index];
    draw.color = {patch.color[0], patch.color[1], patch.color[2], patch.color[3]};
    draw.emission = {patch.emission[0], patch.emission[1], patch.emission[2]};
    draw.alpha_cutoff = patch.alpha_cutoff;
    draw.metallic = patch.metallic;
    draw.roughness = patch.roughness;
    draw.traits = (draw.traits & sheet) | (patch.normal_map ? normal_mapped : 0);
    const auto map = [&](std::size_t which) {
        return gpu.smooth((*mesh.maps)[index][which], edges_of(patch.wrap));
    };
    const auto with = [&](std::string_view shader, Gpu::Bindings bindings) {
        gpu.draw(shader, range.first, range.count, bindings, bytes_of(draw));
    };
    if (draw.lens == eye_lens && draw.burn != no_grid) {
        with("burnt_textured.frag",
             {map(0), map(1), map(2), map(3), uploaded_temperatures_, uploaded_burns_});
    } else if (draw.lens == eye_lens) {
        with("textured.frag", {map(0), map(1), map(2), map(3), uploaded_temperatures_});
    } else if (patch.alpha_cutoff > 0) {
        with("cutout_shadow.frag", {map(0)});
    } else {
        draw_shadow(gpu, range, draw);
    }
}

void Solids::draw_bodies(Gpu& gpu, LensIndex lens, const GlowField* glow) const {
    for (auto [mesh, draw, range] : opaque_) {
        draw.lens = lens;
        gpu.use_mesh(mesh->vertices, mesh->indices);
        if (mesh->model && (draw.traits & cracked) == 0) {
            for (std::size_t patch = 0; patch < mesh->patches.size(); ++patch) {
                if (mesh->patches[patch].count > 0) {
                    draw_patch(gpu, *mesh, patch, draw);
                }
            }
        } else if (glow == nullptr) {
            draw_shadow(gpu, range, draw);
        } else if (draw.burn != no_grid) {
            gpu.draw("burnt_solid.frag", range.first, range.count,
                     {uploaded_temperatures_, glow->field(gpu), uploaded_burns_}, bytes_of(draw));
        } else {
            gpu.draw("solid.frag", range.first, range.count,
                     {uploaded_temperatures_, glow->field(gpu)}, bytes_of(draw));
        }
    }
}

VkRect2D Solids::area_to_redraw(const Lens& lens, Footprint& last_time) const {
    Footprint now;
    for (const auto* bodies : {&opaque_, &ice_, &glass_}) {
        for (const auto& [mesh, draw, range] : *bodies) {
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
        for (auto [mesh, draw, range] : *bodies) {
            draw.lens = light_lens;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            gpu.draw("glass_shadow.frag", range.first, range.count, {gpu.exact(targets.shadow_map)},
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
    for (const auto& [mesh, draw, range] : ice_) {
        gpu.use_mesh(mesh->vertices, mesh->indices);
        gpu.draw("ice_depth.frag", range.first, range.count, {targets.depths, liquid_nearness},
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
        for (auto [mesh, draw, range] : ice_) {
            draw.traits |= traits;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            gpu.draw("ice.frag", range.first, range.count,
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
        for (auto [mesh, draw, range] : glass_) {
            const float size = longest(mesh->extent);
            draw.size = std::clamp(mesh->thickness, size / 100, size / 3);
            draw.traits |= traits;
            gpu.use_mesh(mesh->vertices, mesh->indices);
            // The far side goes first, or a face would show where its triangles meet.
            for (const VkCullModeFlags hidden : {VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_BACK_BIT}) {
                gpu.cull(hidden);
                gpu.draw("glass.frag", range.first, range.count,
                         {sky.sharp(gpu), sky.blurred(gpu), targets.depths, liquid_nearness,
                          gpu.smooth(backdrop), glow.field(gpu), uploaded_temperatures_},
                         bytes_of(draw));
            }
        }
        gpu.end_canvas();
    }
}

} // namespace scoria::render
