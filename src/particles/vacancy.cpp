#include "particles/vacancy.h"

#include "particles/place_table.h"

namespace scoria {
namespace {

// In spacings. Just short of touching, so that rounding does not decide whether a lattice fits.
constexpr double from_solids = 0.499;

} // namespace

std::size_t TicksHash::operator()(Ticks place) const noexcept {
    return hash_place(place);
}

bool overlaps(const Region& body, Vec3 position, double margin) {
    const Vec3 local = body.pose.to_local(position);
    return body.shape->nearest(local, margin).distance < margin || body.shape->contains(local);
}

Vacancy::Vacancy(const Scale& scale, const Surroundings& surroundings, std::uint32_t layers,
                 Memory& memory)
    : scale_(scale), room_(surroundings.tank.grown(-from_solids * scale.spacing)), solids_(&memory),
      occupants_(&memory), cells_(&memory) {
    for (const Proxy& body : surroundings.bodies) {
        if ((body.mask & layers) != 0) {
            solids_.push_back({&body, body.bounds().grown(scale.spacing)});
        }
    }
}

Ticks Vacancy::cell_of(Vec3 position) const {
    const Vec3 cell = position / (2 * scale_.spacing);
    return Vec3{std::floor(cell.x), std::floor(cell.y), std::floor(cell.z)}.as<std::int64_t>();
}

void Vacancy::take_liquid(Liquid& liquid, const Bounds& bounds) {
    liquid.for_each_within(bounds.grown(scale_.spacing),
                           [&](const Particle&, Vec3 position) { take(position); });
}

void Vacancy::take(Vec3 position) {
    std::uint32_t& first = cells_[cell_of(position)];
    occupants_.push_back({position, first});
    first = static_cast<std::uint32_t>(occupants_.size());
}

bool Vacancy::is_clear_of_solids(Vec3 position) const {
    return room_.contains(position) && std::ranges::none_of(solids_, [&](const Solid& solid) {
               return solid.reach.contains(position) &&
                      overlaps(*solid.body, position, from_solids * scale_.spacing);
           });
}

bool Vacancy::is_clear_of_liquid(Vec3 position, double spacings) const {
    if (occupants_.empty()) {
        return true;
    }
    const double least = spacings * scale_.spacing;
    const Ticks corner = cell_of(position - Vec3{least, least, least});
    for (int side = 0; side < 8; ++side) {
        const auto cell = cells_.find(corner + Ticks{side & 1, (side >> 1) & 1, side >> 2});
        for (std::uint32_t link = cell == cells_.end() ? 0 : cell->second; link != 0;
             link = occupants_[link - 1].next) {
            const Vec3 gap = occupants_[link - 1].position - position;
            if (dot(gap, gap) < least * least) {
                return false;
            }
        }
    }
    return true;
}

} // namespace scoria
