#include "body/fuel.h"

namespace scoria {
namespace {

template <class T>
bool is_moderate(const T& item, std::size_t first_byte, std::size_t end_byte) {
    const auto numbers = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(item);
    return std::all_of(numbers.begin() + first_byte / sizeof(float),
                       numbers.begin() + end_byte / sizeof(float),
                       [](float number) { return std::abs(number) < 1e15F; });
}

bool is_sound(const Patch& patch) {
    return is_moderate(patch, offsetof(Patch, point), offsetof(Patch, burn)) && patch.area > 0 &&
           patch.plenty > 0 && patch.scorch <= 1 &&
           std::min({patch.lit_for, patch.crossing, patch.hold, patch.rate, patch.alight,
                     patch.feed, patch.wet}) >= 0 &&
           patch.sound <= patch.whole && patch.charcoal <= patch.whole - patch.sound &&
           patch.whole > 0 &&
           std::bit_cast<std::array<std::uint8_t, sizeof(Patch)>>(
               patch)[offsetof(Patch, is_piloted)] <= 1 &&
           patch.burn <= Burn::glowing && (patch.sides == 1 || patch.sides == 2);
}

} // namespace

void Fuel::visit(Archive& archive, ShapeLinks& shapes) {
    shapes.link(archive, source);
    archive.values(size, density, origin, course.owed, course.idle, course.glare_age,
                   course.glare_idle, course.pace, course.burning, course.cut_at, course.vigour,
                   course.spray, course.stood, course.mass_at_cut, course.lost, course.is_active,
                   course.is_thick, course.warms_others, course.told_alight, course.has_fallen,
                   course.is_safe, course.is_settled_in, course.place);
    if (course.is_active) {
        imprint.spoil();
    }
    archive.seldom(imprint, [this](Archive& part) {
        part.array(patches);
        part.array(first_link);
        part.array(links);
        part.array(hearths);
        part.array(glares);
    });
    if (archive.loading() && !archive.trusted()) {
        check();
    }
}

void Fuel::check() const {
    check_positive("a patch's size", size, max_coordinate, "m");
    check_positive("the density of fuel", density, 1e9, "kg/m³");
    check_positive("the pace of a fire", course.pace, max_time, "s");
    for (const double value : {course.owed, course.idle, course.glare_age, course.glare_idle,
                               course.burning, course.cut_at, course.spray}) {
        check_range("a number in a fire's course", value, 0, 2 * max_time);
    }
    check_position("the origin of patches", origin);
    check_pose(course.place);
    check_positive("the vigour of fuel", course.vigour, 1, "");
    const std::size_t count = patches.size();
    const bool fits =
        count > 0 && count <= most_patches && first_link.size() == count + 1 &&
        std::ranges::is_sorted(first_link) && first_link.back() == links.size() &&
        std::has_single_bit(glares.size()) && hearths.size() == 2 * glares.size() &&
        std::ranges::all_of(patches, is_sound) &&
        std::ranges::all_of(links, [&](Link link) { return link.patch() < count; }) &&
        std::ranges::all_of(
            glares, [](const Glare& glare) { return is_moderate(glare, 0, sizeof glare); }) &&
        std::ranges::all_of(hearths, [&](const Hearth& hearth) {
            return hearth.first <= hearth.end && hearth.end <= count && hearth.power >= 0 &&
                   is_moderate(hearth, 0, offsetof(Hearth, first));
        });
    if (!fits) {
        refuse("the patches of a burning body do not fit together");
    }
}

} // namespace scoria
