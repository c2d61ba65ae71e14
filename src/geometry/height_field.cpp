#include "geometry/height_field.h"

#include "geometry/path.h"
#include "geometry/triangle_distance.h"

namespace scoria {
namespace {

struct HeightRange {
    float low, high;
};

/// A square of 2^level cells a side.
struct Tile {
    int level;
    std::uint32_t column, row;
};

// Each cell is two triangles, and cells at the border also have walls down to the base. Searches
// descend a pyramid of height ranges (Tevs, Ihrke and Seidel 2008, "Maximum mipmaps"), starting at
// the level that fits the query, so that their cost does not grow with the field.
class HeightField final : public Form {
public:
    HeightField(const ShapeSource& source, Memory& memory)
        : samples_(source.heights), columns_(source.columns - 1), rows_(source.rows - 1),
          size_(times(source.size, source.scale)), cell_{size_.x / columns_, 1, size_.z / rows_},
          pyramid_(&memory) {
        int top = 0;
        while (tiles(columns_, top) > 1 || tiles(rows_, top) > 1) {
            add_level(++top);
        }
        const HeightRange all = range({top, 0, 0});
        const double base = std::min(all.low * size_.y, 0.0) - 0.01 * largest(size_);
        box_ = {{-size_.x / 2, base, -size_.z / 2}, vertex(columns_, rows_)};
        box_.max.y = all.high * size_.y;
    }

    double extent(Vec3 direction) const override { return extent_of(box_, direction); }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const bool in_reach = squared_distance(box_, points[i]) <= reach * reach;
            results[i] = in_reach ? nearest_to_one(points[i], reach) : Nearest{};
        }
    }

    bool contains(Vec3 point) const override {
        return box_.contains(point) && point.y < height_at(point);
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Path path(from, to);
        std::optional<Hit> first;
        if (!path.bounds().overlaps(box_) || (from.y > box_.min.y && contains(from))) {
            return first;
        }
        // From outside, only a front can be met first; a back is a path that leaves the surface.
        const auto test = [&](const Triangle& triangle) {
            if (dot(triangle.span(), to - from) < 0) {
                keep_earlier(first, path.hit(triangle));
            }
        };
        base_triangles(test);
        const Bounds region = path.bounds().grown(1e-9 * largest(cell_));
        search(
            region, from,
            [&](const Bounds& box) { return region.overlaps(box) && path.may_reach(box, first); },
            test);
        return first;
    }

    void facet(Faceting /*faceting*/, Facets& facets) const override {
        Surface own(facets.solid.memory());
        for (std::uint32_t row = 0; row <= rows_; ++row) {
            for (std::uint32_t column = 0; column <= columns_; ++column) {
                const std::uint32_t here = own.next_vertex();
                own.vertices.push_back(vertex(column, row));
                if (row > 0 && column > 0) {
                    own.add_quad(here - columns_ - 2, here - 1, here, here - columns_ - 1);
                }
            }
        }
        const auto add = [&](const Triangle& triangle) {
            own.add_polygon(std::array{triangle.a, triangle.b, triangle.c});
        };
        for (std::uint32_t row = 0; row < rows_; ++row) {
            for (std::uint32_t column = 0; column < columns_; ++column) {
                wall_triangles(column, row, add);
            }
        }
        base_triangles(add);
        facets.solid.add(own);
    }

    std::optional<Solidity> exact_solidity() const override {
        const Vec3 apex{0, box_.min.y, 0}; // On the base, which so adds nothing.
        double volume = 0;
        Vec3 moment;
        for (std::uint32_t row = 0; row < rows_; ++row) {
            for (std::uint32_t column = 0; column < columns_; ++column) {
                cell_triangles(column, row, [&](const Triangle& triangle) {
                    const double piece = triangle.volume_from(apex);
                    volume += piece;
                    moment += (triangle.center() - apex) * (0.75 * piece);
                });
            }
        }
        return Solidity{volume, apex + moment / volume};
    }

    std::size_t facet_cost(Faceting /*faceting*/) const override { return 2 * samples_.size(); }

private:
    static std::uint32_t tiles(std::uint32_t cells, int level) {
        return ((cells - 1) >> level) + 1;
    }

