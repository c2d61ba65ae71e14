#pragma once

// Readers of the files that scenes name. Each throws InputError, beginning with the file's path.

#include "scene/assets.h"

#include <array>
#include <string_view>

namespace scoria::scene {

constexpr std::array mesh_extensions{".obj", ".stl", ".ply", ".gltf", ".glb", ".fbx"};

/// OBJ, STL, PLY, glTF or FBX, with its nodes' transforms applied.
Mesh read_mesh_file(const std::filesystem::path& path);

/// The boundary of a TetGen, Gmsh or .ktet.json mesh, facing outward.
Mesh read_tet_file(const std::filesystem::path& path);

/// A PNG's brightness, with no gamma.
HeightField read_height_file(const std::filesystem::path& path);

// ---- For the readers themselves ----------------------------------------------------------------

/// A file that is not empty, read whole. If it is text, that is plain UTF-8.
struct AssetFile {
    explicit AssetFile(const std::filesystem::path& path);
    AssetFile(const std::filesystem::path& path, std::string content);

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_cut_off(std::string_view evidence) const;

    /// Fails if `count` of these things is more than `most`.
    void check_limit(std::uint64_t count, std::uint64_t most, std::string_view things) const;

    std::string name, extension; ///< The extension is in lower case, with its dot.
    std::string bytes;
};

/// assimp reads what there is of a file that is cut off, so we look first. This mends what
/// assimp would trip over or skip, and returns a warning if the file is only suspect.
std::string check_mesh_is_whole(AssetFile& file);
std::string check_obj(AssetFile& file);
void check_gltf(const AssetFile& file);

/// Before JSON is parsed, which takes many times its size.
void check_json_size(const AssetFile& file, std::string_view json, std::size_t most_lists);

struct TetMesh {
    std::vector<scoria_vec3> vertices;
    std::vector<std::array<std::uint32_t, 4>> tets; ///< Every index is in range.
};

TetMesh read_tetgen(const AssetFile& node_file, const AssetFile& element_file);
TetMesh read_gmsh(const AssetFile& file);
TetMesh read_ktet(const AssetFile& file);

/// `name` is the file's, for messages.
Mesh boundary_of(const TetMesh& tets, const std::string& name);

} // namespace scoria::scene
