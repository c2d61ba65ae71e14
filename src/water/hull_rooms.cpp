// A room is open space that the hull mostly surrounds, and that would fill by itself from below.

#include "core/groups.h"
#include "geometry/form.h"
#include "water/hull.h"

namespace scoria::water {
namespace {

constexpr int enclosed_from = 16;    // Of 26 directions.
constexpr int ringed_from = 7;       // Of the 8 in a plane.
constexpr double least_room = 0.015; // Of all that is enclosed.
constexpr double most_open = 0.48;   // Of a room's boundary.
constexpr int deepest_dimple = 2;    // Boxes.
constexpr int unclaimed = -2;

} // namespace

class RoomFinder {
public:
    RoomFinder(Hull& hull, const Obstacles& shape, Jobs& jobs)
        : hull_(hull), memory_(*hull.gaps.get_allocator().resource()), labels_(hull.labels_),
          count_(hull.boxes_.size()), apertures_(3 * count_, 0, &memory_) {
        jobs.for_each_range(count_, 256, [&](std::size_t first, std::size_t end) {
            for (std::size_t box = first; box < end; ++box) {
                survey_faces(shape, box);
            }
        });
    }

    void run() {
        find_enclosed();
        const int count = keep_vessels(merge_small(find_basins()));
        for (int room = 0; room < count; ++room) {
            hull_.rooms.emplace_back(memory_);
        }
        const double volume = hull_.step_.x * hull_.step_.y * hull_.step_.z;
        for (std::size_t box = 0; box < count_; ++box) {
            if (labels_[box] != outside) {
                hull_.rooms[static_cast<std::size_t>(labels_[box])].add(
                    open_center(box), hull_.boxes_[box].share * volume);
            }
        }
        find_gaps();
    }

private:
    Place place_of(std::size_t box) const {
        const auto number = static_cast<std::int64_t>(box);
        const Place counts = hull_.counts_;
        return {number % counts.x, number / counts.x % counts.y, number / (counts.x * counts.y)};
    }
    bool has(Place place) const {
        return max(min(place, hull_.counts_ - Place{1, 1, 1}), Place{}) == place;
    }
    std::size_t box_at(Place place) const {
        return static_cast<std::size_t>(place.x +
                                        hull_.counts_.x * (place.y + hull_.counts_.y * place.z));
    }
    float aperture(Place place, int face) const {
        const Place owner = face % 2 == 0 ? place : place + toward(face);
        return apertures_[3 * box_at(owner) + static_cast<std::size_t>(face / 2)];
    }

    // It lies toward the faces that are more open.
    Vec3 open_center(std::size_t box) const {
        const Place place = place_of(box);
        Vec3 lean;
        for (int axis = 0; axis < 3 && has(place + Place{1, 1, 1}); ++axis) {
            lean[axis] = aperture(place, 2 * axis + 1) - aperture(place, 2 * axis);
        }
        const Opening& opening = hull_.boxes_[box];
        return opening.box.center() + times(lean, hull_.step_) * ((1 - opening.share) / 2);
    }

    void survey_faces(const Obstacles& shape, std::size_t box) {
        for (int axis = 0; axis < 3; ++axis) {
            if (const Place below = place_of(box) + toward(2 * axis); has(below)) {
                const Opening& low = hull_.boxes_[box_at(below)];
                const Opening& high = hull_.boxes_[box];
                const float share = survey_face(shape, low, high, axis);
                apertures_[3 * box + static_cast<std::size_t>(axis)] =
                    share > 0 && share < 0.3F ? survey_face(shape, low, high, axis, 7) : share;
            }
        }
    }

    bool passes(Place from, Place way) const {
        for (const bool backward : {false, true}) {
            Place at = from;
            bool is_open = true;
            for (int turn = 0; turn < 3 && is_open; ++turn) {
                if (const int axis = backward ? 2 - turn : turn; way[axis] != 0) {
                    is_open = aperture(at, 2 * axis + (way[axis] > 0 ? 1 : 0)) > 0.2F;
                    at[axis] += way[axis];
                }
            }
            if (is_open) {
                return true;
            }
        }
        return false;
    }

