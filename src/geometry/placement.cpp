#include "geometry/placement.h"

namespace scoria {
namespace {

class Placement final : public Form {
public:
    Placement(FormRef form, double scale, const Pose& pose)
        : form_(std::move(form)), scale_(scale), inverse_scale_(1 / scale),
          position_(pose.position),
          axes_{pose.rotation.rotate({1, 0, 0}), pose.rotation.rotate({0, 1, 0}),
                pose.rotation.rotate({0, 0, 1})} {}

    double extent(Vec3 direction) const override {
        return dot(position_, direction) + scale_ * form_->extent(turn_in(direction));
    }

    bool is_vast() const override { return form_->is_vast(); }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        if (points.size() == 1) { // Spares a lone point the cost of clearing a batch.
            results[0] = form_->nearest_to(carry_in(points[0]), reach * inverse_scale_);
        } else {
            relay(points, reach, results);
        }
        for (Nearest& result : results.first(points.size())) {
            result = {result.distance * scale_, turn_out(result.normal)};
        }
    }

    bool contains(Vec3 point) const override { return form_->contains(carry_in(point)); }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        std::optional<Hit> hit = form_->sweep(carry_in(from), carry_in(to));
        if (hit) {
            hit->normal = turn_out(hit->normal);
        }
        return hit;
    }

    void facet(Faceting faceting, Facets& facets) const override {
        Facets own(facets.solid.memory());
        form_->facet(faceting, own);
        own.move_vertices([this](Vec3 vertex) { return carry_out(vertex); });
        facets.add(own);
    }

    std::optional<Solidity> exact_solidity() const override {
        const std::optional<Solidity> own = form_->exact_solidity();
        if (!own) {
            return std::nullopt;
        }
        return Solidity{own->volume * scale_ * scale_ * scale_, carry_out(own->center)};
    }

    std::size_t facet_cost(Faceting faceting) const override { return form_->facet_cost(faceting); }

private:
    void relay(std::span<const Vec3> points, double reach, std::span<Nearest> results) const {
        std::array<Vec3, relay_batch> local;
        for (std::size_t first = 0; first < points.size(); first += relay_batch) {
            const std::size_t count = std::min(relay_batch, points.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                local[i] = carry_in(points[first + i]);
            }
            form_->nearest({local.data(), count}, reach * inverse_scale_,
                           results.subspan(first, count));
        }
    }

    Vec3 turn_in(Vec3 v) const { return {dot(v, axes_[0]), dot(v, axes_[1]), dot(v, axes_[2])}; }
    Vec3 turn_out(Vec3 v) const { return axes_[0] * v.x + axes_[1] * v.y + axes_[2] * v.z; }
    Vec3 carry_in(Vec3 point) const { return turn_in(point - position_) * inverse_scale_; }
    Vec3 carry_out(Vec3 point) const { return position_ + turn_out(point * scale_); }

    FormRef form_;
    double scale_, inverse_scale_;
    Vec3 position_;
    std::array<Vec3, 3> axes_;
};

} // namespace

FormRef place(FormRef form, double scale, const Pose& pose, Memory& memory) {
    if (scale == 1 && pose == Pose{}) {
        return form;
    }
    return make_in<Placement>(memory, std::move(form), scale, pose);
}

} // namespace scoria