    static std::uint32_t cell_at(double cells_from_edge, std::uint32_t cells) {
        return static_cast<std::uint32_t>(std::min(std::max(0.0, cells_from_edge), cells - 1.0));
    }

    float sample(std::uint32_t column, std::uint32_t row) const {
        return samples_[std::size_t{row} * (columns_ + 1) + column];
    }

    Vec3 vertex(std::uint32_t column, std::uint32_t row) const {
        return {column * cell_.x - size_.x / 2, sample(column, row) * size_.y,
                row * cell_.z - size_.z / 2};
    }

    HeightRange range(Tile tile) const {
        if (tile.level > 0) {
            return pyramid_[static_cast<std::size_t>(tile.level - 1)]
                           [std::size_t{tile.row} * tiles(columns_, tile.level) + tile.column];
        }
        const auto corners = {sample(tile.column, tile.row), sample(tile.column + 1, tile.row),
                              sample(tile.column, tile.row + 1),
                              sample(tile.column + 1, tile.row + 1)};
        return {std::min(corners), std::max(corners)};
    }

    void add_level(int level) {
        constexpr float huge = std::numeric_limits<float>::max();
        const std::size_t width = tiles(columns_, level);
        Vector<HeightRange>& ranges =
            pyramid_.emplace_back(width * tiles(rows_, level), HeightRange{huge, -huge});
        for (std::uint32_t row = 0; row < tiles(rows_, level - 1); ++row) {
            for (std::uint32_t column = 0; column < tiles(columns_, level - 1); ++column) {
                const HeightRange child = range({level - 1, column, row});
                HeightRange& parent = ranges[row / 2 * width + column / 2];
                parent = {std::min(parent.low, child.low), std::max(parent.high, child.high)};
            }
        }
    }

    Bounds box_of(Tile tile) const {
        const std::uint32_t end_column = std::min((tile.column + 1) << tile.level, columns_);
        const std::uint32_t end_row = std::min((tile.row + 1) << tile.level, rows_);
        const bool walled =
            tile.column == 0 || tile.row == 0 || end_column == columns_ || end_row == rows_;
        const HeightRange heights = range(tile);
        return {{(tile.column << tile.level) * cell_.x + box_.min.x,
                 walled ? box_.min.y : heights.low * size_.y,
                 (tile.row << tile.level) * cell_.z + box_.min.z},
                {end_column * cell_.x + box_.min.x, heights.high * size_.y,
                 end_row * cell_.z + box_.min.z}};
    }

    /// Of the surface over a point within the bounds.
    double height_at(Vec3 point) const {
        const Vec3 place = over(point - box_.min, cell_);
        const std::uint32_t column = cell_at(place.x, columns_);
        const std::uint32_t row = cell_at(place.z, rows_);
        const double u = place.x - column;
        const double v = place.z - row;
        const double first = sample(column, row);
        const double middle = u > v ? sample(column + 1, row) : sample(column, row + 1);
        const double last = sample(column + 1, row + 1);
        return (first + (middle - first) * std::max(u, v) + (last - middle) * std::min(u, v)) *
               size_.y;
    }

    template <class Visit>
    void base_triangles(const Visit& visit) const {
        visit(Triangle{box_.corner(0), box_.corner(1), box_.corner(5)});
        visit(Triangle{box_.corner(0), box_.corner(5), box_.corner(4)});
    }

    template <class Visit>
    void wall_triangles(std::uint32_t column, std::uint32_t row, const Visit& visit) const {
        const auto wall = [&](Vec3 start, Vec3 end) {
            const Vec3 under_end{end.x, box_.min.y, end.z};
            visit(Triangle{start, under_end, end});
            visit(Triangle{start, {start.x, box_.min.y, start.z}, under_end});
        };
        if (column == 0) {
            wall(vertex(0, row), vertex(0, row + 1));
        }
        if (row + 1 == rows_) {
            wall(vertex(column, rows_), vertex(column + 1, rows_));
        }
        if (column + 1 == columns_) {
            wall(vertex(columns_, row + 1), vertex(columns_, row));
        }
        if (row == 0) {
            wall(vertex(column + 1, 0), vertex(column, 0));
        }
    }

