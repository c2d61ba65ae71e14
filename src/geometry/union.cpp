#include "geometry/union.h"

#include "geometry/carving.h"
#include "geometry/mesh.h"

namespace scoria {
namespace {

// The merged surface serves only points that are already inside, so it can be coarse, and solids
// that would take long to merge are left out of it.
constexpr Faceting for_merging{.segments = 32, .with_meshes = false};
constexpr std::size_t merging_budget = 20'000;

// Outside, the least of the parts' distances is exact.
class Union final : public Form {
public:
    Union(std::span<const FormRef> forms, bool merge, const Workshop& workshop)
        : parts_(&workshop.memory) {
        Bounds all;
        for (const FormRef& form : forms) {
            parts_.push_back({form, form->bounds()});
            all.include(parts_.back().bounds);
        }
        tolerance_ = flush_tolerance(all);
        for (std::size_t i = 0; i < parts_.size() && apart_; ++i) {
            const Bounds near = parts_[i].bounds.grown(tolerance_);
            apart_ = std::ranges::none_of(std::span(parts_).first(i), [&](const Part& other) {
                return near.overlaps(other.bounds);
            });
        }
        if (merge && !apart_) {
            merge_solids(workshop);
        }
    }

    double extent(Vec3 direction) const override {
        double farthest = -infinity;
        for (const Part& part : parts_) {
            farthest = std::max(farthest, part.form->extent(direction));
        }
        return farthest;
    }

    bool is_vast() const override {
        return std::ranges::any_of(parts_, [](const Part& part) { return part.form->is_vast(); });
    }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        for (std::size_t i = 0; i < points.size(); ++i) {
            results[i] = nearest_to_one(points[i], std::max(reach, tolerance_));
        }
    }

    bool contains(Vec3 point) const override {
        const auto holds = [point](const Part& part) {
            return part.bounds.contains(point) && part.form->contains(point);
        };
        // Rounding can leave a point on a seam in neither part.
        return std::ranges::any_of(parts_, holds) || (merged_ && in_solid(point));
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Bounds region = Bounds{min(from, to), max(from, to)}.grown(tolerance_);
        std::optional<Hit> first;
        for (const Part& part : parts_) {
            if (part.bounds.overlaps(region)) {
                keep_earlier(first, part.form->sweep(from, to));
            }
        }
        return first && in_solid(from) ? std::nullopt : first;
    }

    void facet(Faceting faceting, Facets& facets) const override {
        for (const Part& part : parts_) {
            part.form->facet(faceting, facets);
        }
    }

    std::optional<Solidity> exact_solidity() const override {
        if (!apart_) {
            return merged_is_exact_ ? merged_->exact_solidity() : std::nullopt;
        }
        Solidity sum;
        for (const Part& part : parts_) {
            const std::optional<Solidity> own = part.form->exact_solidity();
            if (!own) {
                return std::nullopt;
            }
            sum = {sum.volume + own->volume, sum.center + own->center * own->volume};
        }
        return Solidity{sum.volume, sum.volume > 0 ? sum.center / sum.volume : bounds().center()};
    }

    std::size_t facet_cost(Faceting faceting) const override {
        std::size_t cost = 0;
        for (const Part& part : parts_) {
            cost += part.form->facet_cost(faceting);
        }
        return cost;
    }

private:
    struct Part {
        FormRef form;
        Bounds bounds;
    };

    void merge_solids(const Workshop& workshop) {
        Facets facets(workshop.memory);
        std::size_t budget = merging_budget;
        for (const Part& part : parts_) {
            const std::size_t cost = part.form->facet_cost(for_merging);
            if (cost <= budget) {
                budget -= cost;
                part.form->facet(for_merging, facets);
            }
        }
        // Only flat solids come to as many triangles however finely they are asked for.
        const bool complete = merging_budget - budget == facet_cost({.segments = 64});
        Facets merged = carve(std::move(facets), Surface(workshop.memory), tolerance_);
        if (!merged.solid.triangles.empty()) {
            merged_ = make_polyhedron(std::move(merged.solid), tolerance_, workshop);
            merged_is_exact_ = complete;
        }
    }

    bool in_solid(Vec3 point) const { return nearest_to_one(point, tolerance_).distance < 0; }

    Nearest nearest_to_one(Vec3 point, double reach) const {
        Nearest best;
        for (const Part& part : parts_) {
            const double limit = std::min(reach, std::max(best.distance, tolerance_));
            if (squared_distance(part.bounds, point) <= limit * limit) {
                const Nearest own = part.form->nearest_to(point, limit);
                best = own.distance < best.distance && own.distance <= limit ? own : best;
            }
        }
        if (merged_ && best.distance < tolerance_) {
            const Nearest whole = merged_->nearest_to(point);
            best = whole.distance < std::min(best.distance, 0.0) - tolerance_ ? whole : best;
        }
        return best;
    }

    Vector<Part> parts_;
    double tolerance_ = 0;
    bool apart_ = true;
    FormRef merged_;
    bool merged_is_exact_ = false;
};

} // namespace

FormRef make_union(std::span<const FormRef> forms, bool merge, const Workshop& workshop) {
    if (forms.size() == 1) {
        return forms[0];
    }
    return make_in<Union>(workshop.memory, forms, merge, workshop);
}

} // namespace scoria
