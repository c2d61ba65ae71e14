// Surface tension, from the heights of columns of seven cells.

#include "geometry/form.h"
#include "water/flow.h"

namespace scoria::water {
namespace {

constexpr int column_reach = 3;
constexpr float sharpest_curve = 1.5F; // A cell.

/// Negative where it is solid.
float fill_at(const Work& start, Place place) {
    const Work* work = &start;
    for (int axis = 0; axis < 3; ++axis) {
        if (place[axis] < 0 || place[axis] >= side) {
            work = work->near[2 * axis + (place[axis] < 0 ? 0 : 1)];
        }
    }
    const int cell = index_of(place);
    if (work->brick->room[cell] == 0) {
        return work->near[0] == work ? 0 : -1;
    }
    return std::min(work->fill[cell], 1.0F);
}

// Whatever lies behind the first full cell, or beyond the first empty one, is another surface.
float height_of(const Work& work, Place foot, Place outward) {
    const float own = fill_at(work, foot);
    float height = own;
    float inner = own;
    float outer = own;
    for (std::int64_t step = 1; step <= column_reach; ++step) {
        const float behind = fill_at(work, foot - outward * step);
        inner = inner > 0.95F && behind < 0.95F ? 1 : std::max(inner, behind);
        outer = std::min(outer, std::max(fill_at(work, foot + outward * step), 0.0F));
        height += inner + outer;
    }
    return height;
}

float curvature_at(const Work& work, Place place, Vec3 rise) {
    const int axis = largest_axis(absolute(rise));
    const Place outward = toward(2 * axis + (rise[axis] > 0 ? 0 : 1));
    Few<Few<float, 3>, 3> heights{};
    const float middle = height_of(work, place, outward);
    for (int u = 0; u < 3; ++u) {
        for (int v = 0; v < 3; ++v) {
            Place foot = place;
            foot[(axis + 1) % 3] += u - 1;
            foot[(axis + 2) % 3] += v - 1;
            heights[u][v] =
                foot == place || fill_at(work, foot) < 0 ? middle : height_of(work, foot, outward);
        }
    }
    const float along = (heights[2][1] - heights[0][1]) / 2;
    const float across = (heights[1][2] - heights[1][0]) / 2;
    const float twist = (heights[2][2] - heights[2][0] - heights[0][2] + heights[0][0]) / 4;
    const float bend = (heights[2][1] + heights[0][1] - 2 * middle) * (1 + across * across) +
                       (heights[1][2] + heights[1][0] - 2 * middle) * (1 + along * along) -
                       2 * twist * along * across;
    const float slope = 1 + along * along + across * across;
    return std::clamp(-bend / (slope * std::sqrt(slope)), -sharpest_curve, sharpest_curve);
}

} // namespace

void Flow::find_curvature(Work& work) const {
    const Around<Field> fill = around(work, &Work::fill);
    const auto open = around(work, &Work::open);
    CellSet bare{};
    for (int row = 0; row < row_count; ++row) {
        IntLanes is_bare{};
        each_axis([&](int axis) {
            is_bare |= ((open[axis].here(row) > 0) & (fill.low(axis, row) < 0.5F)) |
                       ((open[axis].high(axis, row) > 0) & (fill.high(axis, row) < 0.5F));
        });
        bare.add_row(row, is_bare & (fill.here(row) >= 0.5F));
    }
    work.skin = {};
    bare.for_each([&](int cell) {
        const Vec3 rise{work.lean[0][cell], work.lean[1][cell], work.lean[2][cell]};
        work.skin[cell] = static_cast<float>(request_.tension / cell_) *
                          curvature_at(work, cell_in({}, cell), rise);
    });
}

} // namespace scoria::water
