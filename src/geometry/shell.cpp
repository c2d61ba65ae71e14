#include "geometry/shell.h"

#include "geometry/contour.h"
#include "geometry/tracing.h"

namespace scoria {
namespace {

class Shell final : public Form {
public:
    Shell(FormRef form, double thickness) : form_(std::move(form)), half_(thickness / 2) {}

    double extent(Vec3 direction) const override { return form_->extent(direction) + half_; }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        form_->nearest(points, reach + half_, results);
        for (Nearest& result : results.first(points.size())) {
            result = {std::abs(result.distance) - half_,
                      std::signbit(result.distance) ? -result.normal : result.normal};
        }
    }

    bool contains(Vec3 point) const override { return nearest_to(point, 0).distance <= 0; }
    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override { return trace(*this, from, to); }

    void facet(Faceting faceting, Facets& facets) const override {
        if (form_->facets_its_shell()) {
            form_->facet_shell(2 * half_, faceting, facets.solid);
        } else {
            const double swell = std::max(0.9 * contour_cell(bounds(), faceting) - half_, 0.0);
            facets.solid.add(contour(*this, faceting, swell, facets.solid.memory()));
        }
    }

    std::size_t facet_cost(Faceting faceting) const override {
        const auto rounded_edges = 16 * static_cast<std::size_t>(faceting.segments);
        return form_->facets_its_shell() ? 2 * form_->facet_cost(faceting) + rounded_edges
                                         : 2 * contour_cost(faceting);
    }

private:
    FormRef form_;
    double half_;
};

} // namespace

FormRef make_shell(const FormRef& form, double thickness, Memory& memory) {
    return make_in<Shell>(memory, form, thickness);
}

} // namespace scoria
