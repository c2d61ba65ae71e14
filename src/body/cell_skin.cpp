#include "body/cell_skin.h"

#include "body/cell_lumps.h"
#include "body/cut_cube.h"
#include "core/random.h"

#include <cstring>

namespace scoria {
namespace {

float ramp(float value, float from, float to) {
    return std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
}

Vec3f mix(Vec3f from, Vec3f to, float share) {
    return from + (to - from) * share;
}

/// Places the vertices of one brick. All positions are taken from their corner.
class VertexPlacer {
public:
    VertexPlacer(const CellGrid& grid, std::uint32_t brick) {
        static constexpr std::array<float, brick_cells> nothing{};
        std::array<const float*, 27> shown{};
        for (std::size_t index = 0; index < shown.size(); ++index) {
            const std::uint32_t other = grid.details[brick].around[index];
            bricks_[index] = other == no_brick ? nullptr : &grid.details[other];
            shown[index] = other == no_brick ? nothing.data() : bricks_[index]->shown.data();
            near_casting_ = near_casting_ || (other != no_brick && bricks_[index]->cast != 0);
        }
        for (int z = -2; z < 6; ++z) {
            for (int y = -2; y < 6; ++y) {
                const std::size_t middle = around_index(brick_of({0, y, z}));
                const std::size_t first = index_in_brick({0, y, z});
                float* row = &fills_[fill_index({-2, y, z})];
                std::memcpy(row, shown[middle - 1] + first + 2, 2 * sizeof(float));
                std::memcpy(row + 2, shown[middle] + first, 4 * sizeof(float));
                std::memcpy(row + 6, shown[middle + 1] + first, 2 * sizeof(float));
            }
        }
    }

    const CornerSheets& sheets_at(CellPlace corner, unsigned cells) const {
        const CornerSheets& sheets = corner_sheets(cells);
        if (sheets.pinch < 0) {
            return sheets;
        }
        const CellPlace other = corner + toward(static_cast<unsigned>(sheets.pinch));
        unsigned beyond = 0;
        for (unsigned k = 0; k < 8; ++k) {
            beyond |= (fills_[fill_index(other + octant(k) - all_axes(1))] > 0 ? 1U : 0U) << k;
        }
        return corner_sheets(cells, corner_sheets(beyond).pinch == (sheets.pinch ^ 1));
    }

    /// An untouched vertex is at its anchor. As its cells change, it goes over to their lumps and,
    /// where the matter is thick, to the plane that cuts their fill off the eight.
    SkinVertex place(CellPlace corner, const CornerSheet& sheet, bool alone) const {
        const float* first = &fills_[fill_index(corner - all_axes(1))];
        float fill = ((first[0] + first[1]) + (first[8] + first[9])) +
                     ((first[64] + first[65]) + (first[72] + first[73]));
        if (!alone) {
            fill = 0;
            for_each_bit(sheet.cells, [&](unsigned k) { fill += cell_at(corner, k).fill(); });
        }
        // Every brick that has some of the source at a corner has its anchor.
        unsigned walls = 0;
        const Anchor* anchor =
            near_casting_ ? nullptr : &bricks_[around_index({})]->anchors[corner_index(corner)];
        for_each_bit(near_casting_ ? sheet.cells : 0, [&](unsigned k) {
            const Cell cell = cell_at(corner, k);
            walls |= cell.mould().walls;
            if (anchor == nullptr && cell.mould().cast == 0) {
                anchor = &cell.brick->anchors[corner_index(place_in_brick(cell.index) +
                                                           all_axes(1) - octant(k))];
            }
        });
        anchor = alone && anchor != nullptr && anchor->fill != 0 ? anchor : nullptr;
        float change = 1;
        if (anchor != nullptr) {
            const float at_first = static_cast<float>(anchor->fill) / Anchor::steps;
            change = ramp(std::abs(fill - at_first) - 1.5F / Anchor::steps, 0, 0.25F * at_first);
            if (change == 0) {
                return {anchor->offset.as<float>() / Anchor::steps, sheet.normal, 0};
            }
        }
        const auto [slope, sum] = slope_and_sum(corner);
        SkinVertex vertex = on_plane(sheet, fill, slope, sum);
        vertex.smoothness *= change;
        if (vertex.smoothness < 1) {
            const Vec3f thin = on_lumps(corner, sheet, anchor) +
                               (anchor == nullptr ? rounding(corner, sheet, sum / fill) : Vec3f{});
            vertex.position = mix(thin, vertex.position, vertex.smoothness);
            vertex.normal = normalized(mix(sheet.normal, vertex.normal, vertex.smoothness));
        }
        if (walls != 0) {
            keep_off_walls(corner, sheet, vertex.position);
        }
        if (!alone) {
            vertex.position += sheet.shift * 0.05F; // Sheets must not touch.
        }
        return vertex;
    }

private:
    struct Cell {
        const BrickDetail* brick;
        std::uint32_t index;