    template <class Visit>
    void cell_triangles(std::uint32_t column, std::uint32_t row, const Visit& visit) const {
        const Vec3 first = vertex(column, row);
        const Vec3 last = vertex(column + 1, row + 1);
        visit(Triangle{first, vertex(column, row + 1), last});
        visit(Triangle{first, last, vertex(column + 1, row)});
        wall_triangles(column, row, visit);
    }

    /// Visits the triangles of `region` whose tiles are `wanted`, those near `focus` early.
    template <class Wanted, class Visit>
    void search(const Bounds& region, Vec3 focus, const Wanted& wanted, const Visit& visit) const {
        const Vec3 low = over(region.min - box_.min, cell_);
        const Vec3 high = over(region.max - box_.min, cell_);
        Tile first{0, cell_at(low.x, columns_), cell_at(low.z, rows_)};
        Tile last{0, cell_at(high.x, columns_), cell_at(high.z, rows_)};
        while (last.column > first.column + 1 || last.row > first.row + 1) {
            first = {first.level + 1, first.column / 2, first.row / 2};
            last = {first.level, last.column / 2, last.row / 2};
        }
        search_block(first, last, over(focus - box_.min, cell_), wanted, visit);
    }

    /// Searches at most two by two tiles. `focus` is in cells.
    template <class Wanted, class Visit>
    void search_block(Tile first, Tile last, Vec3 focus, const Wanted& wanted,
                      const Visit& visit) const {
        const int level = first.level;
        const std::uint32_t nearest = (focus.x >= (first.column + 1) << level ? 1U : 0U) |
                                      (focus.z >= (first.row + 1) << level ? 2U : 0U);
        for (std::uint32_t turn = 0; turn < 4; ++turn) {
            const Tile tile{level, first.column + (turn ^ nearest) % 2,
                            first.row + (turn ^ nearest) / 2};
            if (tile.column > last.column || tile.row > last.row || !wanted(box_of(tile))) {
                continue;
            }
            if (level == 0) {
                cell_triangles(tile.column, tile.row, visit);
                continue;
            }
            search_block({level - 1, 2 * tile.column, 2 * tile.row},
                         {level - 1, tiles(columns_, level - 1) - 1, tiles(rows_, level - 1) - 1},
                         focus, wanted, visit);
        }
    }

    Nearest nearest_to_one(Vec3 point, double reach) const {
        const Vec3 clamped = max(box_.min, min(point, box_.max));
        const Vec3 on_top{clamped.x, height_at(clamped), clamped.z};
        const bool inside = clamped == point && point.y < on_top.y;
        const double limit = std::min(length(point - on_top) * 1.000001 + 1e-12 * largest(size_),
                                      inside ? infinity : reach);
        double best_squared = limit * limit;
        std::optional<Triangle> best;
        const auto test = [&](const Triangle& triangle) {
            const Vec3 span = triangle.span();
            const double over_plane = dot(span, point - triangle.a);
            if (over_plane * over_plane > best_squared * dot(span, span)) {
                return;
            }
            const Vec3 offset = offset_from(triangle, point);
            if (dot(offset, offset) <= best_squared) {
                best_squared = dot(offset, offset);
                best = triangle;
            }
        };
        if (point.y - box_.min.y <= limit) {
            base_triangles(test);
        }
        search(
            Bounds{point, point}.grown(limit), point,
            [&](const Bounds& box) { return squared_distance(box, point) <= best_squared; }, test);
        if (!best) {
            return {};
        }
        const Nearest found = nearest_on(*best, point);
        const double sign = inside ? -1 : 1;
        const bool on_surface = found.distance < 1e-12 * largest(size_);
        return {found.distance * sign, on_surface ? best->normal() : found.normal * sign};
    }

    std::span<const float> samples_;
    std::uint32_t columns_, rows_; // Of cells.
    Vec3 size_, cell_;
    Vector<Vector<HeightRange>> pyramid_; // From level 1 up.
    Bounds box_;
};

} // namespace

FormRef make_height_field(const ShapeSource& source, Memory& memory) {
    return make_in<HeightField>(memory, source, memory);
}

} // namespace scoria
