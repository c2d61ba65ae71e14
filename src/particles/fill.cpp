#include "core/error.h"
#include "particles/placement.h"
#include "particles/vacancy.h"

namespace scoria {
namespace {

[[noreturn]] void refuse(const std::string& count, std::uint32_t room) {
    throw Error(Fault::over_budget,
                "it would make " + count + " particles, and there is room for " +
                    std::to_string(room) +
                    "; use a larger spacing or less liquid, or raise the particle budget");
}

/// Walks the sites of a lattice by halving blocks of them, and leaves out blocks that are empty.
class Filler {
public:
    Filler(Liquid& liquid, const Region& region, std::span<const Region> dry, Vacancy& vacancy,
           std::uint32_t room, Memory& memory)
        : liquid_(liquid), spacing_(liquid.scale.spacing), region_(region), dry_(dry),
          vacancy_(vacancy), room_(room), sites_(&memory) {}

    Vector<Vec3> fill() {
        const Bounds bounds = region_.bounds();
        const Bounds open = bounds.clipped(vacancy_.room());
        if (open.empty()) {
            return std::move(sites_);
        }
        refuse_if_hopeless(open, open == bounds);
        // A box starts from its low corner, so that it stands on what is under it. Others are
        // centred.
        const bool centred = region_.shape->source().kind != ShapeKind::box;
        Ticks low;
        Ticks high;
        for (int axis = 0; axis < 3; ++axis) {
            const double size = bounds.size()[axis];
            const double count = std::max(std::floor(size / spacing_ + 0.499), 1.0);
            origin_[axis] = centred || size < spacing_
                                ? bounds.center()[axis] - (count - 1) * spacing_ / 2
                                : bounds.min[axis] + spacing_ / 2;
            low[axis] = static_cast<std::int64_t>(
                std::max(std::ceil((open.min[axis] - origin_[axis]) / spacing_), 0.0));
            high[axis] = static_cast<std::int64_t>(
                std::min(std::floor((open.max[axis] - origin_[axis]) / spacing_), count - 1));
        }
        if (min(low, high) == low) {
            vacancy_.take_liquid(liquid_, open);
            walk(low, high);
        }
        return std::move(sites_);
    }

private:
    bool is_wet(Vec3 point) const {
        return std::ranges::none_of(dry_, [&](const Region& dry) { return dry.contains(point); }) &&
               vacancy_.is_clear_of_solids(point);
    }

    // Counts a few thousand samples, spread evenly by an additive recurrence, in place of every
    // site.
    void refuse_if_hopeless(const Bounds& open, bool whole_region) const {
        const Vec3 size = open.size() / spacing_;
        const double sites = std::max(size.x, 1.0) * std::max(size.y, 1.0) * std::max(size.z, 1.0);
        const auto most = static_cast<double>(room_ + liquid_.size());
        if (sites <= std::max(most, 1e5)) {
            return;
        }
        constexpr int samples = 8192;
        int hits = 0;
        int inside = 0;
        for (int sample = 0; sample < samples; ++sample) {
            Vec3 point =
                Vec3{0.8191725133961645, 0.6710436067037893, 0.5497004779019703} * (sample + 0.5);
            for (int axis = 0; axis < 3; ++axis) {
                point[axis] =
                    open.min[axis] + open.size()[axis] * (point[axis] - std::floor(point[axis]));
            }
            if (region_.contains(point)) {
                ++inside;
                hits += is_wet(point) ? 1 : 0;
            }
        }
        double estimate = sites * hits / samples;
        double at_least = sites * (hits - 4 * std::sqrt(hits)) / samples;
        if (inside < 32 && whole_region && dry_.empty()) { // Too thin for the samples to find.
            estimate = region_.shape->solidity().volume / liquid_.scale.volume;
            at_least = estimate / 4;
        }
        if (at_least > 1.05 * most) {
            refuse("about " + std::to_string(static_cast<std::uint64_t>(std::min(estimate, 1e19))),
                   room_);
        }
    }

    Vec3 site(Ticks index) const { return origin_ + index.as<double>() * spacing_; }

    /// Whether `region` holds all of the block, or none of it; nothing if it may hold a part.
    static std::optional<bool> holds(const Region& region, const Bounds& block) {
        const double radius = length(block.size()) / 2;
        const Vec3 center = region.pose.to_local(block.center());
        if (std::abs(region.shape->nearest(center, radius).distance) <= radius) {
            return std::nullopt;
        }
        // The inside of an open mesh can end where there is no surface.
        const bool inside = region.shape->contains(center);
        for (int corner = 0; corner < 8; ++corner) {
            if (region.contains(block.corner(corner)) != inside) {
                return std::nullopt;
            }
        }
        return inside;
    }

    void walk(Ticks low, Ticks high) {
        const Ticks size = high - low + Ticks{1, 1, 1};
        const int axis = size.z >= size.y && size.z >= size.x ? 2 : (size.y >= size.x ? 1 : 0);
        const Bounds block{site(low), site(high)};
        const std::optional<bool> held = holds(region_, block);
        if (held == false || std::ranges::any_of(dry_, [&](const Region& dry) {
                return holds(dry, block) == true;
            })) {
            return;
        }
        if (size[axis] > 8) {
            Ticks first_high = high;
            Ticks second_low = low;
            second_low[axis] += size[axis] / 2;
            first_high[axis] = second_low[axis] - 1;
            walk(low, first_high);
            walk(second_low, high);
            return;
        }
        for (std::int64_t index = 0; index < size.x * size.y * size.z; ++index) {
            const Vec3 point = site(
                low + Ticks{index % size.x, index / size.x % size.y, index / (size.x * size.y)});
            if ((held == true || region_.contains(point)) && vacancy_.is_clear_of_liquid(point) &&
                is_wet(point)) {
                sites_.push_back(point);
            }
        }
        if (sites_.size() > room_) {
            refuse("at least " + std::to_string(sites_.size()), room_);
        }
        if (++blocks_ > most_idle_blocks + sites_.size()) {
            throw Error(Fault::over_budget, "the region is too large to search at this spacing; "
                                            "use a larger spacing or a smaller region");
        }
    }

    // Bounds the time spent on a vast region that has next to no free space in it.
    static constexpr std::size_t most_idle_blocks = 200000;

    Liquid& liquid_;
    double spacing_;
    const Region& region_;
    std::span<const Region> dry_;
    Vacancy& vacancy_;
    std::uint32_t room_;
    Vector<Vec3> sites_;
    Vec3 origin_;
    std::size_t blocks_ = 0;
};

} // namespace

Vector<Vec3> fill_sites(Liquid& liquid, const Region& region, std::span<const Region> dry,
                        std::uint8_t layer, std::uint32_t room, const Surroundings& surroundings,
                        Memory& memory) {
    Vacancy vacancy(liquid.scale, surroundings, 1U << layer, memory);
    return Filler(liquid, region, dry, vacancy, room, memory).fill();
}

Vector<Vec3> free_points(Liquid& liquid, std::span<const Vec3> points, std::uint8_t layer,
                         std::uint32_t room, const Surroundings& surroundings, Memory& memory) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    Vacancy vacancy(liquid.scale, surroundings, 1U << layer, memory);
    vacancy.take_liquid(liquid, bounds);
    Vector<Vec3> sites(&memory);
    for (const Vec3 point : points) {
        if (vacancy.is_free(point)) {
            vacancy.take(point);
            sites.push_back(point);
        }
        if (sites.size() > room) {
            refuse("at least " + std::to_string(sites.size()), room);
        }
    }
    return sites;
}

} // namespace scoria
