#pragma once

#include "body/cell_grid.h"

namespace scoria {

/// A shape that is asked, and answers, in a grid's cells.
class LatticeShape {
public:
    LatticeShape(const CellGrid& grid, const Shape& shape) : grid_(grid), shape_(shape) {}

    bool contains(Vec3 point) const { return shape_.contains(grid_.to_body(point)); }

    template <std::size_t Count>
    void nearest(std::array<Vec3, Count> points, double reach,
                 std::array<Nearest, Count>& answers) const {
        for (Vec3& point : points) {
            point = grid_.to_body(point);
        }
        shape_.nearest(points, reach * grid_.size, answers);
        for (Nearest& answer : answers) {
            answer.distance /= grid_.size;
        }
    }
    Nearest nearest(Vec3 point, double reach) const {
        std::array<Nearest, 1> answer;
        nearest<1>({point}, reach, answer);
        return answer[0];
    }

private:
    const CellGrid& grid_;
    const Shape& shape_;
};

/// Ties each corner on the outside of a shape's cells to the shape's own surface.
void set_anchors(CellGrid& grid, const Shape& shape);

} // namespace scoria
