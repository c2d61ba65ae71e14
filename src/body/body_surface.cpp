#include "body/body_surface.h"

#include "body/flesh.h"
#include "body/hardening.h"
#include "core/check.h"
#include "core/random.h"
#include "geometry/built_shape.h"
#include "geometry/fragment.h"
#include "geometry/scraps.h"

namespace scoria {
namespace {

Vec3 vector_at(std::span<const float> numbers, std::size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

Vec3 normal_at(const HostModel& model, std::size_t triangle, Vec3 weights) {
    const auto of = [&](std::size_t corner) {
        return vector_at(model.normals, model.indices[3 * triangle + corner]);
    };
    return of(0) * weights.x + of(1) * weights.y + of(2) * weights.z;
}

Surface triangles_of(const HostModel& model, Memory& memory) {
    Surface surface(memory);
    for (std::size_t index = 0; index < model.vertices.size() / 3; ++index) {
        surface.vertices.push_back(vector_at(model.vertices, index));
        check_entry("vertices", index,
                    [&] { check_position("the vertex", surface.vertices.back()); });
    }
    for (std::size_t index = 0; index < model.indices.size(); ++index) {
        if (model.indices[index] >= surface.vertices.size()) {
            refuse("indices[" + std::to_string(index) + "] is " +
                   std::to_string(model.indices[index]) +
                   "; it must be less than vertex_count, which is " +
                   std::to_string(surface.vertices.size()));
        }
        if (index % 3 == 2) {
            surface.triangles.push_back(
                {model.indices[index - 2], model.indices[index - 1], model.indices[index]});
        }
    }
    return surface;
}

Scraps scraps_of(const Body& body, const HostModel* model, Memory& memory) {
    const Shape& whole = *whole_of(body.surface.shape);
    const Surface triangles =
        model != nullptr ? triangles_of(*model, memory) : skin_of(whole, memory);
    Scraps scraps(memory);
    if (&whole == body.surface.shape.get()) {
        scraps.add_whole(triangles);
    } else {
        const Blocks& blocks = blocks_of(*body.surface.shape);
        scraps.add_within(triangles, blocks);
        scraps.add_cracks(whole, skin_of(whole, memory), blocks);
    }
    if (body.bent) {
        slice_for(body.bent->flesh.warp.lattice, scraps);
    }
    return scraps;
}

} // namespace

void carry(const Body& body, const HostModel* model, CarriedSurface& carried) {
    if (body.reshaped() || (model != nullptr && has_hardened(body))) {
        refuse("the body has melted or grown, so no model fits it; use scoria_body_get_mesh");
    }
    Memory& memory = *carried.source.get_allocator().resource();
    const Scraps scraps = scraps_of(body, model, memory);
    for (Vector<Vec3f>* field :
         {&carried.position, &carried.normal, &carried.rest, &carried.weights}) {
        field->clear();
    }
    carried.source.clear();
    Vector<std::array<Vec3f, 4>> ring(&memory);
    // Neighbours share corners, and bending one is dear.
    Vector<Warp::Spot> known(body.bent ? 1024 : 0, {.rest = {infinity, 0, 0}, .position = {}},
                             &memory);
    const auto bend = [&](Vec3 rest) {
        const Vec3f near = rest.as<float>();
        Warp::Spot& spot = known[mix_bits(std::bit_cast<std::uint32_t>(near.x * 3 + near.y * 1.7F +
                                                                       near.z * 0.61F)) %
                                 known.size()];
        return spot.rest.as<float>() == near ? spot : spot = body.bent->flesh.warp.at(rest);
    };
    scraps.for_each([&](const Scraps::Scrap& scrap, std::span<const Scraps::Corner> corners) {
        const bool has_normals =
            model != nullptr && !model->normals.empty() && scrap.source != Scraps::crack;
        ring.clear();
        for (const auto& [rest, weights] : corners) {
            const Vec3 normal =
                has_normals ? normal_at(*model, scrap.source, weights) : scrap.normal;
            const Warp::Spot spot = body.bent ? bend(rest) : Warp::Spot{rest, rest};
            ring.push_back({spot.position.as<float>(),
                            normalized(spot.gradient.cofactors() * normal).as<float>(),
                            rest.as<float>(), weights.as<float>()});
        }
        for (std::size_t last = 2; last < ring.size(); ++last) {
            carried.source.push_back(scrap.source);
            for (const auto& [position, normal, rest, weights] :
                 {ring[0], ring[last - 1], ring[last]}) {
                carried.position.push_back(position);
                carried.normal.push_back(normal);
                carried.rest.push_back(rest);
                carried.weights.push_back(weights);
            }
        }
    });
}

} // namespace scoria
