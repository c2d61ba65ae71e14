#include "scene/assets.h"

#include "scene/files.h"
#include "scene/formats/formats.h"
#include "scene/text.h"
#include "scene/value.h"

#include <algorithm>
#include <array>
#include <limits>

namespace scoria::scene {
namespace {

template <class Asset>
std::shared_ptr<const Asset> cached(std::map<std::string, std::shared_ptr<const Asset>>& cache,
                                    const std::string& key,
                                    const std::optional<std::filesystem::path>& folder,
                                    Asset (*read)(const std::filesystem::path&)) {
    if (!cache.contains(key)) {
        cache.emplace(key,
                      std::make_shared<const Asset>(read(find_file(folder.value_or(""), key))));
    }
    return cache.at(key);
}

template <class Number>
std::string_view bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

} // namespace

scoria_vec3 Mesh::size() const {
    std::array<double, 3> sizes{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        double low = std::numeric_limits<double>::infinity(), high = -low;
        for (const std::size_t index : indices) {
            low = std::min<double>(low, vertices[3 * index + axis]);
            high = std::max<double>(high, vertices[3 * index + axis]);
        }
        sizes[axis] = high - low;
    }
    return {sizes[0], sizes[1], sizes[2]};
}

std::string_view model_key(const std::filesystem::path& path) {
    const auto is_its_ending = [name = lower_case(path.filename().string())](const char* ending) {
        return name.ends_with(ending);
    };
    if (std::ranges::any_of(mesh_extensions, is_its_ending)) {
        return "mesh";
    }
    constexpr std::array tet_endings{".node", ".ele", ".msh", ".ktet.json"};
    return std::ranges::any_of(tet_endings, is_its_ending) ? "tets" : "";
}

void Assets::add_mesh(const std::string& name, Mesh mesh) {
    meshes_[name] = std::make_shared<const Mesh>(std::move(mesh));
}

std::optional<std::filesystem::path> Assets::folder_of(const Place& place) const {
    const auto base = place.source ? bases_.find(*place.source) : bases_.end();
    if (base == bases_.end()) {
        return folder_;
    }
    return base->second ? std::optional(std::filesystem::path(base->first).parent_path())
                        : std::nullopt;
}

std::string Assets::path_from(const Place& place, const std::string& path) const {
    const std::optional<std::filesystem::path> folder = folder_of(place);
    return !folder || folder == folder_ ? path : std::filesystem::absolute(*folder / path).string();
}

std::shared_ptr<const Mesh> Assets::mesh(const std::string& path) {
    return cached(meshes_, path, folder_, read_mesh_file);
}

std::shared_ptr<const Mesh> Assets::tets(const std::string& path) {
    return cached(tets_, path, folder_, read_tet_file);
}

std::shared_ptr<const HeightField> Assets::heights(const std::string& path) {
    return cached(heights_, path, folder_, read_height_file);
}

void Assets::add_to(Fingerprint& fingerprint) const {
    for (const auto* cache : {&meshes_, &tets_}) {
        for (const auto& [name, surface] : *cache) {
            fingerprint.add(bytes_of(surface->vertices));
            fingerprint.add(bytes_of(surface->indices));
        }
    }
    for (const auto& [name, field] : heights_) {
        fingerprint.add(bytes_of(field->samples));
    }
}

std::vector<std::filesystem::path> Assets::files() const {
    std::vector<std::filesystem::path> paths;
    const auto add = [&](const auto& cache) {
        for (const auto& [name, asset] : cache) {
            paths.push_back(locate(name));
        }
    };
    add(meshes_);
    add(tets_);
    add(heights_);
    for (const auto& [name, is_file] : bases_) {
        if (is_file) {
            paths.emplace_back(name);
        }
    }
    return paths;
}

std::filesystem::path Assets::locate(std::string path) const {
    return find_file(folder_.value_or(""), std::move(path));
}

} // namespace scoria::scene