        float fill() const { return brick->shown[index]; }
        const Mould& mould() const { return brick->moulds[index]; }
        const CellBox& lump() const { return brick->lumps[index]; }
    };

    static std::size_t fill_index(CellPlace place) {
        const int index = (place.x + 2) + 8 * (place.y + 2) + 64 * (place.z + 2);
        return static_cast<std::size_t>(index);
    }

    Cell cell_at(CellPlace corner, unsigned k) const {
        const CellPlace place = corner + octant(k) - all_axes(1);
        return {bricks_[around_index(brick_of(place))], index_in_brick(place)};
    }

    /// Over the 4³ cells about a corner: how the fill falls off, and its sum.
    std::pair<Vec3f, float> slope_and_sum(CellPlace corner) const {
        using Row = float __attribute__((vector_size(16)));
        const float* first = &fills_[fill_index(corner - all_axes(2))];
        std::array<Row, 4> smooth{};
        std::array<Row, 4> falling{};
        Row sum{};
        for (std::size_t z = 0; z < 4; ++z) {
            std::array<Row, 4> rows;
            for (std::size_t y = 0; y < 4; ++y) {
                std::memcpy(&rows[y], first + 8 * y + 64 * z, sizeof(Row));
            }
            smooth[z] = rows[0] + rows[3] + (rows[1] + rows[2]) * 3;
            falling[z] = (rows[0] + rows[1]) - (rows[2] + rows[3]);
            sum += (rows[0] + rows[1]) + (rows[2] + rows[3]);
        }
        const auto smoothed = [](const auto& v) { return v[0] + v[3] + (v[1] + v[2]) * 3; };
        const auto fall = [](const auto& v) { return (v[0] + v[1]) - (v[2] + v[3]); };
        return {Vec3f{fall(smoothed(smooth)), smoothed(smoothed(falling)), smoothed(fall(smooth))} /
                    128.0F,
                (sum[0] + sum[1]) + (sum[2] + sum[3])};
    }

    /// Its smoothness tells how well a plane with solid behind it explains the cells further out.
    static SkinVertex on_plane(const CornerSheet& sheet, float fill, Vec3f slope, float sum) {
        const Vec3f normal = normalized(slope, sheet.normal);
        const CutCube eight(normal, 2);
        // In a pore or a crack the slope is faint, and the plane would close it.
        const float height =
            std::min(eight.height(fill / 8), 0.15F + 0.8F * ramp(length(slope), 0.2F, 0.55F));
        const float thickness = sum / (64 * eight.share(height / 2));
        return {sheet.shift + normal * (height - dot(sheet.shift, normal)), normal,
                ramp(thickness, 0.33F, 0.68F) * ramp(dot(normal, sheet.normal), -0.8F, -0.5F)};
    }

    Vec3f on_lumps(CellPlace corner, const CornerSheet& sheet, const Anchor* anchor) const {
        Vec3f source;
        if (anchor != nullptr) { // The cells that it lay in may be gone.
            const auto limit = [&](unsigned half) {
                return (sheet.cells & half) != 0 ? 1.5F : 0.25F;
            };
            source = max(-Vec3f{limit(0x55), limit(0x33), limit(0x0F)},
                         min(Vec3f{limit(0xAA), limit(0xCC), limit(0xF0)},
                             anchor->offset.as<float>() / Anchor::steps));
        }
        Vec3f sum;
        float weight = 0;
        for_each_bit(sheet.cells, [&](unsigned k) {
            const Cell cell = cell_at(corner, k);
            const CellBox& lump = cell.lump();
            const Vec3f own = (all_axes(1) - octant(k)).as<float>(); // The corner, in the cell.
            const Vec3f point = anchor != nullptr && cell.mould().cast == 0
                                    ? carried_along(own + source, cell.mould().box(), lump)
                                    : max(lump.low, min(lump.high, own));
            sum += (point - own) * cell.fill();
            weight += cell.fill();
        });
        return sum / weight;
    }

