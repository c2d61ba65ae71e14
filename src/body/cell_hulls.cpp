#include "body/cell_hulls.h"

#include "body/lanes.h"
#include "core/check.h"
#include "core/hash.h"
#include "core/random.h"

namespace scoria {
namespace {

// In cells.
constexpr float noticeable = 0.33F;
constexpr float hollow_enough_to_split = 1.2F;
constexpr float shallow_enough_to_join = 0.8F;
constexpr float thinnest = 0.04F;

// Of unit length, near enough; each also stands for its opposite. The first twelve lean a little
// off the axes, to find the corners of a flat base. The last lean so as to find an edge's end.
constexpr float tilt = 0.03F, two = 0.707F, three = 0.577F;
constexpr std::array<Vec3f, 24> directions{
    {{tilt, 1, tilt},       {tilt, 1, -tilt},       {-tilt, 1, tilt},       {-tilt, 1, -tilt},
     {1, tilt, tilt},       {1, tilt, -tilt},       {1, -tilt, tilt},       {1, -tilt, -tilt},
     {tilt, tilt, 1},       {tilt, -tilt, 1},       {-tilt, tilt, 1},       {-tilt, -tilt, 1},
     {three, three, three}, {three, three, -three}, {-three, three, three}, {-three, three, -three},
     {two, two, tilt},      {two, -two, tilt},      {tilt, two, two},       {tilt, two, -two},
     {two, tilt, two},      {two, tilt, -two},      {0, 1, 0.001F},         {0.001F, 1, 0}}};
constexpr std::size_t direction_groups = directions.size() / lane_count;

using Groups = std::array<Vec3Lanes, direction_groups>;

const Groups& direction_lanes() {
    static const Groups groups = [] {
        Groups lanes{};
        for (std::size_t index = 0; index < directions.size(); ++index) {
            set_lane(lanes[index / lane_count], index % lane_count, directions[index]);
        }
        return lanes;
    }();
    return groups;
}

/// How far some points extend along each direction and against it, and which of them do.
struct Extents {
    explicit Extents(std::span<const Vec3f> points) {
        for (std::size_t group = 0; group < direction_groups; ++group) {
            const Vec3Lanes along = direction_lanes()[group];
            Lanes least = in_all_lanes(1e9F);
            Lanes most = -least;
            IntLanes at_least{};
            IntLanes at_most{};
            IntLanes number{};
            for (const Vec3f point : points) {
                const Lanes height = dot(along, in_all_lanes(point));
                at_least = height < least ? number : at_least;
                at_most = height > most ? number : at_most;
                least = lesser(height, least);
                most = greater(height, most);
                number += 1;
            }
            low[group] = least;
            high[group] = most;
            lowest[group] = at_least;
            highest[group] = at_most;
        }
    }

    float furthest_from(const Extents& other) const {
        Lanes least{};
        for (std::size_t group = 0; group < direction_groups; ++group) {
            for (const Lanes gap :
                 {low[group] - other.low[group], high[group] - other.high[group]}) {
                least = lesser(least, lesser(gap, -gap));
            }
        }
        return -least_lane(least);
    }

    float depth_of(Vec3f point) const {
        Lanes least = in_all_lanes(1e9F);
        for (std::size_t group = 0; group < direction_groups; ++group) {
            const Lanes height = dot(direction_lanes()[group], in_all_lanes(point));
            least = lesser(least, lesser(height - low[group], high[group] - height));
        }
        return least_lane(least);
    }

    std::array<Lanes, direction_groups> low, high;
    std::array<IntLanes, direction_groups> lowest, highest;
};

/// The furthest of the points from one of them, leaving out the directions that are `known`.
Vec3f longest_offset(std::span<const Vec3f> points, const std::array<Vec3f, 2>& known) {
    Vec3f longest;
    for (const Vec3f point : points) {
        Vec3f offset = point - points[0];
        offset -= known[0] * dot(offset, known[0]) + known[1] * dot(offset, known[1]);
        longest = dot(offset, offset) > dot(longest, longest) ? offset : longest;
    }
    return longest;
}

bool is_flat(std::span<const Vec3f> points) {
    const Vec3f first = normalized(longest_offset(points, {}));
    const Vec3f second = normalized(longest_offset(points, {first, {}}));
    return points.size() < 4 || length(longest_offset(points, {first, second})) < thinnest;
}

void make_box(CellHulls::Hull& hull, const CellBox& box) {
    const Bounds bounds{box.low.as<double>(), box.high.as<double>()};
    for (hull.count = 0; hull.count < 8; ++hull.count) {
        hull.points[hull.count] = bounds.corner(static_cast<int>(hull.count)).as<float>();
    }
    hull.finish();
}

} // namespace

/// The corners of the matter in a cube of a brick's cells, from the brick's first corner.
class CellHulls::Outline {
public:
    Outline(const CornerCells& cells, const BrickSkin& skin, CellPlace first, int side) {
        const Vec3f origin = skin.first_cell().as<float>();
        const auto within = [side](int at, unsigned before) {
            return (at > 0 ? before : 0U) | (at < side ? ~before : 0U);
        };
        for_each_place({}, {0, side, side}, [&](CellPlace row) {
            const unsigned in_row = within(row.y, 0x33) & within(row.z, 0x0F);
            std::size_t inner = 0;
            for (; row.x <= side; ++row.x) {
                const CellPlace corner = first + row;
                const unsigned around = cells.at(corner);
                const unsigned own = around & in_row & within(row.x, 0x55);
                if (around == 255) {
                    // Only the ends of a run can matter.
                    count_ -= ++inner > 2 ? 1 : 0;
                    add(corner.as<float>(), {});
                } else if (own != 0) {
                    inner = 0;
                    const CornerSheets& sheets = skin.sheets(corner_index(corner));
                    for (std::size_t sheet = 0; sheet < sheets.count; ++sheet) {
                        const SkinVertex& vertex = skin.vertex(4 * corner_index(corner) + sheet);
                        if ((sheets.sheets[sheet].cells & own) != 0) {
                            add(vertex.position - origin, vertex.normal);
                        }
                    }
                } else {
                    inner = 0;
                }
            }
        });
        extents_.emplace(points());
    }

