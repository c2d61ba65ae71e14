// Stands where the readers that need assimp and libpng would, in a build with SCORIA_WITH_MODELS
// off.

#include "scene/error.h"
#include "scene/formats/formats.h"
#include "scene/text.h"

namespace scoria::scene {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& path) {
    throw InputError(concat(path.string(), ": this build of Scoria reads no meshes or pictures, ",
                            "since it was made with SCORIA_WITH_MODELS off"));
}

} // namespace

Mesh read_mesh_file(const std::filesystem::path& path) {
    refuse(path);
}

HeightField read_height_file(const std::filesystem::path& path) {
    refuse(path);
}

} // namespace scoria::scene