    /// Lumps are boxes. This takes off their corners, and makes up for it on the faces of a drop
    /// and in the notches of a rim.
    /// @param surroundings  The fill of the 4³ cells over that of the eight.
    Vec3f rounding(CellPlace corner, const CornerSheet& sheet, float surroundings) const {
        const int count = std::popcount(sheet.cells);
        if (count == 3) {
            const auto outward = [&](int axis) {
                return sheet.shift[axis] * sheet.normal[axis] > 0 ? sheet.shift[axis] : 0;
            };
            return {outward(0), outward(1), outward(2)};
        }
        float outward = 0;
        if (count == 1) {
            outward = -ramp(surroundings, 1.5F, 4);
        } else if (sheet.shift == Vec3f{}) {
            outward = ramp(surroundings, 3.2F, 2);
        }
        const Vec3f size =
            cell_at(corner, static_cast<unsigned>(std::countr_zero(sheet.cells))).lump().size();
        return Vec3f{sheet.normal.x * size.x, sheet.normal.y * size.y, sheet.normal.z * size.z} *
               (0.36F * outward);
    }

    void keep_off_walls(CellPlace corner, const CornerSheet& sheet, Vec3f& position) const {
        for (unsigned side = 0; side < side_count; ++side) {
            const int axis = axis_of(side);
            const bool up = side % 2 != 0;
            float furthest = -1;
            bool walled = false;
            for_each_bit(sheet.cells, [&](unsigned k) {
                const Mould& mould = cell_at(corner, k).mould();
                const auto low = static_cast<float>(octant(k)[axis] - 1);
                const CellBox box = mould.box();
                furthest = std::max(furthest, up ? low + box.high[axis] : -low - box.low[axis]);
                walled = walled || mould.walled(side);
            });
            if (walled) {
                position[axis] =
                    up ? std::min(position[axis], furthest) : std::max(position[axis], -furthest);
            }
        }
    }

    std::array<const BrickDetail*, 27> bricks_;
    bool near_casting_ = false;
    std::array<float, 512> fills_; // From two cells before the brick.
};

Vec3f snapped(Vec3f offset) {
    const auto snap = [](float value) { return std::floor(value * 4096 + 0.5F) / 4096; };
    return {snap(offset.x), snap(offset.y), snap(offset.z)};
}

std::uint64_t hash_of(const SkinVertex& vertex, std::uint64_t place) {
    const auto pair = [](float low, float high) {
        return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)}
                                                       << 32U;
    };
    const auto& [position, normal, smoothness] = vertex;
    return mix_bits(
        mix_bits(pair(position.x, position.y)) + 3 * mix_bits(pair(position.z, normal.x)) +
        5 * mix_bits(pair(normal.y, normal.z)) + 7 * mix_bits(pair(0, smoothness) + place));
}

/// For each side of a cell, its corners anticlockwise from outside.
constexpr std::array<std::array<unsigned, 4>, side_count> face_corners{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

} // namespace

void BrickSkin::build(const CellGrid& grid, std::uint32_t brick, const CornerCells& cells) {
    first_cell_ = grid.bricks[brick].place * brick_side;
    quad_count_ = 0;
    key_ = 0;
    if (cells.on_surface() == CornerSet{}) {
        return;
    }
    const VertexPlacer placer(grid, brick);
    cells.for_each_on_surface([&](CellPlace corner) {
        const std::size_t index = corner_index(corner);
        const CornerSheets& sheets = placer.sheets_at(corner, cells.at(corner));
        sheets_[index] = &sheets;
        for (std::size_t sheet = 0; sheet < sheets.count; ++sheet) {
            SkinVertex& vertex = vertices_[4 * index + sheet];
            vertex = placer.place(corner, sheets.sheets[sheet], sheets.count == 1);
            vertex.position = (first_cell_ + corner).as<float>() + snapped(vertex.position);
            key_ += hash_of(vertex, cells.at(corner) + 256 * (4 * index + sheet));
        }
    });

    const std::uint64_t occupied = grid.details[brick].occupied;
    std::array<std::uint64_t, side_count> exposed{};
    std::uint64_t any = 0;
    for (unsigned side = 0; side < side_count; ++side) {
        const std::uint32_t other = grid.bricks[brick].beside[side];
        const std::uint64_t beyond = other == no_brick ? 0 : grid.details[other].occupied;
        exposed[side] = occupied & ~step_cells(occupied, side ^ 1U).within &
                        ~step_cells(beyond, side ^ 1U).beyond;
        any |= exposed[side];
    }
    for (unsigned number = 0; number < 8; ++number) {
        constexpr std::uint64_t first_octant = 0x00330033U;
        for_each_bit(any & first_octant << index_in_brick(octant(number) * 2), [&](auto cell) {
            std::uint64_t sides = 0;
            for (unsigned side = 0; side < side_count; ++side) {
                sides |= (exposed[side] >> cell & 1U) << side;
            }
            for_each_bit(sides, [&](unsigned side) { add_quad(cell, side); });
        });
    }
}

