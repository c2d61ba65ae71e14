#include "scene/lineage.h"
#include "stage/model/model.h"
#include "stage/shape_frame.h"
#include "stage/stage.h"
#include "stage/subject.h"

namespace scoria::stage {
namespace {

using scene::ShapeSpec;
using SharedModel = std::shared_ptr<const render::Model>;

class Models {
public:
    explicit Models(std::vector<std::string>& warnings) : warnings_(warnings) {}

    /// In the shape's own frame. Null unless all of it has an appearance of its own.
    SharedModel of(const ShapeSpec& shape) {
        if (!shape.parts.empty()) {
            return of_parts(shape);
        }
        if (!shape.mesh || shape.mesh->file.empty()) {
            return nullptr;
        }
        const auto [file, is_new] = files_.try_emplace(shape.mesh->file);
        if (is_new) {
            file->second = read_model(shape.mesh->file, warnings_);
        }
        // Bodies of one shape share a model, and so the renderer's copy of it.
        SharedModel& shaped = shaped_[{file->second.get(), shape.scale.x, shape.scale.y,
                                       shape.scale.z, shape.z_is_up}];
        if (file->second && !shaped) {
            auto model = std::make_shared<render::Model>();
            append(*model, *file->second,
                   [&](scoria_vec3 point) { return to_shape_frame(shape, point); });
            shaped = std::move(model);
        }
        return shaped;
    }

private:
    SharedModel of_parts(const ShapeSpec& shape) {
        auto model = std::make_shared<render::Model>();
        for (const ShapeSpec& part : shape.parts) {
            const SharedModel piece = part.cut ? nullptr : of(part);
            if (!piece) {
                return nullptr;
            }
            append(*model, *piece, [&](scoria_vec3 point) {
                return to_shape_frame(shape, part.pose.to_world(point));
            });
        }
        return model;
    }

    std::vector<std::string>& warnings_;
    std::map<std::filesystem::path, SharedModel> files_;
    std::map<std::tuple<const render::Model*, double, double, double, bool>, SharedModel> shaped_;
};

} // namespace

render::Looks material_looks_of(const scene::Specs& specs) {
    render::Looks looks;
    for (const scene::MaterialRow& row : specs.material_rows) {
        if (row.ancestor != row.name) {
            looks.like[row.name] = row.ancestor;
        }
    }
    return looks;
}

render::Looks looks_of(const scene::Specs& specs, std::vector<std::string>& warnings) {
    render::Looks looks = material_looks_of(specs);
    Models models(warnings);
    for (const scene::BodySpec& body : specs.bodies) {
        const std::uint64_t tag = scene::Lineage::tag_of(specs, body.name);
        const scoria_vec3 size = box_of(body.shape).size();
        looks.extents[tag] = {static_cast<float>(size.x), static_cast<float>(size.y),
                              static_cast<float>(size.z)};
        if (SharedModel model = models.of(body.shape)) {
            looks.models[body.name] = std::move(model);
            looks.names[tag] = body.name;
        }
    }
    return looks;
}

} // namespace scoria::stage