    void find_enclosed() {
        Vector<Few<std::uint8_t, 4>> hits(count_, &memory_); // In each plane, and in all.
        Vector<std::uint8_t> is_blocked(count_, &memory_);
        for (int direction = 0; direction < 27; ++direction) {
            const Place way{direction % 3 - 1, direction / 3 % 3 - 1, direction / 9 - 1};
            for (std::size_t turn = 0; turn < count_ && way != Place{}; ++turn) {
                const std::size_t box = direction < 13 ? turn : count_ - 1 - turn;
                const Place place = place_of(box);
                is_blocked[box] = has(place + way) && (is_blocked[box_at(place + way)] != 0 ||
                                                       !passes(place, way))
                                      ? 1
                                      : 0;
                for (int plane = 0; plane < 4; ++plane) {
                    hits[box][plane] +=
                        plane == 3 || way[plane] == 0 ? is_blocked[box] : std::uint8_t{0};
                }
            }
        }
        labels_.assign(count_, outside);
        for (std::size_t box = 0; box < count_; ++box) {
            const auto [x, y, z, total] = hits[box].items;
            if (hull_.boxes_[box].share > 0 &&
                (total >= enclosed_from || std::max({x, y, z}) >= ringed_from)) {
                labels_[box] = unclaimed;
            }
        }
    }

    // Across a layer, from the boxes in the list.
    template <class Admits>
    void flood(Vector<std::size_t>& open, const Admits& admits) {
        for (std::size_t next = 0; next < open.size(); ++next) {
            const Place place = place_of(open[next]);
            for (const int face : {0, 1, 4, 5}) {
                const Place other = place + toward(face);
                if (has(other) && labels_[box_at(other)] == unclaimed &&
                    aperture(place, face) > 0.3F && admits(box_at(other))) {
                    labels_[box_at(other)] = labels_[open[next]];
                    open.push_back(box_at(other));
                }
            }
        }
    }

    // A shallow basin that opens widely into another is only a dimple in their floor.
    void join_dimples(std::span<const std::size_t> layer, std::span<const std::int64_t> floors,
                      const Groups& basins) {
        const auto basin_of = [&](std::size_t box) {
            return static_cast<std::uint32_t>(labels_[box]);
        };
        Vector<double> areas(floors.size(), &memory_);
        Vector<double> mouths(floors.size(), &memory_);
        Vector<std::pair<std::uint32_t, std::uint32_t>> meetings(&memory_);
        for (const std::size_t box : layer) {
            const Place place = place_of(box);
            ++areas[basin_of(box)];
            for (const int face : {0, 1, 4, 5}) {
                const Place other = place + toward(face);
                if (place.y - floors[basin_of(box)] <= deepest_dimple && has(other) &&
                    labels_[box_at(other)] >= 0 && labels_[box_at(other)] != labels_[box] &&
                    aperture(place, face) > 0.3F) {
                    ++mouths[basin_of(box)];
                    meetings.emplace_back(basin_of(box), basin_of(box_at(other)));
                }
            }
        }
        for (const auto& [own, other] : meetings) {
            if (2 * mouths[own] >= std::sqrt(areas[own])) {
                basins.join(own, other);
            }
        }
        for (const std::size_t box : layer) {
            labels_[box] = static_cast<int>(basins.root(basin_of(box)));
        }
    }

