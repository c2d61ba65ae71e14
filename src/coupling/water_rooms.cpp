// Each room of a hull holds one level of liquid, and the air over that.

#include "coupling/water_bodies.h"

namespace scoria {
namespace {

using water::air_pressure;
using water::Depth;
using water::Gap;
using water::outside;

constexpr double discharge = 0.61; // Of a sharp-edged hole.
constexpr double least_space = 1e-3;

} // namespace

double Afloat::space_in(std::size_t room) const {
    const double whole = hull_.rooms[room].volume();
    return std::max(whole - to_kilograms(bilges_[room].liquid.mass) / liquid_.density(),
                    least_space * whole);
}

// By Newton's method from where it was, within ever closer bounds.
void Afloat::find_level(std::size_t room) {
    const water::Lumps& lumps = hull_.rooms[room];
    Depth depth{0, pose_.rotation.inverse().rotate(gravity_)};
    const double ramp = hull_.ramp(depth.gradient);
    const double wanted = to_kilograms(bilges_[room].liquid.mass) / liquid_.density();
    const auto [least, most] = lumps.range(depth.gradient);
    double low = -most - ramp / 2;
    double high = -least + ramp / 2;
    depth.at_origin =
        wanted == 0
            ? low
            : (wanted >= lumps.volume() ? high : std::clamp(bilges_[room].depth, low, high));
    for (int round = 0; round < 30 && wanted > 0 && wanted < lumps.volume(); ++round) {
        const water::Lumps::Sunk sunk = lumps.below(depth, ramp);
        if (std::abs(sunk.volume - wanted) < 1e-4 * wanted + 1e-7 * lumps.volume()) {
            break;
        }
        (sunk.volume < wanted ? low : high) = depth.at_origin;
        const double next =
            depth.at_origin + (wanted - sunk.volume) * length(depth.gradient) / (sunk.area + 1e-30);
        depth.at_origin = next > low && next < high ? next : (low + high) / 2;
    }
    bilges_[room].depth = depth.at_origin;
}

Afloat::Side Afloat::side_of(int room) const {
    if (room == outside) {
        return {sea_};
    }
    const auto index = static_cast<std::size_t>(room);
    const water::Lumps& lumps = hull_.rooms[index];
    const Vec3 down = pose_.rotation.inverse().rotate(gravity_);
    const auto [least, most] = lumps.range(down);
    const double space = space_in(index);
    Side side{{bilges_[index].depth, down},
              air_pressure * std::max(bilges_[index].air / space - 1, 0.0) / liquid_.density(),
              0.4 * lumps.volume() * length(down) / (most - least + hull_.ramp(down)),
              space};
    // A room that is full passes on the pressure of the sea.
    if (space < 5 * least_space * lumps.volume()) {
        side.depth.at_origin =
            std::max(side.depth.at_origin,
                     sea_.at(lumps.bounds().center()) - dot(down, lumps.bounds().center()));
        side.gauge = 0;
        side.space = space - least_space * lumps.volume();
    }
    return side;
}

// Air mixes through a gap that is dry on both sides, and bubbles out of one that does not face
// down.
void Afloat::vent(std::span<const Gap> gaps) {
    const std::array rooms{gaps[0].room, gaps[0].beyond};
    const std::array sides{side_of(rooms[0]), side_of(rooms[1])};
    const Vec3 down = sides[0].depth.gradient;
    const auto bilge = [&](std::size_t end) -> Bilge& {
        return bilges_[static_cast<std::size_t>(rooms[end])];
    };
    const auto space = [&](std::size_t end) {
        return space_in(static_cast<std::size_t>(rooms[end]));
    };
    for (const Gap& gap : gaps) {
        const std::array depths{sides[0].depth.at(gap.center), sides[1].depth.at(gap.center)};
        if (depths[0] < 0 && depths[1] < 0) {
            const double pressure =
                rooms[1] == outside ? 1 : (bilge(0).air + bilge(1).air) / (space(0) + space(1));
            for (std::size_t end = 0; end < (rooms[1] == outside ? 1 : 2); ++end) {
                bilge(end).air = pressure * space(end);
            }
            return;
        }
        for (std::size_t end = 0; end < (rooms[1] == outside ? 1 : 2); ++end) {
            const bool faces_down =
                dot(gap.outward, down) * (end == 0 ? 1 : -1) > 0.7 * length(down);
            const double beyond =
                depths[1 - end] + sides[1 - end].gauge + hull_.ramp(down) * (faces_down ? 1 : -1);
            if (depths[end] < hull_.ramp(down) / 2) {
                bilge(end).air = std::min(
                    bilge(end).air,
                    space(end) * (1 + std::max(beyond, 0.0) * liquid_.density() / air_pressure));
            }
        }
    }
}

bool Afloat::flow_through(std::span<const Gap> gaps) {
    const std::array rooms{gaps[0].room, gaps[0].beyond};
    const std::array sides{side_of(rooms[0]), side_of(rooms[1])};
    const double ramp = hull_.ramp(sides[0].depth.gradient);
    double inflow = 0, moved = 0, driving = 0;
    Vec3 place;
    Vec3 jet;
    for (const Gap& gap : gaps) {
        const std::array depths{sides[0].depth.at(gap.center), sides[1].depth.at(gap.center)};
        const double excess =
            std::max(depths[1], 0.0) + sides[1].gauge - std::max(depths[0], 0.0) - sides[0].gauge;
        const double speed = std::sqrt(2 * std::abs(excess));
        const double flow = depths[excess > 0 ? 1 : 0] > 0 ? discharge * gap.area * speed : 0;
        inflow += excess > 0 ? flow : -flow;
        moved += flow;
        driving += flow * excess;
        place += (gap.center + gap.outward * (ramp / (length(gravity_) + 1e-9))) * flow;
        jet += gap.outward * (speed * flow);
    }
    const std::size_t to = inflow > 0 ? 0 : 1;
    double stiffness = 0;
    for (const Side& side : sides) {
        stiffness += length(gravity_) / side.area +
                     (side.gauge > 0.01
                          ? (air_pressure / liquid_.density() + side.gauge) / (side.space + 1e-12)
                          : 0);
    }
    const double volume = moved > 0
                              ? std::min({std::abs(inflow) * seconds_,
                                          0.5 * std::abs(driving / moved) / (stiffness + 1e-30),
                                          sides[to].space * (sides[to].gauge > 0.01 ? 0.5 : 0.999)})
                              : 0;
    if (volume < 1e-8 * hull_.rooms[static_cast<std::size_t>(rooms[0])].volume()) {
        return false;
    }
    place = pose_.to_world(place / moved);
    water::Parcel parcel{to_quanta(volume * liquid_.density())};
    if (const int from = rooms[1 - to]; from == outside) {
        parcel = liquid_.take(parcel.mass, place, land_);
    } else {
        water::Parcel& held = bilges_[static_cast<std::size_t>(from)].liquid;
        parcel = {std::min(parcel.mass, held.mass), held.enthalpy};
        held.mass -= parcel.mass;
        find_level(static_cast<std::size_t>(from));
    }
    if (rooms[to] != outside) {
        bilges_[static_cast<std::size_t>(rooms[to])].liquid += parcel;
        find_level(static_cast<std::size_t>(rooms[to]));
    } else if (water::Sea* sea = liquid_.resting_sea_at(place, land_.potential)) {
        liquid_.give_to(*sea, parcel);
    } else {
        liquid_.give(parcel, place, pose_.rotation.rotate(jet / moved), land_);
    }
    return parcel.mass > 0;
}

bool Afloat::flood() {
    for (std::size_t room = 0; room < bilges_.size(); ++room) {
        bilges_[room].place = pose_.to_world(bilges_[room].anchor);
        find_level(room);
        // The last bubble finds its way out, or it would stop all flow through the room.
        if (space_in(room) < 5 * least_space * hull_.rooms[room].volume()) {
            bilges_[room].air = std::min(bilges_[room].air, space_in(room));
        }
    }
    bool flows = false;
    for (std::span<const Gap> rest = bilges_.empty() ? std::span<const Gap>() : hull_.gaps;
         !rest.empty();) {
        const auto end = std::ranges::find_if(rest, [&](const Gap& gap) {
            return gap.room != rest[0].room || gap.beyond != rest[0].beyond;
        });
        vent({rest.begin(), end});
        flows = flow_through({rest.begin(), end}) || flows;
        vent({rest.begin(), end});
        rest = {end, rest.end()};
    }
    return flows;
}

} // namespace scoria
