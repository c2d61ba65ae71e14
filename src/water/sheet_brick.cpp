#include "geometry/form.h"
#include "water/sheet.h"
#include "water/squares.h"

namespace scoria::water {
namespace {

constexpr int border = 2, wide = side + 2 * border + 1;
constexpr float trace = 0.015F;
constexpr int no_edge = -1, no_source = -1;
constexpr std::uint32_t no_vertex = ~0U;
constexpr Few<int, 3> strides{{1, wide, wide* wide}};

// An edge is its lower corner times three, plus its axis.
constexpr int edge_between(int one, int other) {
    return 3 * (one & other) + ((one ^ other) >> 1);
}

// For each way that a cube's corners can be wet: the edge that follows each around the surface.
constexpr auto successors = [] {
    Few<Few<int, 24>, 256> table{};
    for (int wet = 0; wet < 256; ++wet) {
        table[wet].items.fill(no_edge);
        for (int face = 0; face < face_count; ++face) {
            const Few<int, 4> corners = corners_of(face);
            const auto edge = [&](int at) {
                return edge_between(corners[at], corners[(at + 1) % 4]);
            };
            const auto is_wet = [&](int at) { return (wet >> corners[at] & 1) != 0; };
            for_each_stretch({{is_wet(0), is_wet(1), is_wet(2), is_wet(3)}},
                             [&](int from, int to) { table[wet][edge(from)] = edge(to); });
        }
    }
    return table;
}();

struct Sample {
    Water::Glimpse cell;
    Vec3f velocity;
    unsigned shut = 0; // Its low faces, a bit for each axis.
    float depth = 0;   // Under the surface, in spans.
    int source =
        no_source; // If it is beyond a wall: the face toward the liquid that it stands for.
};

Place place_of(int slot) {
    return {slot % wide - border, slot / wide % wide - border, slot / (wide * wide) - border};
}

int slot_of(int x, int y, int z) {
    return x + border + wide * (y + border + wide * (z + border));
}

class Mesher {
public:
    Mesher(const Water& water, Place place, const Land& land, Sheet& sheet)
        : water_(water), corner_(place * side), land_(land), sheet_(sheet),
          samples_(wide * wide * wide, &water.memory()),
          numbers_(3 * samples_.size(), no_vertex, &water.memory()), is_buried_(&water.memory()),
          near_(&water.memory()) {}

    void run() {
        sheet_.clear();
        sheet_.origin = corner_.as<double>() * water_.cell();
        if (!gather()) {
            return;
        }
        up_ = land_.potential.up(sheet_.origin);
        obstacles_ = land_.obstacles.within(
            water_.bounds_of(brick_of(corner_)).grown(3 * water_.cell()), near_);
        for (int index = 0; index < 11 * 11 * 11; ++index) {
            find_depth(slot_of(index % 11 - 1, index / 11 % 11 - 1, index / 121 - 1));
        }
        // The cubes around its own only lend their normals.
        for (int index = 0; index < 10 * 10 * 10; ++index) {
            const Place at{index % 10 - 1, index / 10 % 10 - 1, index / 100 - 1};
            march(slot_of(static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)),
                  brick_of(at) == Place{});
        }
        for (Sheet::Vertex& vertex : sheet_.vertices) {
            vertex.normal = normalized(vertex.normal, up_.as<float>());
        }
        round_normals();
    }

private:
    Sample& sample(int slot) { return samples_[static_cast<std::size_t>(slot)]; }

    /// Returns whether there may be a surface.
    bool gather() {
        Few<const Brick*, 27> bricks{};
        for (int index = 0; index < 27; ++index) {
            bricks[index] = water_.find(brick_of(corner_) +
                                        Place{index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1});
        }
        bool is_wet = false;
        bool is_dry = false;
        for (int slot = 0; slot < wide * wide * wide; ++slot) {
            const Place at = place_of(slot);
            const Place within = brick_of(at) + Place{1, 1, 1};
            Sample& own = sample(slot);
            if (const Brick* brick =
                    bricks[static_cast<int>(within.x + 3 * within.y + 9 * within.z)]) {
                const int cell = index_of(at);
                own.cell = Water::glimpse(*brick, cell);
                for (int axis = 0; axis < 3; ++axis) {
                    own.velocity[axis] = brick->velocity[axis][cell];
                    own.shut |= brick->aperture[axis][cell] == 0 ? 1U << axis : 0U;
                }
                // A stream runs on top of the ground in its cell; a lake lies level through it.
                if (own.cell.fill > trace && own.cell.fill < 1) {
                    own.cell.fill += (1 - own.cell.fill) * (1 - own.cell.room) *
                                     std::min(3 * length(own.velocity), 1.0F);
                }
            } else {
                own.cell = water_.glimpse(corner_ + at, land_);
                own.shut = unknown;
            }
            own.cell.fill = std::min(own.cell.fill, 1.0F);
            is_wet = is_wet || own.cell.fill > trace;
            is_dry = is_dry || own.cell.fill < 0.99F;
        }
        return is_wet && is_dry;
    }