    std::span<const Vec3f> points() const { return {points_.data(), count_}; }
    const Extents& extents() const { return *extents_; }

    /// Whether the surface lies that deep in the hull anywhere.
    bool is_hollow(float depth) const {
        for (std::size_t index = 0; index < count_; ++index) {
            if (normals_[index] == Vec3f{} || extents_->depth_of(points_[index]) <= depth) {
                continue;
            }
            // A flat wall seems deep if it faces between the directions.
            Vec3f facing;
            for (const Vec3f normal : std::span(normals_).first(count_)) {
                facing += dot(normal, normals_[index]) > 0 ? normal : Vec3f{};
            }
            facing = normalized(facing);
            if (std::ranges::any_of(points(), [&](Vec3f other) {
                    return dot(other - points_[index], facing) > depth;
                })) {
                return true;
            }
        }
        return false;
    }

    /// Its outermost points, but for those within `apart` of another.
    void choose(Hull& hull, float apart) const {
        hull.count = 0;
        for (std::size_t index = 0; index < 2 * directions.size(); ++index) {
            const auto& numbers = index % 2 == 0 ? extents_->lowest : extents_->highest;
            const Vec3f point = points_[static_cast<std::size_t>(
                numbers[index / 2 / lane_count][index / 2 % lane_count])];
            const auto close = [&](Vec3f other) {
                return dot(other - point, other - point) < apart * apart;
            };
            if (hull.count < most_points - 4 && std::ranges::none_of(hull.used(), close)) {
                hull.points[hull.count++] = point;
            }
        }
    }

private:
    void add(Vec3f point, Vec3f normal) {
        points_[count_] = point;
        normals_[count_++] = normal;
    }

