#include "geometry/parts.h"

#include "core/error.h"
#include "geometry/carving.h"
#include "geometry/dug.h"
#include "geometry/mesh.h"
#include "geometry/placement.h"
#include "geometry/union.h"

namespace scoria {
namespace {

// Facets then stray from a curved surface by at most 0.06% of its radius.
constexpr Faceting for_carving{.segments = 128};
constexpr std::size_t most_to_carve = 4'000'000;

// No formula of the parts' distances gives the distance to what cuts leave: the usual max(a, -b)
// has a lid over every flush cut. So the surface is worked out once, as triangles.
class Carved final : public Form {
public:
    Carved(FormRef matter, FormRef cuts, Vec3 scale, const Workshop& workshop)
        : matter_(std::move(matter)), cuts_(std::move(cuts)), scale_(scale) {
        const Bounds bounds = matter_->bounds();
        const double tolerance =
            flush_tolerance({times(bounds.min, scale), times(bounds.max, scale)});
        Facets removed = facets_of(cuts_, workshop.memory);
        removed.solid.add(removed.sheets);
        Facets left =
            carve(facets_of(matter_, workshop.memory), std::move(removed.solid), tolerance);
        if (!left.solid.triangles.empty()) {
            solid_ = make_polyhedron(std::move(left.solid), 2 * tolerance, workshop);
        }
        if (!left.sheets.triangles.empty()) {
            sheets_ = make_sheets(std::move(left.sheets), 2 * tolerance, workshop);
        }
        if (!solid_ && !sheets_) {
            throw Error(Fault::bad_argument, "parts: nothing is left once the cuts are taken out; "
                                             "some of a part must lie outside them");
        }
    }

    double extent(Vec3 direction) const override {
        return std::max(solid_ ? solid_->extent(direction) : -infinity,
                        sheets_ ? sheets_->extent(direction) : -infinity);
    }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        (solid_ ? solid_ : sheets_)->nearest(points, reach, results);
        for (std::size_t i = 0; solid_ && i < points.size(); ++i) {
            Nearest& best = results[i];
            if (best.distance == infinity && parts_contain(points[i])) {
                best = solid_->nearest_to(points[i]); // It is deeper inside than the reach.
            }
            if (sheets_ && best.distance > 0) {
                const Nearest sheet = sheets_->nearest_to(points[i], reach);
                best = sheet.distance < best.distance ? sheet : best;
            }
        }
    }

    bool contains(Vec3 point) const override {
        return (sheets_ && parts_contain(point)) || (solid_ && solid_->contains(point));
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        std::optional<Hit> first = solid_ ? solid_->sweep(from, to) : std::nullopt;
        if (sheets_) {
            keep_earlier(first, sheets_->sweep(from, to));
        }
        return first;
    }

    void facet(Faceting faceting, Facets& facets) const override {
        for (const Form* form : {solid_.get(), sheets_.get()}) {
            if (form != nullptr) {
                form->facet(faceting, facets);
            }
        }
    }

    std::optional<Solidity> exact_solidity() const override {
        return sheets_ ? std::nullopt : solid_->exact_solidity();
    }

    std::size_t facet_cost(Faceting faceting) const override {
        return (solid_ ? solid_->facet_cost(faceting) : 0) +
               (sheets_ ? sheets_->facet_cost(faceting) : 0);
    }

private:
    Facets facets_of(const FormRef& form, Memory& memory) const {
        Facets facets(memory);
        if (form) {
            form->facet(for_carving, facets);
            facets.move_vertices([this](Vec3 vertex) { return times(vertex, scale_); });
        }
        return facets;
    }

    /// Quick, and right except between a curved surface and its facets.
    bool parts_contain(Vec3 point) const {
        const Vec3 unscaled = over(point, scale_);
        return !(cuts_ && cuts_->contains(unscaled)) && matter_->contains(unscaled);
    }

    FormRef matter_, cuts_;
    Vec3 scale_;
    FormRef solid_, sheets_; // Either may be null.
};

// Land is a solid whose facets would stray by centimetres, or be too many.
bool is_land(const Form& form) {
    constexpr double widest_carved = 64; // m
    const std::size_t cost = form.facet_cost(for_carving);
    const bool is_curved = cost != form.facet_cost({.segments = 64});
    return cost == form.facet_cost({for_carving.segments, false}) &&
           (form.is_vast() || cost > most_to_carve / 4 ||
            (is_curved && largest(form.bounds().size()) > widest_carved));
}

} // namespace

FormRef make_parts(std::span<const FormRef> matter, std::span<const FormRef> cuts, Vec3 scale,
                   const Workshop& workshop) {
    const bool is_even = scale.x == scale.y && scale.x == scale.z;
    if (cuts.empty() && is_even) {
        return place(make_union(matter, true, workshop), scale.x, {}, workshop.memory);
    }
    FormRef all_matter = make_union(matter, false, workshop);
    FormRef all_cuts = cuts.empty() ? nullptr : make_union(cuts, false, workshop);
    const bool digs = is_even && is_land(*all_matter) &&
                      !std::ranges::any_of(cuts, [](const FormRef& cut) { return is_land(*cut); });
    const std::size_t cost = (digs ? 0 : all_matter->facet_cost(for_carving)) +
                             (all_cuts ? all_cuts->facet_cost(for_carving) : 0);
    if (cost > most_to_carve) {
        throw Error(Fault::bad_argument,
                    "parts come to about " + std::to_string(cost) +
                        " triangles; with cuts or an uneven scale they may come to at most " +
                        std::to_string(most_to_carve) + ", so cut a smaller piece by itself");
    }
    if (digs) {
        Facets holes(workshop.memory);
        all_cuts->facet(for_carving, holes);
        holes.solid.add(holes.sheets);
        return place(make_dug(make_union(matter, true, workshop), std::move(holes.solid), workshop),
                     scale.x, {}, workshop.memory);
    }
    return make_in<Carved>(workshop.memory, std::move(all_matter), std::move(all_cuts), scale,
                           workshop);
}

} // namespace scoria
