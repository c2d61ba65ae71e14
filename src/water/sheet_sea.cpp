// A sea's surface is cut by the boxes of an octree. Each box fans out to where that crosses its
// faces, taken as finely as the box beyond takes them, so neighbours share every vertex.

#include "geometry/form.h"
#include "water/sheet.h"
#include "water/squares.h"

namespace scoria::water {
namespace {

constexpr double nearest_whole = 1.5; // Box widths from the eye, within which one is split.
constexpr double widest_turn = 0.12;  // Of gravity's direction, across a box.
constexpr double boxes_along_a_shore = 64;

struct Box {
    Place place;
    int level = 0; // It is two to this power bricks wide.

    Box child(int corner) const {
        return {place * 2 + Place{corner & 1, corner >> 1 & 1, corner >> 2}, level - 1};
    }
};

class SeaMesher {
public:
    SeaMesher(const Water& water, const Sea& sea, std::span<const Place> meshed, Vec3 eye,
              const Land& land, Sheet& sheet)
        : water_(water), sea_(sea), eye_(eye), land_(land), sheet_(sheet),
          level_(water.level_of(sea, land.potential) + water.datum()),
          extent_(sea.site.region().bounds().clipped(land.tank)), taken_(&water.memory()) {
        const double reach = largest(extent_.size()) / (side * water.cell());
        while (static_cast<double>(std::int64_t{1} << top_) < reach) {
            ++top_;
        }
        for (int level = 0; level <= top_; ++level) {
            Vector<Place>& places = taken_.emplace_back();
            for (const Place place :
                 level == 0 ? meshed : taken_[static_cast<std::size_t>(level) - 1]) {
                places.push_back(level == 0 ? place
                                            : Place{place.x >> 1, place.y >> 1, place.z >> 1});
            }
            std::ranges::sort(places, PlaceOrder());
            places.erase(std::ranges::unique(places).begin(), places.end());
        }
    }

    void run() {
        sheet_.clear();
        sheet_.origin = eye_;
        const Place first = brick_of(water_.place_of(extent_.min) - Place{1, 1, 1});
        for (int index = 0; index < 27 && !extent_.empty(); ++index) {
            visit({Place{first.x >> top_, first.y >> top_, first.z >> top_} +
                       Place{index % 3, index / 3 % 3, index / 9},
                   top_});
        }
    }

private:
    Vec3 corner_of(const Box& box, int corner) const {
        return water_.center_of((box.place + Place{corner & 1, corner >> 1 & 1, corner >> 2}) *
                                (std::int64_t{side} << box.level));
    }
    Bounds bounds_of(const Box& box) const { return {corner_of(box, 0), corner_of(box, 7)}; }
    double height(Vec3 point) const { return land_.potential.at(point) - level_; }
    bool is_taken(const Box& box) const {
        return std::ranges::binary_search(taken_[static_cast<std::size_t>(box.level)], box.place,
                                          PlaceOrder());
    }

    bool may_cross(const Bounds& bounds) const {
        double steepest = length(land_.potential.gravity(bounds.center()));
        for (int corner = 0; corner < 8; ++corner) {
            steepest = std::max(steepest, length(land_.potential.gravity(bounds.corner(corner))));
        }
        steepest = std::max(steepest, length(land_.potential.gravity(sea_.top)));
        return bounds.overlaps(extent_.grown(water_.cell())) &&
               std::abs(height(bounds.center())) <= steepest * length(bounds.size()) / 2;
    }

    bool splits(const Box& box) const {
        const Bounds bounds = bounds_of(box);
        const double width = bounds.size().x;
        if (box.level == 0 || !may_cross(bounds)) {
            return false;
        }
        const bool is_curved =
            std::ranges::any_of(land_.potential.points, [&](const Potential::Point& point) {
                return width >
                       widest_turn * std::max(length(sea_.top - point.position),
                                              std::sqrt(squared_distance(bounds, point.position)));
            });
        return is_curved || is_taken(box) ||
               squared_distance(bounds, eye_) < nearest_whole * nearest_whole * width * width ||
               (width * boxes_along_a_shore > largest(extent_.size()) &&
                sea_.site.shape.shape->source().kind > ShapeKind::sphere);
    }

