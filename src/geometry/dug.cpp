#include "geometry/dug.h"

#include "geometry/carving.h"
#include "geometry/mesh.h"

namespace scoria {
namespace {

constexpr double flush = 1e-4;        // m. A hole's face this near the land's surface is no lid.
constexpr double straightness = 1e-3; // m that the land may stray from a plane across a triangle.
constexpr int most_splits = 7, most_crossings = 16;
constexpr std::size_t most_to_draw = 4'000'000;

/// Adds the part of a triangle that lies in the land.
void add_buried(const Form& land, const Triangle& triangle, int splits, Surface& walls) {
    const auto height_of = [&](Vec3 point) {
        return std::min(land.nearest_to(point).distance, 1e9) + flush;
    };
    const std::array corners{triangle.a, triangle.b, triangle.c};
    const std::array heights{height_of(triangle.a), height_of(triangle.b), height_of(triangle.c)};
    std::array<Vec3, 3> middles;
    double bend = 0;
    for (std::size_t from = 0, to = 2; from < 3; to = from++) {
        middles[from] = (corners[from] + corners[to]) / 2;
        bend =
            std::max(bend, std::abs(height_of(middles[from]) - (heights[from] + heights[to]) / 2));
    }
    const bool is_near = std::abs(heights[0]) < length(triangle.bounds().size());
    if (is_near && bend > straightness && splits < most_splits) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            add_buried(land, {middles[corner], corners[corner], middles[(corner + 1) % 3]},
                       splits + 1, walls);
        }
        add_buried(land, {middles[0], middles[1], middles[2]}, splits + 1, walls);
        return;
    }
    std::array<Vec3, 4> kept;
    std::size_t count = 0;
    for (std::size_t to = 0, from = 2; to < 3; from = to++) {
        if ((heights[from] < 0) != (heights[to] < 0)) {
            kept[count++] = corners[from] + (corners[to] - corners[from]) *
                                                (heights[from] / (heights[from] - heights[to]));
        }
        if (heights[to] < 0) {
            kept[count++] = corners[to];
        }
    }
    if (count >= 3) {
        walls.add_polygon(std::span(kept).first(count));
    }
}

class Dug final : public Form {
public:
    Dug(FormRef land, Surface&& holes, const Workshop& workshop) : land_(std::move(land)) {
        const double tolerance = std::min(flush_tolerance(holes.bounds()), flush / 4);
        Facets all(workshop.memory);
        all.solid = std::move(holes);
        Surface merged = carve(std::move(all), Surface(workshop.memory), tolerance).solid;
        Surface walls(workshop.memory);
        for (std::size_t index = 0; index < merged.triangles.size(); ++index) {
            add_buried(*land_, merged.triangle(index), 0, walls);
        }
        walls.weld();
        if (!walls.triangles.empty()) {
            walls_ = make_sheets(std::move(walls), 2 * flush, workshop);
        }
        Surface outline(workshop.memory);
        outline.add(merged);
        outline_ = make_sheets(std::move(outline), 2 * tolerance, workshop);
        holes_ = make_polyhedron(std::move(merged), 2 * tolerance, workshop);
    }

    double extent(Vec3 direction) const override { return land_->extent(direction); }
    bool is_vast() const override { return true; }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        land_->nearest(points, reach, results);
        for (std::size_t i = 0; walls_ && i < points.size(); ++i) {
            Nearest& best = results[i];
            const bool is_inside = best.distance < 0 && !holes_->contains(points[i]);
            // Over a hole, the nearest that is left of the land's surface is the rim of a wall.
            if (best.distance < infinity &&
                is_dug(points[i] - best.normal * best.distance, best.normal)) {
                best = {};
            } else if (best.distance < 0 && !is_inside) {
                best = {-best.distance, -best.normal};
            }
            const double limit = std::min(std::abs(best.distance), is_inside ? infinity : reach);
            if (const Nearest wall = walls_->nearest_to(points[i], limit); wall.distance < limit) {
                best = is_inside ? Nearest{-wall.distance, -wall.normal} : wall;
            }
        }
    }

    bool contains(Vec3 point) const override {
        return land_->contains(point) && !holes_->contains(point);
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        std::optional<Hit> first = walls_ ? walls_->sweep(from, to) : std::nullopt;
        // The land is looked for afresh each time that the path enters or leaves a hole.
        double start = 0;
        for (int crossing = 0; crossing < most_crossings && start < 1; ++crossing) {
            const Vec3 point = from + (to - from) * start;
            const std::optional<Hit> hit = land_->sweep(point, to);
            if (hit && !is_dug(point + (to - point) * hit->share, hit->normal)) {
                keep_earlier(first, Hit{start + (1 - start) * hit->share, hit->normal});
                break;
            }
            const std::optional<Hit> edge = outline_->sweep(point, to);
            start = edge ? start + (1 - start) * edge->share + flush / length(to - from) : 1;
        }
        return first && contains(from) ? std::nullopt : first;
    }

    void facet(Faceting faceting, Facets& facets) const override {
        Facets land(facets.solid.memory());
        land_->facet(faceting, land);
        if (land.solid.triangles.size() > most_to_draw) {
            facets.add(land);
            return;
        }
        Facets holes(facets.solid.memory());
        holes_->facet(faceting, holes);
        facets.add(carve(std::move(land), std::move(holes.solid), flush_tolerance(bounds())));
    }

    std::size_t facet_cost(Faceting faceting) const override {
        return land_->facet_cost(faceting) + holes_->facet_cost(faceting);
    }

    std::optional<Solidity> exact_solidity() const override {
        const std::optional<Solidity> whole = land_->exact_solidity();
        return whole && holes_->exact_solidity()->volume < 1e-4 * whole->volume ? whole
                                                                                : std::nullopt;
    }

private:
    /// Whether a point of the land's surface has been dug away.
    bool is_dug(Vec3 point, Vec3 normal) const {
        return holes_->contains(point - normal * (2 * flush));
    }

    FormRef land_, holes_, outline_;
    FormRef walls_; // The holes' faces that lie in the land; null if none does.
};

} // namespace

FormRef make_dug(const FormRef& land, Surface&& holes, const Workshop& workshop) {
    return make_in<Dug>(workshop.memory, land, std::move(holes), workshop);
}

} // namespace scoria