    bool is_shut(int slot, int face) {
        const int other = slot + (face % 2 == 0 ? -1 : 1) * strides[face / 2];
        const Sample& owner = sample(face % 2 == 0 ? slot : other);
        if (owner.shut == unknown) {
            return owner.cell.room == 0 || obstacles_.blocks(center(slot), center(other)) ||
                   obstacles_.blocks(center(other), center(slot));
        }
        return (owner.shut >> face / 2 & 1U) != 0;
    }

    // A cell that the surface cuts tells its neighbours how deep they lie.
    void find_depth(int slot) {
        Sample& own = sample(slot);
        const float fill = own.cell.fill;
        // A resting sea's level is known exactly, so its own mesh meets this one.
        if (own.shut == unknown && own.cell.room > 0 &&
            (fill > 0 || water_.sea_at(center(slot), land_.potential) != nullptr)) {
            own.depth =
                std::clamp((own.cell.head - own.cell.potential) / own.cell.span, -2.0F, 2.0F);
            return;
        }
        own.depth = fill - 0.5F;
        const bool is_cut = fill > trace && fill < 1 - trace;
        for (int face = 0; face < face_count && !is_cut; ++face) {
            const Sample& other = sample(slot + (face % 2 == 0 ? -1 : 1) * strides[face / 2]);
            if (other.cell.fill <= trace || (fill > trace && other.cell.fill >= 1 - trace)) {
                continue;
            }
            const float depth =
                other.cell.fill - 0.5F +
                std::clamp((other.cell.potential - own.cell.potential) / own.cell.span, -1.0F,
                           1.0F);
            if (fill > trace) {
                own.depth = std::max(own.depth, depth);
            } else if (own.cell.room == 0 || is_shut(slot, face)) {
                own.source = depth > own.depth ? face : own.source;
                own.depth = std::max(own.depth, depth);
            } else if (own.source == no_source && other.cell.fill < 1 - trace) {
                own.depth = std::min(own.depth, depth);
            }
        }
    }

    Vec3 center(int slot) const { return water_.center_of(corner_ + place_of(slot)); }

    // A shore may rise out of the liquid within one cell, and must not take the bed up with it.
    Vec3 sunk_to_level(Vec3 point, int slot) {
        const double height = dot(point - center(slot), up_) - sample(slot).depth * water_.cell();
        const Vec3 sunk = point - up_ * std::max(height, 0.0);
        return obstacles_.contains(sunk) ? sunk : point;
    }

    std::uint32_t vertex_on(int slot, int axis) {
        std::uint32_t& number =
            numbers_[3 * static_cast<std::size_t>(slot) + static_cast<std::size_t>(axis)];
        if (number != no_vertex) {
            return number;
        }
        const int other = slot + strides[axis];
        const int wet = sample(slot).depth > 0 ? slot : other;
        Vec3 point = center(slot) +
                     (center(other) - center(slot)) *
                         double{sample(slot).depth / (sample(slot).depth - sample(other).depth)};
        const Sample* liquid = &sample(wet);
        bool is_buried = false;
        if (const int face = liquid->source; face != no_source) {
            const int source = wet + (face % 2 == 0 ? -1 : 1) * strides[face / 2];
            liquid = &sample(source);
            Vec3 from = center(source);
            from += std::abs(up_[face / 2]) < 0.7 ? up_ * dot(point - from, up_) : Vec3{};
            // A wet cell's centre may lie in the wall, whose near side is then behind it.
            const bool is_in_wall = obstacles_.contains(from);
            if (is_in_wall) {
                point = from;
                from += center(source) - center(wet);
            }
            const double share =
                is_in_wall && obstacles_.contains(from) ? 1 : obstacles_.clear_share(from, point);
            const double beyond = 0.02 * water_.cell() / (length(point - from) + 1e-9);
            is_buried = is_in_wall || share < 1 || !land_.tank.contains(point);
            point = from + (point - from) * std::min(share + beyond, 1.0);
            if (is_in_wall && dot(center(source) - center(wet), up_) > 0.7 * water_.cell()) {
                point = sunk_to_level(point, wet);
            }
        }
        point = max(min(point, land_.tank.max), land_.tank.min);
        sheet_.vertices.push_back(
            {(point - sheet_.origin).as<float>(), {}, liquid->velocity, liquid->cell.enthalpy});
        is_buried_.push_back(is_buried ? 1 : 0);
        return number = static_cast<std::uint32_t>(sheet_.vertices.size() - 1);
    }

