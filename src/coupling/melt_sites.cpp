#include "coupling/melt_sites.h"

namespace scoria {
namespace {

constexpr int tries_beside_thaw = 8;
constexpr int tries_along_surface = 32;

// In spacings from the nearest drop. The first is room enough to stop looking; from the second,
// pressure makes way without a splash.
constexpr double roomy = 0.9, bearable = 0.45;

} // namespace

const Thaw& MeltSites::pick_thaw() {
    const double kilograms = chance() * thaws_.back().kilograms;
    return *std::ranges::lower_bound(thaws_.first(thaws_.size() - 1), kilograms, {},
                                     &Thaw::kilograms);
}

Vec3 MeltSites::off_surface(Vec3f point, Vec3f normal) const {
    return body_.motion.pose().to_world(point.as<double>() +
                                        normal.as<double>() * (drops_.spacing() / 2));
}

bool MeltSites::is_clear_of_solids(Vec3 site) const {
    const double gap = solid_gap * drops_.spacing();
    return room_.contains(site) && std::ranges::none_of(obstacles_, [&](const Region& obstacle) {
               const Vec3 local = obstacle.pose.to_local(site);
               return obstacle.shape->bounds().grown(gap).contains(local) &&
                      (obstacle.shape->nearest(local, gap).distance < gap ||
                       obstacle.shape->contains(local));
           });
}

double MeltSites::distance_to_liquid(Vec3 site) const {
    double least = drops_.spacing() * drops_.spacing();
    drops_.for_each_within(Bounds{site, site}.grown(drops_.spacing()), [&](DropIndex drop) {
        least = std::min(least, dot(drops_.position(drop) - site, drops_.position(drop) - site));
    });
    for (const Birth& birth : born_) {
        least = std::min(least, dot(birth.position - site, birth.position - site));
    }
    return std::sqrt(least) / drops_.spacing();
}

std::optional<Vec3> MeltSites::beside_thaw() {
    std::optional<Vec3> best;
    double most = bearable;
    for (int attempt = 0; attempt < tries_beside_thaw && most < roomy && !thaws_.empty();
         ++attempt) {
        const Thaw& thaw = pick_thaw();
        const Vec3 normal = body_.motion.pose().rotation.rotate(thaw.normal.as<double>());
        Vec3 shift{chance() - 0.5, chance() - 0.5, chance() - 0.5};
        shift =
            (shift - normal * dot(shift, normal)) * std::min(body_.cells->size(), drops_.spacing());
        Vec3 site = off_surface(thaw.point, thaw.normal) + shift;
        // Liquid that clings to the surface can leave the room behind it. The steps are too short
        // to pass through a wall.
        for (int step = 0; step <= attempt / 3 && most < roomy && is_clear_of_solids(site);
             ++step, site += normal * (drops_.spacing() / 2)) {
            if (const double distance = distance_to_liquid(site); distance > most) {
                best = site;
                most = distance;
            }
        }
    }
    return best;
}

std::optional<Vec3> MeltSites::along_surface() {
    const std::span<const Brick> bricks = body_.cells->bricks();
    const Vec3 source = in_thaw();
    std::optional<Vec3> best;
    for (int attempt = 0; attempt < tries_along_surface && !bricks.empty(); ++attempt) {
        const auto patches =
            bricks[static_cast<std::size_t>(chance() * static_cast<double>(bricks.size()))]
                .patches();
        if (patches.empty()) {
            continue;
        }
        const SurfacePatch& patch =
            patches[static_cast<std::size_t>(chance() * static_cast<double>(patches.size()))];
        const Vec3 site = off_surface(patch.point, patch.normal);
        if ((!best || length(site - source) < length(*best - source)) &&
            distance_to_liquid(site) > bearable && is_clear_of_solids(site)) {
            best = site;
        }
    }
    return best;
}

Vec3 MeltSites::in_thaw() {
    return thaws_.empty() ? body_.region().bounds().center()
                          : body_.motion.pose().to_world(pick_thaw().point.as<double>());
}

} // namespace scoria
