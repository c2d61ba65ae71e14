#include "fire/exposure.h"

#include "geometry/form.h"

namespace scoria {
namespace {

constexpr double radiant_share = 0.35; // Of the heat released, from flames and from glowing char.
constexpr double plume_spread = 0.15;
constexpr double hottest_gas = 800; // K over the air.
constexpr double gas_transfer = 40; // W/(m² K), with what its soot radiates.
constexpr float opening_ratio =
    0.7F; // A hearth narrower than this share of its distance is a point.

// Heskestad's plume is 25 Q^(2/3) z^(-5/3) kelvins over the air, with Q in kW.
double gas_flux(double plume) {
    const double root = plume > 1 ? cube_root(std::min(plume, 1e3)) : 0;
    return gas_transfer * std::min(25 * root * root, hottest_gas);
}

} // namespace

double reach_of(double watts, double flux) {
    return std::sqrt(radiant_share * watts / (4 * pi * flux));
}

double flame_height(double watts, double width) {
    // Within a tenth of the power of 0.4, from 100 W to 10 MW.
    const double root = std::sqrt(std::sqrt(watts / 1000));
    const double free = 0.255 * root * std::sqrt(root);
    return std::max(free - 1.02 * width, 0.45 * free);
}

void keep_largest(Vector<Screen>& screens, std::size_t count) {
    std::ranges::sort(screens, {}, [](const Screen& screen) {
        const Vec3 size = screen.region.shape->bounds().size();
        return std::pair(-dot(size, {size.y, size.z, size.x}), screen.body.id);
    });
    screens.resize(std::min(screens.size(), count));
}

bool is_screened(Vec3 from, Vec3 to, std::span<const Screen> screens, Handle one, Handle other) {
    return std::ranges::any_of(screens, [&](const Screen& screen) {
        if (screen.body == one || screen.body == other) {
            return false;
        }
        const auto& [shape, pose, mask] = screen.region;
        const Vec3 start = pose.to_local(from);
        const Vec3 end = pose.to_local(to);
        return passage_through(shape->bounds(), start, end - start).touched() &&
               shape->sweep(start, end).has_value();
    });
}

void Exposure::add_hearth(const Blaze& blaze, const Hearth& hearth) {
    const Vec3 seat = blaze.pose.to_world(hearth.seat.as<double>());
    const Vec3 offset = place_ - seat;
    const double distance = length(offset);
    const bool is_own = own_leaf_ != 0;
    const double lift =
        is_own ? 0 : std::min(0.35 * flame_height(hearth.power, hearth.width), 0.4 * distance);
    const Vec3 way = blaze.lean * lift - offset;
    if (!is_own && is_screened(place_ + way * 0.02, place_ + way, screens_, blaze.body)) {
        return;
    }
    const double core = 0.2 * hearth.width * hearth.width + 1e-9;
    const double squared = dot(way, way) + 1e-12;
    glare_.add(undo_.rotate(way / std::sqrt(squared)).as<float>(),
               static_cast<float>(radiant_share * hearth.power / (4 * pi * (squared + core))));

    if (const double height = dot(offset, blaze.lean); height > 0) {
        const double radius = 0.4 * hearth.width + plume_spread * height + 1e-6;
        const double aside =
            std::max(1 - (distance * distance - height * height) / (3 * radius * radius), 0.0);
        const double run = height + hearth.width;
        const double plume =
            0.7e-3 * hearth.power * aside * aside * aside / (run * run * std::sqrt(run));
        (is_own ? own_plume_ : plume_) += plume;
        own_way_ += is_own ? way * (plume / std::sqrt(squared)) : Vec3{};
    }
}

void Exposure::add_below(const Blaze& blaze, std::size_t node, Vec3f local) {
    const Hearth& hearth = blaze.hearths[node];
    if (hearth.power == 0 || node == own_leaf_) {
        return;
    }
    if (2 * node < blaze.hearths.size() &&
        hearth.width > opening_ratio * length(hearth.seat - local)) {
        add_below(blaze, 2 * node, local);
        add_below(blaze, 2 * node + 1, local);
    } else {
        add_hearth(blaze, hearth);
    }
}

void Exposure::add(const Blaze& blaze) {
    own_leaf_ = 0;
    add_below(blaze, 1, blaze.pose.to_local(place_).as<float>());
}

void Exposure::add_own(const Blaze& blaze, std::size_t leaf) {
    own_leaf_ = leaf;
    add_below(blaze, 1, blaze.pose.to_local(place_).as<float>());
}

Glare Exposure::glare() const {
    Glare all = glare_;
    all.gas = static_cast<float>(gas_flux(plume_));
    if (own_plume_ > 1) {
        all.add(undo_.rotate(normalized(own_way_)).as<float>(),
                static_cast<float>(gas_flux(own_plume_)));
    }
    return all;
}

} // namespace scoria
