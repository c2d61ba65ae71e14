// Ju, Losasso, Schaefer and Warren 2002, "Dual contouring of Hermite data", on an even grid of
// which only the cells near the surface are visited.

#include "geometry/contour.h"

namespace scoria {
namespace {

using Index = Vector3<int>;

int cells_along_longest_side(Faceting faceting) {
    return faceting.segments + faceting.segments / 2;
}

Index corner_of(Index cell, int corner, int size) {
    return cell + Index{corner & 1, corner >> 1 & 1, corner >> 2} * size;
}

Index unit(int axis) {
    return corner_of({}, 1 << axis, 1);
}

std::uint32_t key_of(Index cell) {
    return static_cast<std::uint32_t>(cell.z << 20 | cell.y << 10 | cell.x);
}

/// The point that lies best on a set of planes, and otherwise near the points that they came with.
class PlaneFit {
public:
    void add(Vec3 point, Vec3 normal) {
        rows_[0] += normal * normal.x;
        rows_[1] += normal * normal.y;
        rows_[2] += normal * normal.z;
        offsets_ += normal * dot(normal, point);
        sum_ += point;
        ++count_;
    }

    Vec3 solve() const {
        // Damping keeps flat patches at their mean; repeating it lets true corners come out sharp.
        constexpr double damping = 0.05;
        const Vec3 x = rows_[0] + Vec3{damping, 0, 0};
        const Vec3 y = rows_[1] + Vec3{0, damping, 0};
        const Vec3 z = rows_[2] + Vec3{0, 0, damping};
        Vec3 point = sum_ / count_;
        for (int round = 0; round < 4; ++round) {
            const Vec3 wanted = offsets_ + point * damping;
            point = (cross(y, z) * wanted.x + cross(z, x) * wanted.y + cross(x, y) * wanted.z) /
                    dot(x, cross(y, z));
        }
        return point;
    }

private:
    std::array<Vec3, 3> rows_{};
    Vec3 offsets_, sum_;
    double count_ = 0;
};

class Contourer {
public:
    Contourer(const Form& form, Faceting faceting, double swell, Memory& memory)
        : form_(form), swell_(swell), cells_(&memory), surface_(memory) {
        const Bounds bounds = form.bounds();
        edge_ = contour_cell(bounds, faceting);
        // An odd margin keeps grid points off the faces of things with round sizes.
        const Bounds grid = bounds.grown(swell + 1.37 * edge_);
        origin_ = grid.min;
        counts_ = (grid.size() / edge_).as<int>() + Index{1, 1, 1};
    }

    Contourer(const Form& form, Vec3 corner, double edge, int cells, Memory& memory)
        : form_(form), swell_(0), edge_(edge), origin_(corner - Vec3{edge, edge, edge} * 0.63),
          counts_{cells + 1, cells + 1, cells + 1}, cells_(&memory), surface_(memory) {}

    Surface run() && {
        find_cells({}, 1024);
        std::ranges::sort(cells_, {}, &Cell::key);
        for (const Cell& cell : cells_) {
            for (int axis = 0; axis < 3; ++axis) {
                join_around_edge(cell, axis);
            }
        }
        surface_.weld();
        return std::move(surface_);
    }

private:
    struct Cell {
        std::uint32_t key, vertex;
        Index index;
        unsigned inside; // A bit for each corner.
    };

    Vec3 position(Index index) const { return origin_ + index.as<double>() * edge_; }

    Nearest field(Vec3 point, double reach) const {
        const Nearest found = form_.nearest_to(point, reach + swell_);
        return {std::min(found.distance - swell_, reach), found.normal};
    }

    void find_cells(Index first, int size) {
        if (first.x >= counts_.x || first.y >= counts_.y || first.z >= counts_.z) {
            return;
        }
        const double width = size * edge_; // More than half of the diagonal.
        const Vec3 center = position(first) + Vec3{width, width, width} / 2.0;
        if (size <= 16 && std::abs(field(center, width).distance) >= width) {
            return;
        }
        if (size == 1) {
            add_cell(first);
            return;
        }
        for (int corner = 0; corner < 8; ++corner) {
            find_cells(corner_of(first, corner, size / 2), size / 2);
        }
    }

    void add_cell(Index index) {
        std::array<double, 8> values{};
        unsigned inside = 0;
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const Vec3 point = position(corner_of(index, static_cast<int>(corner), 1));
            values[corner] = field(point, 2 * edge_).distance;
            inside |= (values[corner] < 0 ? 1U : 0U) << corner;
        }
        if (inside == 0 || inside == 255) {
            return;
        }
        const Bounds box{position(index), position(index + Index{1, 1, 1})};
        PlaneFit fit;
        for (std::size_t start = 0; start < 8; ++start) {
            for (const std::size_t end : {start | 1U, start | 2U, start | 4U}) {
                if ((values[start] < 0) != (values[end] < 0)) {
                    const Vec3 from = box.corner(static_cast<int>(start));
                    const Vec3 to = box.corner(static_cast<int>(end));
                    const Vec3 guess =
                        from + (to - from) * (values[start] / (values[start] - values[end]));
                    const Nearest there = field(guess, 2 * edge_);
                    fit.add(guess - there.normal * there.distance - box.min, there.normal);
                }
            }
        }
        const Bounds allowed = box.grown(edge_ / 2);
        Vec3 vertex = max(allowed.min, min(box.min + fit.solve(), allowed.max));
        if (swell_ > 0) {
            const Nearest there = field(vertex, 2 * edge_);
            vertex -= there.normal * (there.distance + swell_);
        }
        cells_.push_back({key_of(index), surface_.next_vertex(), index, inside});
        surface_.vertices.push_back(vertex);
    }

    /// Joins the four cells around the edge that leaves a cell's first corner, if it is crossed.
    void join_around_edge(const Cell& cell, int axis) {
        const bool starts_inside = (cell.inside & 1U) != 0;
        if (starts_inside == ((cell.inside >> (1 << axis) & 1U) != 0)) {
            return;
        }
        const Index u = unit((axis + 1) % 3);
        const Index v = unit((axis + 2) % 3);
        const std::array around{cell.index, cell.index - u, cell.index - u - v, cell.index - v};
        std::array<std::uint32_t, 4> quad{};
        for (std::size_t i = 0; i < 4; ++i) {
            const auto found = std::ranges::lower_bound(cells_, key_of(around[i]), {}, &Cell::key);
            if (found == cells_.end() || found->key != key_of(around[i])) {
                return; // It is beyond the grid, or hidden by a distance that is too large.
            }
            quad[starts_inside ? i : 3 - i] = found->vertex;
        }
        surface_.add_quad(quad[0], quad[1], quad[2], quad[3]);
    }

    const Form& form_;
    double swell_;
    double edge_ = 0;
    Vec3 origin_;
    Index counts_;
    Vector<Cell> cells_;
    Surface surface_;
};

} // namespace

double contour_cell(const Bounds& bounds, Faceting faceting) {
    return largest(bounds.size()) / cells_along_longest_side(faceting);
}

std::size_t contour_cost(Faceting faceting) {
    const auto cells = static_cast<std::size_t>(cells_along_longest_side(faceting));
    return 12 * cells * cells;
}

Surface contour(const Form& form, Faceting faceting, double swell, Memory& memory) {
    return Contourer(form, faceting, swell, memory).run();
}

Surface contour_cube(const Form& form, Vec3 corner, double edge, int cells, Memory& memory) {
    return Contourer(form, corner, edge, cells, memory).run();
}

} // namespace scoria
