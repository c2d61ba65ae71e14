#include "water/hull.h"

#include "geometry/form.h"

namespace scoria::water {
namespace {

constexpr double boxes_in_a_vessel = 16000, most_along = 64;

} // namespace

void Lumps::add(Vec3 center, double volume) {
    if (count_ % lane_count == 0) {
        rows_.emplace_back();
    }
    set_lane(rows_.back().center, count_ % lane_count, center.as<float>());
    rows_.back().volume[count_++ % lane_count] = static_cast<float>(volume);
    volume_ += volume;
    bounds_.include(center);
}

Lumps::Sunk Lumps::below(const Depth& depth, double ramp) const {
    const Vec3Lanes gradient = in_all_lanes((depth.gradient / ramp).as<float>());
    const auto offset = static_cast<float>(std::clamp(0.5 + depth.at_origin / ramp, -1e30, 1e30));
    Lanes volume{}, area{};
    Vec3Lanes moment{}, area_moment{}, squares{}, products{};
    for (const auto& [center, own] : rows_) {
        const Lanes share = offset + dot(gradient, center);
        const Lanes sunk = own * clamped(share, 0, 1);
        volume += sunk;
        moment += center * sunk;
        if (const IntLanes is_cut = (share > 0) & (share <= 1); true_lanes(is_cut) != 0) {
            const Vec3Lanes weighted = center * where(is_cut, own);
            area += where(is_cut, own);
            area_moment += weighted;
            squares += {weighted.x * center.x, weighted.y * center.y, weighted.z * center.z};
            products += {weighted.y * center.z, weighted.z * center.x, weighted.x * center.y};
        }
    }
    const auto sums = [](const Vec3Lanes& lanes) {
        return Vec3{sum_of(lanes.x), sum_of(lanes.y), sum_of(lanes.z)};
    };
    const double thinness = length(depth.gradient) / ramp;
    return {sum_of(volume), sums(moment), sum_of(area) * thinness, sums(area_moment) * thinness,
            Spread{sums(squares), sums(products)} * thinness};
}

std::pair<double, double> Lumps::range(Vec3 direction) const {
    const Vec3Lanes way = in_all_lanes(direction.as<float>());
    Lanes least = all(1e30F);
    Lanes most = -least;
    for (const auto& [center, volume] : rows_) {
        least = volume > 0 ? lesser(least, dot(way, center)) : least;
        most = volume > 0 ? greater(most, dot(way, center)) : most;
    }
    return {least_lane(least), greatest_of(most)};
}

Hull::Hull(const Shape& shape, double cell_size, bool may_hold, Jobs& jobs, Memory& memory)
    : bounds(shape.bounds()), matter(memory), rooms(&memory), gaps(&memory), cell(cell_size),
      lobes(memory), boxes_(&memory), labels_(&memory) {
    const Vec3 size = max(bounds.size(), Vec3{1, 1, 1} * (1e-3 * largest(bounds.size()) + 1e-9));
    const double edge = cube_root(size.x * size.y * size.z / boxes_in_a_vessel);
    const double plain = largest(size) > 4 * cell ? 12 : 6;
    for (int axis = 0; axis < 3; ++axis) {
        counts_[axis] = static_cast<std::int64_t>(
            may_hold ? std::clamp(std::ceil(size[axis] / edge), 6.0, most_along) : plain);
    }
    step_ = over(size, counts_.as<double>());
    origin_ = bounds.min;
    const Region region{&shape, {}};
    const Obstacles obstacles{{&region, 1}};
    if (may_hold) {
        origin_ -= step_;
        counts_ += Place{2, 2, 2};
        boxes_.resize(static_cast<std::size_t>(counts_.x * counts_.y * counts_.z));
    }
    const auto box_of = [&](std::size_t index) {
        const auto number = static_cast<std::int64_t>(index);
        const Place place{number % counts_.x, number / counts_.x % counts_.y,
                          number / (counts_.x * counts_.y)};
        const Vec3 corner = origin_ + times(place.as<double>(), step_);
        return Bounds{corner, corner + step_};
    };
    jobs.for_each_range(boxes_.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            boxes_[index] = survey_cell(obstacles, box_of(index));
        }
    });
    for (std::size_t index = 0; index < static_cast<std::size_t>(counts_.x * counts_.y * counts_.z);
         ++index) {
        const Bounds box = box_of(index);
        double share = may_hold ? 1 - boxes_[index].share : 0;
        for (const int sample : {5, 26, 37, 58}) {
            share += !may_hold && shape.contains(sample_in(box, sample)) ? 0.25 : 0;
        }
        if (share > 0) {
            matter.add(box.center(), share * step_.x * step_.y * step_.z);
        }
    }
    if (matter.volume() == 0) {
        matter.add(bounds.center(), 1e-12);
    }
    if (may_hold) {
        find_rooms(*this, obstacles, jobs);
    }
    if (rooms.empty()) {
        boxes_ = Vector<Opening>(&memory);
    }
    find_lobes();
}