    std::uint32_t add_vertex(Vec3 point) {
        const Vec3 up = land_.potential.up(point);
        const Vec3 inside = max(min(point, extent_.max), extent_.min);
        point = inside - up * dot(inside - point, up);
        sheet_.vertices.push_back({(point - eye_).as<float>(), up.as<float>(), {}, sea_.enthalpy});
        return static_cast<std::uint32_t>(sheet_.vertices.size() - 1);
    }

    // By Newton's method, which finds the same point from an edge of any length.
    Vec3 crossing(Vec3 from, Vec3 to) const {
        const Vec3 low = min(from, to);
        const Vec3 way = max(from, to) - low;
        double share = height(low) / (height(low) - height(low + way));
        for (int round = 0; round < 3 && !land_.potential.points.empty(); ++round) {
            const double slope = -dot(land_.potential.gravity(low + way * share), way);
            share = slope != 0 ? std::clamp(share - height(low + way * share) / slope, 0.0, 1.0)
                               : share;
        }
        return low + way * share;
    }

    // `own` lies in the box that is being drawn, against that face.
    void trace_face(const Box& own, int face) {
        if (splits({own.place + toward(face), own.level})) {
            for (const int corner : corners_of(face)) {
                trace_face(own.child(corner), face);
            }
            return;
        }
        if (!is_taken({own.place + toward(face), own.level}) || own.level > 0) {
            trace_square(own.place * (std::int64_t{side} << own.level),
                         std::int64_t{side} << own.level, face);
            return;
        }
        // A brick's mesh has a vertex in every cell.
        for (int index = 0; index < side * side; ++index) {
            Place cell;
            cell[face / 2] = face % 2 * (side - 1);
            cell[(face / 2 + 1) % 3] = index % side;
            cell[(face / 2 + 2) % 3] = index / side;
            trace_square(own.place * side + cell, 1, face);
        }
    }

    // A face of the cube that is this many cells wide, from that cell's centre on.
    void trace_square(Place cell, std::int64_t width, int face) {
        const Few<int, 4> corners = corners_of(face);
        Few<Vec3, 4> points;
        Few<bool, 4> is_wet{};
        for (int index = 0; index < 4; ++index) {
            const int corner = corners[index];
            points[index] =
                water_.center_of(cell + Place{corner & 1, corner >> 1 & 1, corner >> 2} * width);
            is_wet[index] = height(points[index]) < 0;
        }
        for_each_stretch(is_wet, [&](int from, int to) {
            for (const int edge : {from, to}) {
                ends_.push_back(crossing(points[edge], points[(edge + 1) % 4]));
            }
        });
    }

    void visit(const Box& box) {
        if (splits(box)) {
            for (int corner = 0; corner < 8; ++corner) {
                visit(box.child(corner));
            }
            return;
        }
        if (!may_cross(bounds_of(box)) || is_taken(box)) {
            return;
        }
        ends_.clear();
        for (int face = 0; face < face_count; ++face) {
            trace_face(box, face);
        }
        Vec3 middle;
        for (const Vec3 end : ends_) {
            middle += end / static_cast<double>(ends_.size());
        }
        const Vec3 gravity = land_.potential.gravity(middle);
        middle += gravity * (height(middle) / (dot(gravity, gravity) + 1e-30));
        if (ends_.empty() || !sea_.spans(max(min(middle, extent_.max), extent_.min),
                                         land_.potential, water_.cell())) {
            return;
        }
        const std::uint32_t hub = add_vertex(middle);
        for (std::size_t end = 0; end < ends_.size(); end += 2) {
            const std::uint32_t from = add_vertex(ends_[end]);
            sheet_.indices.insert(sheet_.indices.end(), {hub, from, add_vertex(ends_[end + 1])});
        }
    }

    const Water& water_;
    const Sea& sea_;
    Vec3 eye_;
    const Land& land_;
    Sheet& sheet_;
    double level_;
    Bounds extent_;
    int top_ = 0;
    Vector<Vector<Place>> taken_; // By level: the boxes that hold a meshed brick.
    Vector<Vec3> ends_{&water_.memory()};
};

} // namespace

void mesh_sea(const Water& water, const Sea& sea, std::span<const Place> meshed, Vec3 eye,
              const Land& land, Sheet& sheet) {
    SeaMesher(water, sea, meshed, eye, land, sheet).run();
}

} // namespace scoria::water
