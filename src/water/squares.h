#pragma once

// Where a surface crosses the faces of a cube. Each face is judged by its own corners alone, so two
// cubes that share it agree.

#include "water/field.h"

namespace scoria::water {

/// A face's corners, anticlockwise from outside. A corner's bits are its x, y and z.
constexpr Few<int, 4> corners_of(int face) {
    const int axis = face / 2;
    const int base = (face % 2) << axis;
    const int u = 1 << (axis + 1) % 3;
    const int v = 1 << (axis + 2) % 3;
    return face % 2 == 1 ? Few<int, 4>{{base, base + u, base + u + v, base + v}}
                         : Few<int, 4>{{base, base + v, base + u + v, base + u}};
}

/// Calls `visit(from, to)` for each stretch of the surface, with the sides of the square on which
/// it ends; side n leads from corner n to the next. The stretches run anticlockwise, seen from the
/// air.
template <class Visit>
constexpr void for_each_stretch(const Few<bool, 4>& is_wet, const Visit& visit) {
    for (int edge = 0; edge < 4; ++edge) {
        if (!is_wet[edge] && is_wet[(edge + 1) % 4]) {
            int last = (edge + 1) % 4;
            while (is_wet[(last + 1) % 4]) {
                last = (last + 1) % 4;
            }
            visit(edge, last);
        }
    }
}

} // namespace scoria::water