void BrickSkin::add_quad(std::uint32_t cell, unsigned side) {
    const std::size_t first = corner_index(place_in_brick(cell));
    const auto number = [&](std::size_t i) {
        constexpr std::array<std::size_t, 8> steps{0, 1, 5, 6, 25, 26, 30, 31};
        const unsigned k = face_corners[side][i];
        return static_cast<std::uint16_t>(4 * (first + steps[k]) +
                                          sheets_[first + steps[k]]->of_face[7 - k][side / 2]);
    };
    const std::array ring{number(0), number(1), number(2), number(3)};
    const auto diagonal = [&](std::size_t from) {
        const Vec3f way = vertices_[ring[from]].position - vertices_[ring[from + 2]].position;
        return dot(way, way);
    };
    const std::size_t turn = 1.2F * diagonal(1) < diagonal(0) ? 1 : 0;
    quads_[quad_count_++] = {{ring[turn], ring[turn + 1], ring[turn + 2], ring[(turn + 3) % 4]},
                             static_cast<std::uint8_t>(cell),
                             static_cast<std::uint8_t>(side)};
}

// Smoothing shrinks the quads of a cell that stands out, which would then melt last. So on a smooth
// surface a quad counts as its cell's face, seen along the normal. On a plane the sum is the same.
BrickSkin::Face BrickSkin::face_of(const Quad& quad) const {
    const auto at = [&](std::size_t i) { return vertices_[quad.vertices[i]].position; };
    Vec3f normal;
    float smoothness = 0;
    for (const std::uint16_t number : quad.vertices) {
        normal += vertices_[number].normal * 0.25F;
        smoothness += vertices_[number].smoothness;
    }
    const Vec3f outward = octant(1U << quad.side / 2).as<float>();
    const Vec3f span = mix(cross(at(2) - at(0), at(3) - at(1)) * 0.5F,
                           normal * std::abs(dot(normal, outward)), std::min(smoothness, 1.0F));
    return {(at(0) + at(1) + at(2) + at(3)) * 0.25F, span, length(span) + 1e-9F};
}

void BrickSkin::write_patches(const CellGrid& grid, Brick& brick) const {
    std::uint64_t cells = 0;
    for (const Quad& quad : quads()) {
        cells |= cell_bit(quad.cell);
    }
    brick.patch_count = static_cast<std::uint32_t>(std::popcount(cells));

    std::array<Face, side_count> faces{};
    for (std::size_t next = 0; next < quad_count_;) {
        const std::uint32_t cell = quads_[next].cell;
        std::size_t count = 0;
        std::size_t largest = 0;
        for (; next < quad_count_ && quads_[next].cell == cell; ++next, ++count) {
            faces[count] = face_of(quads_[next]);
            largest = faces[count].area > faces[largest].area ? count : largest;
        }
        const Face& main = faces[largest];
        Face front{};
        float area = 0;
        for (const Face& face : std::span(faces).first(count)) {
            area += face.area;
            if (dot(face.span, main.span) > -0.3F * face.area * main.area) {
                front = {front.center + face.center * face.area, front.span + face.span,
                         front.area + face.area};
            }
        }
        const auto rank = static_cast<std::size_t>(std::popcount(cells & (cell_bit(cell) - 1)));
        brick.patch_room[rank] = {
            grid.to_body((front.center / front.area).as<double>()).as<float>(),
            normalized(front.span), area * static_cast<float>(grid.size * grid.size), cell};
    }
}

} // namespace scoria
