#pragma once

// A floating body as small boxes in its own frame: its matter, the rooms that it encloses, and the
// gaps that lead into them. All of that is found from its shape.

#include "water/field.h"
#include "water/land.h"

namespace scoria::water {

/// How deep a point of a hull lies, as a potential: positive under the surface.
struct Depth {
    double at_origin = 0;
    Vec3 gradient;

    double at(Vec3 point) const { return at_origin + dot(gradient, point); }
};

/// Boxes of one size, each with some volume.
class Lumps {
public:
    struct Sunk {
        double volume = 0;
        Vec3 moment{};
        double area = 0; // Of the waterline.
        Vec3 area_moment{};
        Spread area_spread{}; // About the origin.

        Sunk operator*(double factor) const {
            return {volume * factor, moment * factor, area * factor, area_moment * factor,
                    area_spread * factor};
        }
        Sunk& operator+=(const Sunk& other) {
            return *this = {volume + other.volume,
                            moment + other.moment,
                            area + other.area,
                            area_moment + other.area_moment,
                            {area_spread.squares + other.area_spread.squares,
                             area_spread.products + other.area_spread.products}};
        }
    };

    explicit Lumps(Memory& memory) : rows_(&memory) {}

    void add(Vec3 center, double volume);
    double volume() const { return volume_; }
    const Bounds& bounds() const { return bounds_; }

    /// @param ramp  The depth over which a box goes under.
    Sunk below(const Depth& depth, double ramp) const;

    /// The least and the most that their centres lie along a direction.
    std::pair<double, double> range(Vec3 direction) const;

    /// Calls `visit(center, volume)`.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t index = 0; index < count_; ++index) {
            const Row& row = rows_[index / lane_count];
            visit(lane_of(row.center, index % lane_count).as<double>(),
                  double{row.volume[index % lane_count]});
        }
    }

private:
    struct Row {
        Vec3Lanes center;
        Lanes volume{};
    };

    Vector<Row> rows_;
    std::size_t count_ = 0;
    double volume_ = 0;
    Bounds bounds_;
};

inline constexpr int outside = -1;

/// Part of a way between two rooms, or between one and the outside.
struct Gap {
    int room, beyond; // The first is the greater.
    Vec3 center, outward;
    double area;
};

class Hull {
public:
    /// @param may_hold  Whether to look for rooms, which takes up to a few tenths of a second.
    Hull(const Shape& shape, double cell_size, bool may_hold, Jobs& jobs, Memory& memory);

    /// How much a depth changes across one of its boxes.
    double ramp(Vec3 gradient) const;

    /// The room at a point, or `outside`. `shape` is the one that it was made from.
    int room_at(const Shape& shape, Vec3 point) const;

    /// Whether a point that is in no room may be in its matter.
    bool is_near_matter(Vec3 point) const;

    Bounds bounds;
    Lumps matter;
    Vector<Lumps> rooms;
    Vector<Gap> gaps; // In order of their rooms.

    double cell;
    Lumps lobes; // Its matter and its rooms together, in parts that suit the water's cells.
    double lobe_size = 1;

    Vec3 step() const { return step_; }

private:
    friend class RoomFinder;

    void find_lobes();

    Place counts_;
    Vec3 origin_, step_;
    Vector<Opening> boxes_; // Only if it has rooms, as is the next.
    Vector<int> labels_;
};

/// Finds the rooms and gaps of a hull that has its boxes.
void find_rooms(Hull& hull, const Obstacles& shape, Jobs& jobs);

} // namespace scoria::water