void Hull::find_lobes() {
    constexpr double most_lobes = 6000;
    const Vec3 size = bounds.size();
    lobe_size =
        std::max({std::min(0.8 * cell, largest(size)),
                  cube_root(size.x * size.y * size.z / most_lobes), largest(size) / 200, 1e-6});
    const Place counts = (size / lobe_size).as<std::int64_t>() + Place{1, 1, 1};
    const Place parts = (step_ / (0.6 * lobe_size)).as<std::int64_t>() + Place{1, 1, 1};
    Vector<std::pair<Vec3, double>> sums(static_cast<std::size_t>(counts.x * counts.y * counts.z),
                                         gaps.get_allocator());
    const auto add = [&](Vec3 center, double volume) {
        const std::int64_t count = parts.x * parts.y * parts.z;
        for (std::int64_t part = 0; part < count; ++part) {
            const Place at{part % parts.x, part / parts.x % parts.y, part / (parts.x * parts.y)};
            const Vec3 point =
                center + times(over(at.as<double>() + Vec3{0.5, 0.5, 0.5}, parts.as<double>()) -
                                   Vec3{0.5, 0.5, 0.5},
                               step_);
            const Place place = max(
                min(((point - bounds.min) / lobe_size).as<std::int64_t>(), counts - Place{1, 1, 1}),
                Place{});
            auto& [moment, total] =
                sums[static_cast<std::size_t>(place.x + counts.x * (place.y + counts.y * place.z))];
            moment += point * (volume / static_cast<double>(count));
            total += volume / static_cast<double>(count);
        }
    };
    matter.for_each(add);
    for (const Lumps& room : rooms) {
        room.for_each(add);
    }
    for (const auto& [moment, volume] : sums) {
        if (volume > 0) {
            lobes.add(moment / volume, volume);
        }
    }
}

double Hull::ramp(Vec3 gradient) const {
    return std::max(length(times(gradient, step_)), 1e-9);
}

bool Hull::is_near_matter(Vec3 point) const {
    if (rooms.empty() || !bounds.contains(point)) {
        return false;
    }
    const Place place =
        min(over(point - origin_, step_).as<std::int64_t>(), counts_ - Place{1, 1, 1});
    return boxes_[static_cast<std::size_t>(place.x + counts_.x * (place.y + counts_.y * place.z))]
               .share < 1;
}

int Hull::room_at(const Shape& shape, Vec3 point) const {
    if (rooms.empty() || !bounds.contains(point)) {
        return outside;
    }
    const Vec3 along = over(point - origin_, step_);
    const Place own = max(min(along.as<std::int64_t>(), counts_ - Place{2, 2, 2}), Place{1, 1, 1});
    // A wall may stand between it and its box's node.
    for (int face = -1; face < face_count; ++face) {
        const Place place = face < 0 ? own : own + toward(face);
        const auto index =
            static_cast<std::size_t>(place.x + counts_.x * (place.y + counts_.y * place.z));
        const Opening& box = boxes_[index];
        if (box.share > 0 && ((face < 0 && box.is_clear) || !shape.sweep(box.node, point))) {
            return labels_[index];
        }
    }
    return outside;
}

} // namespace scoria::water