    // What lies over a narrow neck is a basin of its own, or a hole in the floor of one
    // would seem as large as the hollow under it.
    void part_at_necks(std::span<const std::size_t> layer, Vector<std::int64_t>& floors,
                       Vector<double>& widest) {
        Vector<int> inherited(&memory_);
        for (const std::size_t box : layer) {
            inherited.push_back(std::exchange(labels_[box], unclaimed));
        }
        const auto label_of = [&](std::size_t box) {
            return inherited[static_cast<std::size_t>(std::ranges::lower_bound(layer, box) -
                                                      layer.begin())];
        };
        widest.resize(floors.size());
        Vector<std::size_t> part(&memory_);
        for (const std::size_t first : layer) {
            if (labels_[first] != unclaimed) {
                continue;
            }
            int label = labels_[first] = label_of(first);
            part.assign(1, first);
            flood(part, [&](std::size_t box) { return label_of(box) == label; });
            double neck = 0;
            for (const std::size_t box : part) {
                const Place place = place_of(box);
                neck += labels_[box_at(place + toward(2))] >= 0 ? aperture(place, 2) : 0;
            }
            const auto area = static_cast<double>(part.size());
            if (neck > 0 && 8 * neck < widest[static_cast<std::size_t>(label)]) {
                label = static_cast<int>(floors.size());
                floors.push_back(place_of(first).y);
                widest.push_back(0);
            }
            for (const std::size_t box : part) {
                labels_[box] = label;
            }
            double& most = widest[static_cast<std::size_t>(label)];
            most = std::max(most, area);
        }
    }

    int find_basins() {
        Vector<std::int64_t> floors(&memory_);
        Vector<double> widest(&memory_); // Boxes in a layer.
        Vector<std::uint32_t> roots(count_, &memory_);
        const Groups basins(roots);
        Vector<std::size_t> layer(&memory_);
        Vector<std::size_t> open(&memory_);
        for (std::int64_t y = 1; y < hull_.counts_.y; ++y) {
            layer.clear();
            open.clear();
            for (std::int64_t index = 0; index < hull_.counts_.x * hull_.counts_.z; ++index) {
                const Place place{index % hull_.counts_.x, y, index / hull_.counts_.x};
                if (labels_[box_at(place)] != unclaimed) {
                    continue;
                }
                layer.push_back(box_at(place));
                if (const int below = labels_[box_at(place + toward(2))];
                    below >= 0 && aperture(place, 2) > 0.2F) {
                    labels_[box_at(place)] = below;
                    open.push_back(box_at(place));
                }
            }
            const auto any = [](std::size_t) { return true; };
            flood(open, any);
            for (const std::size_t box : layer) {
                if (labels_[box] == unclaimed) {
                    labels_[box] = static_cast<int>(floors.size());
                    floors.push_back(y);
                    open.assign(1, box);
                    flood(open, any);
                }
            }
            part_at_necks(layer, floors, widest);
            join_dimples(layer, floors, basins);
        }
        for (int& label : labels_) {
            label = label >= 0 ? static_cast<int>(basins.root(static_cast<std::uint32_t>(label)))
                               : label;
        }
        return static_cast<int>(floors.size());
    }

    /// Calls `visit(box, other, face, aperture)` for each face of an enclosed box with another
    /// label.
    template <class Visit>
    void for_each_border(const Visit& visit) const {
        for (std::size_t box = 0; box < count_; ++box) {
            for (int face = 0; face < face_count && labels_[box] >= 0; ++face) {
                const Place other = place_of(box) + toward(face);
                if (has(other) && (labels_[box_at(other)] != labels_[box] ||
                                   aperture(place_of(box), face) == 0)) {
                    visit(box, box_at(other), face, aperture(place_of(box), face));
                }
            }
        }
    }

