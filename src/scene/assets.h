#pragma once

#include <scoria/scoria.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace scoria::scene {

class Fingerprint;

struct Mesh {
    std::vector<float> vertices;        ///< x, y, z for each.
    std::vector<std::uint32_t> indices; ///< Three for each triangle.
    std::string warning;                ///< About the file, if it is odd but usable.
    std::filesystem::path file{};       ///< Of a model, which may hold its appearance too.

    /// Of the box around its triangles.
    scoria_vec3 size() const;
};

struct HeightField {
    std::vector<float> samples; ///< From 0 to 1, row by row.
    std::uint32_t columns = 0, rows = 0;
};

/// The key of a shape that takes this kind of file: "mesh" or "tets"; empty if it is no model.
std::string_view model_key(const std::filesystem::path& path);

/// The files that a scene names, each read once. Failures are InputErrors that name the file.
class Assets {
public:
    Assets() = default;
    explicit Assets(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Lets a scene name a mesh that the program made.
    void add_mesh(const std::string& name, Mesh mesh);

    std::shared_ptr<const Mesh> mesh(const std::string& path);

    /// The boundary of a tetrahedral mesh.
    std::shared_ptr<const Mesh> tets(const std::string& path);
    std::shared_ptr<const HeightField> heights(const std::string& path);

    void add_to(Fingerprint& fingerprint) const;

    /// Where those that have been asked for are.
    std::vector<std::filesystem::path> files() const;

private:
    std::filesystem::path locate(std::string path) const;

    std::filesystem::path folder_;
    std::map<std::string, std::shared_ptr<const Mesh>> meshes_, tets_;
    std::map<std::string, std::shared_ptr<const HeightField>> heights_;
};

} // namespace scoria::scene
