#include "stage/stage.h"

namespace scoria::stage {

render::Looks looks_of(const scene::Scene& scene, std::vector<std::string>& /*warnings*/) {
    render::Looks looks;
    for (const scene::MaterialRow& row : scene.specs().material_rows) {
        if (row.ancestor != row.name) {
            looks.like[row.name] = row.ancestor;
        }
    }
    return looks;
}

} // namespace scoria::stage
