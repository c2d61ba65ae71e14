#include "scene/output/ply.h"

#include "scene/error.h"
#include "scene/text.h"

#include <bit>
#include <map>

namespace scoria::scene {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Number>
void append(std::string& bytes, const Number* numbers, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(numbers), count * sizeof(Number));
}

std::string header_to_positions(std::size_t vertex_count) {
    return concat("ply\nformat binary_little_endian 1.0\nelement vertex ", vertex_count,
                  "\nproperty float x\nproperty float y\nproperty float z\n");
}

} // namespace

void write_particles(const Simulation& simulation, OutputFile& file) {
    constexpr std::uint32_t fields = SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_VELOCITY |
                                     SCORIA_PARTICLE_TEMPERATURE | SCORIA_PARTICLE_MATERIAL;
    SCORIA_SIZED(scoria_particle_view, view);
    check(scoria_particles_map(simulation.world(), fields, {0, 0, 0}, &view));
    file.write(header_to_positions(view.count));
    file.write("property float vx\nproperty float vy\nproperty float vz\n"
               "property float temperature\nproperty uchar material\nend_header\n");
    std::string record;
    for (std::size_t i = 0; i < view.count; ++i) {
        record.clear();
        append(record, &view.position[3 * i], 3);
        append(record, &view.velocity[3 * i], 3);
        append(record, &view.temperature[i], 1);
        append(record, &view.material[i], 1);
        file.write(record);
    }
}

void write_mesh(const Mesh& mesh, OutputFile& file) {
    std::string bytes =
        concat(header_to_positions(mesh.vertices.size() / 3), "element face ",
               mesh.indices.size() / 3, "\nproperty list uchar int vertex_indices\nend_header\n");
    append(bytes, mesh.vertices.data(), mesh.vertices.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        bytes += '\3';
        append(bytes, &mesh.indices[first], 3);
    }
    file.write(bytes);
}

Mesh bodies_mesh(const Simulation& simulation) {
    const scoria_world world = simulation.world();
    Mesh mesh;
    for (const auto& [body, state] : all_pieces(world)) {
        const Pose pose{state.position, state.rotation};
        SCORIA_SIZED(scoria_mesh_view, view);
        check(scoria_body_get_mesh(world, body, &view));
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size() / 3);
        for (std::size_t i = 0; i < view.vertex_count; ++i) {
            const float* local = &view.vertices[3 * i];
            const scoria_vec3 point = pose.to_world({local[0], local[1], local[2]});
            for (const double coordinate : {point.x, point.y, point.z}) {
                mesh.vertices.push_back(static_cast<float>(coordinate));
            }
        }
        for (const std::uint32_t index :
             std::span(view.indices, std::size_t{3} * view.triangle_count)) {
            mesh.indices.push_back(first + index);
        }
    }
    return mesh;
}

Mesh water_mesh(const Simulation& simulation) {
    const Specs& specs = simulation.specs();
    const scoria_vec3 eye = specs.water.viewers.empty() ? specs.view.target.value_or(scoria_vec3{})
                                                        : specs.water.viewers.front();
    SCORIA_SIZED(scoria_water_view, view);
    check(scoria_water_map(simulation.world(), eye, &view));

    // Parts repeat the vertices along their borders, which are joined again here.
    Mesh mesh;
    const double grain = specs.water.cell / 1000;
    std::map<std::array<long long, 3>, std::uint32_t> numbers;
    const auto number_of = [&](const scoria_water_part& part, std::size_t corner) {
        const float* local = part.vertices[part.indices[corner]].position;
        const scoria_vec3 point = part.origin + scoria_vec3{local[0], local[1], local[2]};
        const auto [entry, is_new] =
            numbers.try_emplace({std::llround(point.x / grain), std::llround(point.y / grain),
                                 std::llround(point.z / grain)},
                                static_cast<std::uint32_t>(numbers.size()));
        if (is_new) {
            mesh.vertices.insert(mesh.vertices.end(),
                                 {static_cast<float>(point.x), static_cast<float>(point.y),
                                  static_cast<float>(point.z)});
        }
        return entry->second;
    };
    for (const scoria_water_part& part : std::span(view.parts, view.count)) {
        for (std::size_t first = 0; first < std::size_t{3} * part.triangle_count; first += 3) {
            const std::array corners{number_of(part, first), number_of(part, first + 1),
                                     number_of(part, first + 2)};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
                mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
            }
        }
    }
    return mesh;
}

} // namespace scoria::scene