    void add_triangle(std::array<std::uint32_t, 3> corners, bool is_own) {
        const auto position = [&](std::size_t corner) {
            return sheet_.vertices[corners[corner]].position;
        };
        const Vec3f normal = cross(position(1) - position(0), position(2) - position(0));
        // What lies against a wall must not bend the free surface's normals.
        const bool is_free = dot(normal, up_.as<float>()) > 0.5F * length(normal);
        for (const std::uint32_t corner : corners) {
            sheet_.vertices[corner].normal +=
                normal * (is_free || is_buried_[corner] == 0 ? 1 : 1e-3F);
        }
        if (is_own) {
            sheet_.indices.insert(sheet_.indices.end(), corners.begin(), corners.end());
        }
    }

    void march(int slot, bool is_own) {
        const auto slot_at = [&](int corner) {
            return slot + (corner & 1) + (corner >> 1 & 1) * strides[1] +
                   (corner >> 2) * strides[2];
        };
        int wet = 0;
        for (int corner = 0; corner < 8; ++corner) {
            wet |= sample(slot_at(corner)).depth > 0 ? 1 << corner : 0;
        }
        Few<int, 24> next = successors[wet];
        const auto vertex = [&](int edge) { return vertex_on(slot_at(edge / 3), edge % 3); };
        for (int first = 0; first < 24 && wet != 0 && wet != 255; ++first) {
            for (int edge = std::exchange(next[first], no_edge); edge != no_edge;) {
                const int after = std::exchange(next[edge], no_edge);
                if (after != first && after != no_edge) {
                    add_triangle({vertex(first), vertex(edge), vertex(after)}, is_own);
                }
                edge = after;
            }
        }
    }

    // Toward the air, by Sobel's weights. It is zero beside a solid.
    Vec3f slope_of_fill(int slot) {
        Vec3f slope;
        for (int index = 0; index < 27; ++index) {
            const int x = index % 3 - 1;
            const int y = index / 3 % 3 - 1;
            const int z = index / 9 - 1;
            const Water::Glimpse& cell = sample(slot + x + y * strides[1] + z * strides[2]).cell;
            if (cell.room < 1) {
                return {};
            }
            slope -= Place{x, y, z}.as<float>() *
                     (cell.fill * static_cast<float>(8 >> (x * x + y * y + z * z)));
        }
        return slope;
    }

    // Triangles are true to a level surface, but lumpy on one that is steep or weightless.
    void round_normals() {
        const bool has_weight = land_.potential.gravity(sheet_.origin) != Vec3{};
        for (int index = 0; index < 3 * 9 * 9 * 9; ++index) {
            const int axis = index % 3;
            const int slot = slot_of(index / 3 % 9, index / 27 % 9, index / 243);
            const std::uint32_t number =
                numbers_[3 * static_cast<std::size_t>(slot) + static_cast<std::size_t>(axis)];
            if (number == no_vertex) {
                continue;
            }
            Vec3f& normal = sheet_.vertices[number].normal;
            const float steepness =
                has_weight ? std::min(10 * (1 - dot(normal, up_.as<float>())), 1.0F) : 1;
            if (steepness < 0.05F) {
                continue;
            }
            const int other = slot + strides[axis];
            const float share = sample(slot).depth / (sample(slot).depth - sample(other).depth);
            const Vec3f round = normalized(
                slope_of_fill(slot) * (1 - share) + slope_of_fill(other) * share, normal);
            if (dot(round, normal) > 0.7F) {
                normal = normalized(normal + (round - normal) * steepness, normal);
            }
        }
    }

    static constexpr unsigned unknown = 8;

    const Water& water_;
    Place corner_;
    const Land& land_;
    Sheet& sheet_;
    Vector<Sample> samples_;
    Vector<std::uint32_t> numbers_; // Of the vertices on each cell's three edges.
    Vector<std::uint8_t> is_buried_;
    Vector<Region> near_;
    Obstacles obstacles_;
    Vec3 up_;
};

} // namespace

void mesh_brick(const Water& water, Place place, const Land& land, Sheet& sheet) {
    Mesher(water, place, land, sheet).run();
}

} // namespace scoria::water
