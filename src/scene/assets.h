#pragma once

#include <scoria/scoria.h>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scoria::scene {

class Fingerprint;
struct Place;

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

    /// Notes a scene that this one extends: a file, or a built-in scene.
    void add_base(const std::string& name, bool is_file) { bases_[name] = is_file; }

    /// Of the file that this place is in; none if it is in no file.
    std::optional<std::filesystem::path> folder_of(const Place& place) const;

    /// A path that was written at this place, as the three functions below take it.
    std::string path_from(const Place& place, const std::string& path) const;

    std::shared_ptr<const Mesh> mesh(const std::string& path);

    /// The boundary of a tetrahedral mesh.
    std::shared_ptr<const Mesh> tets(const std::string& path);
    std::shared_ptr<const HeightField> heights(const std::string& path);

    void add_to(Fingerprint& fingerprint) const;

    /// Where those that have been asked for are, and the scenes that are extended.
    std::vector<std::filesystem::path> files() const;

private:
    std::filesystem::path locate(std::string path) const;

    std::optional<std::filesystem::path> folder_;
    std::map<std::string, bool> bases_; ///< Whether each is a file.
    std::map<std::string, std::shared_ptr<const Mesh>> meshes_, tets_;
    std::map<std::string, std::shared_ptr<const HeightField>> heights_;
};

} // namespace scoria::scene