    // A nook joins the largest room that it opens into, unless it opens far wider to the outside.
    int merge_small(int count) {
        Vector<double> sizes(static_cast<std::size_t>(count), &memory_);
        const auto size_of = [&](int label) -> double& {
            return sizes[static_cast<std::size_t>(label)];
        };
        for (int round = 0; round < 6; ++round) {
            std::ranges::fill(sizes, 0);
            double total = 0;
            for (const int label : labels_) {
                if (label >= 0) {
                    ++size_of(label);
                    ++total;
                }
            }
            Vector<std::pair<double, int>> hosts(sizes.size(), {0, outside}, &memory_);
            Vector<double> inwardness(sizes.size(), &memory_);
            for_each_border([&](std::size_t box, std::size_t other, int, float open) {
                const int own = labels_[box];
                inwardness[static_cast<std::size_t>(own)] += labels_[other] >= 0 ? 3 * open : -open;
                if (const int host = labels_[other];
                    open > 0 && host >= 0 && size_of(own) < least_room * total &&
                    std::pair(size_of(host), host) > std::pair(size_of(own), own)) {
                    auto& best = hosts[static_cast<std::size_t>(own)];
                    best = std::max(best, {size_of(host), host});
                }
            });
            for (int& label : labels_) {
                if (label >= 0 && hosts[static_cast<std::size_t>(label)].second != outside &&
                    inwardness[static_cast<std::size_t>(label)] > 0) {
                    label = hosts[static_cast<std::size_t>(label)].second;
                }
            }
        }
        return count;
    }

    // The space under a table is no room.
    int keep_vessels(int count) {
        Vector<Vec3> sums(static_cast<std::size_t>(count),
                          &memory_); // Open faces, all faces, boxes.
        for_each_border([&](std::size_t box, std::size_t other, int face, float open) {
            const double area = 1 / hull_.step_[face / 2];
            sums[static_cast<std::size_t>(labels_[box])] +=
                {labels_[other] == outside ? open * area : 0, area, 0};
        });
        for (const int label : labels_) {
            if (label >= 0) {
                ++sums[static_cast<std::size_t>(label)].z;
            }
        }
        int kept = 0;
        Vector<int> numbers(&memory_);
        for (const Vec3 sum : sums) {
            numbers.push_back(
                sum.x < most_open * sum.y && sum.z > 0.004 * static_cast<double>(count_) ? kept++
                                                                                         : outside);
        }
        for (int& label : labels_) {
            label = label >= 0 ? numbers[static_cast<std::size_t>(label)] : outside;
        }
        return kept;
    }

    // The border may bulge through a hole, so its faces are scaled to the area that its rim spans.
    void find_gaps() {
        Vector<Gap>& gaps = hull_.gaps;
        const Vec3 step = hull_.step_;
        for_each_border([&](std::size_t box, std::size_t other, int face, float open) {
            if (open > 0 && labels_[other] < labels_[box]) {
                const Vec3 outward = toward(face).as<double>();
                gaps.push_back({labels_[box], labels_[other],
                                hull_.boxes_[box].box.center() + times(outward, step / 2), outward,
                                open * step.x * step.y * step.z / step[face / 2]});
            }
        });
        std::ranges::stable_sort(gaps, {},
                                 [](const Gap& gap) { return std::pair(gap.room, gap.beyond); });
        for (auto first = gaps.begin(); first != gaps.end();) {
            auto end = first + 1;
            for (auto next = first; next != end; ++next) {
                for (auto other = end; other != gaps.end() && other->room == first->room &&
                                       other->beyond == first->beyond;
                     ++other) {
                    if (largest(absolute(over(other->center - next->center, step))) < 1.1) {
                        std::iter_swap(other, end++);
                    }
                }
            }
            Vec3 spanned;
            double area = 0;
            for (const Gap& gap : std::span(first, end)) {
                spanned += gap.outward * gap.area;
                area += gap.area;
            }
            for (Gap& gap : std::span(first, end)) {
                gap.area *= std::max(length(spanned) / area, 0.15);
                gap.outward = normalized(spanned, gap.outward);
            }
            first = end;
        }
    }

    Hull& hull_;
    Memory& memory_;
    Vector<int>& labels_;
    std::size_t count_;
    Vector<float> apertures_; // Of each box's three low faces.
};

void find_rooms(Hull& hull, const Obstacles& shape, Jobs& jobs) {
    RoomFinder(hull, shape, jobs).run();
}

} // namespace scoria::water
