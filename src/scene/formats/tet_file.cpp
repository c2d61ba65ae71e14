// From any tet file to its boundary surface.

#include "scene/error.h"
#include "scene/files.h"
#include "scene/formats/formats.h"
#include "scene/pose.h"
#include "scene/text.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace scoria::scene {
namespace {

// For each vertex, the first that is at the same point: tets may meet without sharing indices.
std::vector<std::uint32_t> weld(const std::vector<scoria_vec3>& vertices) {
    const auto point = [&](std::uint32_t i) {
        return std::tuple(vertices[i].x, vertices[i].y, vertices[i].z);
    };
    std::vector<std::uint32_t> order(vertices.size()), first(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, point);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && point(order[i]) == point(order[i - 1]);
        first[order[i]] = repeats ? first[order[i - 1]] : order[i];
    }
    return first;
}

struct Face {
    std::array<std::uint32_t, 3> corners; ///< In rising order.
    int facing;                           ///< 1 if that order faces out of its tet, else -1.
};

std::vector<Face> list_faces(const TetMesh& tets) {
    const std::vector<std::uint32_t> welded = weld(tets.vertices);
    std::vector<Face> faces;
    for (const auto& tet : tets.tets) {
        std::array corners{welded[tet[0]], welded[tet[1]], welded[tet[2]], welded[tet[3]]};
        std::ranges::sort(corners);
        const auto [a, b, c, d] = corners;
        const scoria_vec3 origin = tets.vertices[a];
        const double volume = dot(cross(tets.vertices[b] - origin, tets.vertices[c] - origin),
                                  tets.vertices[d] - origin);
        if (volume != 0 && a != b && b != c && c != d) {
            const int sign = volume > 0 ? 1 : -1;
            faces.insert(
                faces.end(),
                {{{a, b, c}, -sign}, {{a, b, d}, sign}, {{a, c, d}, -sign}, {{b, c, d}, sign}});
        }
    }
    std::ranges::sort(faces, {}, &Face::corners);
    return faces;
}

// A face between two tets is met once each way round, and cancels.
Mesh boundary(const TetMesh& tets) {
    const std::vector<Face> faces = list_faces(tets);
    Mesh mesh;
    std::vector<std::uint32_t> kept(tets.vertices.size(), UINT32_MAX);
    int facing = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        facing += faces[i].facing;
        if (facing == 0 || (i + 1 < faces.size() && faces[i + 1].corners == faces[i].corners)) {
            continue;
        }
        const auto [a, b, c] = faces[i].corners;
        for (const std::uint32_t corner : {a, facing > 0 ? b : c, facing > 0 ? c : b}) {
            if (kept[corner] == UINT32_MAX) {
                kept[corner] = static_cast<std::uint32_t>(mesh.vertices.size() / 3);
                const scoria_vec3 point = tets.vertices[corner];
                for (const double coordinate : {point.x, point.y, point.z}) {
                    mesh.vertices.push_back(static_cast<float>(coordinate));
                }
            }
            mesh.indices.push_back(kept[corner]);
        }
        facing = 0;
    }
    return mesh;
}

TetMesh read_tets(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".node" || extension == ".ele") {
        const auto open = [&](const char* ending) {
            std::filesystem::path name = path.filename();
            return AssetFile(
                extension == ending
                    ? path
                    : find_file(path.parent_path(), name.replace_extension(ending).string()));
        };
        const AssetFile nodes = open(".node");
        return read_tetgen(nodes, open(".ele"));
    }
    const AssetFile file(path);
    if (extension != ".msh" && extension != ".json") {
        file.fail("this is not a known kind of tet mesh; use TetGen's .node, Gmsh's .msh or "
                  ".ktet.json, or the key mesh for a surface");
    }
    return extension == ".msh" ? read_gmsh(file) : read_ktet(file);
}

} // namespace

Mesh read_tet_file(const std::filesystem::path& path) {
    return boundary_of(read_tets(path), path.string());
}

Mesh boundary_of(const TetMesh& tets, const std::string& name) {
    constexpr double farthest = 1e30; // Still a float.
    for (const scoria_vec3 vertex : tets.vertices) {
        if (!(length(vertex) < farthest)) {
            throw InputError(concat(name, ": a node is out of all range; repair it"));
        }
    }
    Mesh mesh = boundary(tets);
    if (mesh.indices.empty()) {
        throw InputError(concat(name, ": it has no tetrahedra with any volume; mesh the ",
                                "volume, not only the surface"));
    }
    return mesh;
}

} // namespace scoria::scene