    // Each sheet at a corner has a cell of its own, or shares all of them with one other.
    std::array<Vec3f, 4 * brick_corners> points_, normals_;
    std::size_t count_ = 0;
    std::optional<Extents> extents_;
};

void CellHulls::Hull::finish() {
    Hash hash;
    hash.add(points.data(), count * sizeof(Vec3f));
    key = hash.value();
    box = {points[0], points[0]};
    for (const Vec3f point : used()) {
        box = {min(box.low, point), max(box.high, point)};
    }
    is_box = count == 8 && std::ranges::all_of(used(), [this](Vec3f point) {
                 return (point.x == box.low.x || point.x == box.high.x) &&
                        (point.y == box.low.y || point.y == box.high.y) &&
                        (point.z == box.low.z || point.z == box.high.z);
             });
}

CellHulls::CellHulls(CellGrid& grid)
    : grid_(grid), hulls_(grid.memory()), rows_(&grid.memory()), list_(&grid.memory()) {}

void CellHulls::reserve(std::size_t bricks) {
    hulls_.reserve(3 * bricks);
    list_.reserve(3 * bricks);
}

void CellHulls::clear() {
    hulls_.clear();
    list_.clear();
}

void CellHulls::release(std::uint32_t& slot) {
    if (slot != no_slot) {
        hulls_.give_back(std::exchange(slot, no_slot));
    }
}

void CellHulls::renew(std::uint32_t& slot, const Outline& outline, Vec3 corner) {
    if (outline.points().empty()) {
        release(slot);
        return;
    }
    Hull made;
    outline.choose(made, 0.2F);
    if (slot != no_slot) {
        Hull kept = hulls_[slot];
        for (Vec3f& point : std::span(kept.points).first(kept.count)) {
            point = (grid_.to_lattice(point.as<double>()) - corner).as<float>();
        }
        if (Extents(kept.used()).furthest_from(Extents(made.used())) < noticeable) {
            return;
        }
    } else {
        slot = hulls_.take();
    }
    if (is_flat(made.used())) {
        outline.choose(made, thinnest / 4);
    }
    if (is_flat(made.used())) { // A hull needs a volume.
        Vec3f middle;
        for (const Vec3f point : made.used()) {
            middle += point / static_cast<float>(made.count);
        }
        for (const unsigned number : {0U, 3U, 5U, 6U}) {
            made.points[made.count++] =
                middle + (octant(number).as<float>() - all_axes(0.5F)) * (2 * thinnest);
        }
    }
    for (Vec3f& point : std::span(made.points).first(made.count)) {
        point = grid_.to_body(corner + point.as<double>()).as<float>();
    }
    made.finish();
    hulls_[slot] = made;
}

void CellHulls::update(std::uint32_t brick, const CornerCells& cells, const BrickSkin& skin) {
    BrickDetail& detail = grid_.details[brick];
    const Vec3 corner = skin.first_cell().as<double>();
    std::optional<Outline> whole;
    if (!skin.quads().empty()) {
        whole.emplace(cells, skin, CellPlace{}, brick_side);
    }
    const bool by_octant =
        whole &&
        whole->is_hollow(detail.hulls_by_octant ? shallow_enough_to_join : hollow_enough_to_split);
    if (std::exchange(detail.hulls_by_octant, by_octant) != by_octant || !whole) {
        for (std::uint32_t& slot : detail.hulls) {
            release(slot);
        }
    }
    if (by_octant) {
        for (unsigned number = 0; number < 8; ++number) {
            renew(detail.hulls[number], Outline(cells, skin, octant(number) * 2, 2), corner);
        }
    } else if (whole) {
        renew(detail.hulls[0], *whole, corner);
    } else if (detail.occupied != 0) {
        detail.hulls[0] = hulls_.take();
        make_box(hulls_[detail.hulls[0]], {grid_.to_body(corner).as<float>(),
                                           grid_.to_body(corner + all_axes(4.0)).as<float>()});
    }
}

const CellHulls::Hull* CellHulls::box_of(std::uint32_t brick) const {
    if (brick == no_brick || grid_.details[brick].hulls_by_octant) {
        return nullptr;
    }
    const std::uint32_t slot = grid_.details[brick].hulls[0];
    return slot != no_slot && hulls_[slot].is_box ? &hulls_[slot] : nullptr;
}

void CellHulls::gather() {
    const auto goes_on = [this](std::uint32_t brick, std::uint32_t next) {
        const Hull* a = box_of(brick);
        const Hull* b = box_of(next);
        return a != nullptr && b != nullptr &&
               b->box.low == Vec3f{a->box.high.x, a->box.low.y, a->box.low.z} &&
               a->box.high == Vec3f{b->box.low.x, b->box.high.y, b->box.high.z};
    };
    list_.clear();
    rows_.clear();
    rows_.reserve(grid_.bricks.capacity() / 2); // The list points into it.
    for (const auto& [order, brick] : grid_.in_order()) {
        if (goes_on(grid_.bricks[brick].beside[0], brick)) {
            continue;
        }
        std::uint32_t last = brick;
        while (goes_on(last, grid_.bricks[last].beside[1])) {
            last = grid_.bricks[last].beside[1];
        }
        if (last != brick) {
            make_box(rows_.emplace_back(), {box_of(brick)->box.low, box_of(last)->box.high});
            list_.push_back({rows_.back().key, rows_.back().used()});
            continue;
        }
        for (const std::uint32_t slot : grid_.details[brick].hulls) {
            if (slot != no_slot) {
                list_.push_back({hulls_[slot].key, hulls_[slot].used()});
            }
        }
    }
    key_ = 0;
    for (const CellHull& hull : list_) {
        key_ += mix_bits(hull.key);
    }
}

void CellHulls::visit(Archive& archive, std::uint32_t brick) {
    BrickDetail& detail = grid_.details[brick];
    archive.values(detail.hulls_by_octant, detail.drift);
    if (archive.loading()) {
        check_range("the drift of a hull of cells", detail.drift, 0, 1, "cells");
    }
    const Vec3 corner = (grid_.bricks[brick].place * brick_side).as<double>();
    const Bounds allowed{grid_.to_body(corner - all_axes(4.0)),
                         grid_.to_body(corner + all_axes(8.0))};
    for (std::uint32_t& slot : std::span(detail.hulls).first(detail.hulls_by_octant ? 8 : 1)) {
        std::uint32_t count = slot == no_slot ? 0 : hulls_[slot].count;
        archive.value(count);
        if (count == 0) {
            continue;
        }
        if (archive.loading()) {
            check_range("the number of points in a hull of cells", count, 1, most_points);
            slot = hulls_.take();
            hulls_[slot].count = count;
        }
        archive.bytes(hulls_[slot].points.data(), count * sizeof(Vec3f));
        if (archive.loading()) {
            for (const Vec3f point : hulls_[slot].used()) {
                const double rounding = 1e-6 * length(allowed.center());
                if (!(length(point.as<double>() - allowed.center()) <
                      length(allowed.size()) + rounding)) {
                    refuse("a hull lies far from its cells");
                }
            }
            hulls_[slot].finish();
        }
    }
}

} // namespace scoria
