#include "geometry/union.h"

#include "geometry/bounds_tree.h"
#include "geometry/carving.h"
#include "geometry/mesh.h"

namespace scoria {
namespace {

// The merged surface serves only points that are already inside, so it can be coarse, and solids
// that would take long to merge are left out of it.
constexpr Faceting for_merging{.segments = 32, .with_meshes = false};
constexpr std::size_t merging_budget = 20'000;

constexpr std::size_t few_parts = 8; // Up to here a tree is no help.

// Outside, the least of the parts' distances is exact.
class Union final : public Form {
public:
    Union(std::span<const FormRef> forms, bool merge, const Workshop& workshop)
        : parts_(&workshop.memory), tree_(workshop.memory) {
        Bounds all;
        for (const FormRef& form : forms) {
            parts_.push_back({form, form->bounds()});
            all.include(parts_.back().bounds);
        }
        tolerance_ = flush_tolerance(all);
        if (parts_.size() > few_parts) {
            tree_.reserve(parts_.size());
            for (std::uint32_t i = 0; i < parts_.size(); ++i) {
                tree_.set(i, parts_[i].bounds);
            }
            tree_.sort();
        }
        for (std::size_t i = 0; i < parts_.size() && apart_; ++i) {
            for_each_overlapping(parts_[i].bounds.grown(tolerance_), [&](const Part& other) {
                apart_ = apart_ && &other >= &parts_[i];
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
        bool is_held = false;
        for_each_overlapping({point, point}, [&](const Part& part) {
            is_held = is_held || part.form->contains(point);
        });
        // Rounding can leave a point on a seam in neither part.
        return is_held || (merged_ && in_solid(point));
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Bounds region = Bounds{min(from, to), max(from, to)}.grown(tolerance_);
        std::optional<Hit> first;
        const Part* hit_part = nullptr;
        for_each_overlapping(region, [&](const Part& part) {
            const std::optional<Hit> hit = part.form->sweep(from, to);
            if (hit &&
                (!first || std::pair(hit->share, &part) < std::pair(first->share, hit_part))) {
                first = hit;
                hit_part = &part;
            }
        });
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

    /// The tree's order depends on the C++ library, so callers give a tie to the earlier part.
    template <class Visit>
    void for_each_overlapping(const Bounds& region, const Visit& visit) const {
        if (parts_.size() > few_parts) {
            tree_.search_as_it_is(region, [&](std::uint32_t part) { visit(parts_[part]); });
            return;
        }
        for (const Part& part : parts_) {
            if (part.bounds.overlaps(region)) {
                visit(part);
            }
        }
    }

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
        const Part* best_part = parts_.data();
        double limit = reach;
        const auto approach = [&](const Part& part) {
            if (squared_distance(part.bounds, point) > limit * limit) {
                return;
            }
            const Nearest own = part.form->nearest_to(point, limit);
            if (own.distance <= limit &&
                std::pair(own.distance, &part) < std::pair(best.distance, best_part)) {
                best = own;
                best_part = &part;
                limit = std::min(reach, std::max(best.distance, tolerance_));
            }
        };
        if (parts_.size() > few_parts) {
            tree_.search_around(point, limit, [&](std::uint32_t part) { approach(parts_[part]); });
        } else {
            std::ranges::for_each(parts_, approach);
        }
        if (merged_ && best.distance < tolerance_) {
            const Nearest whole = merged_->nearest_to(point);
            best = whole.distance < std::min(best.distance, 0.0) - tolerance_ ? whole : best;
        }
        return best;
    }

    Vector<Part> parts_;
    BoundsTree tree_; // Empty if they are few.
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
