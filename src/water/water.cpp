#include "water/water.h"

#include "core/check.h"

namespace scoria::water {
namespace {

constexpr std::size_t most_seas = 255;

// In two's complement, which a MassTotal's sums keep exact.
MassTotal times(std::int64_t count, Mass unit) {
    const Mass size = count < 0 ? 0 - static_cast<Mass>(count) : static_cast<Mass>(count);
    const Mass mask = 0xFFFFFFFFU;
    MassTotal product{(size & mask) * (unit & mask), (size >> 32U) * (unit >> 32U)};
    for (const Mass middle : {(size & mask) * (unit >> 32U), (size >> 32U) * (unit & mask)}) {
        product += MassTotal{middle << 32U, middle >> 32U};
    }
    return count < 0 ? MassTotal{} -= product : product;
}

template <class T>
bool lies_within(const FieldOf<T>& field, T least, T most) {
    return std::ranges::all_of(field, [&](T value) { return value >= least && value <= most; });
}

bool is_sound(const Brick& brick, std::size_t seas, std::size_t pockets) {
    constexpr float huge = 1e20F;
    const auto fastest = static_cast<float>(max_speed);
    const Place place =
        max(brick.place, -max(brick.place, Place{1, 1, 1} * -(std::int64_t{1} << 62)));
    return lies_within(brick.mass, 0, 2 * fullest) && lies_within(brick.borrowed, 0, fullest) &&
           lies_within(brick.head, -huge, huge) && lies_within(brick.enthalpy, -huge, huge) &&
           lies_within(brick.potential, -huge, huge) && lies_within(brick.span, 1e-12F, huge) &&
           std::ranges::all_of(
               brick.room, [](float room) { return room == 0 || (room >= 0.01F && room <= 1); }) &&
           std::ranges::all_of(brick.aperture,
                               [](const Field& field) { return lies_within(field, 0.0F, 1.0F); }) &&
           std::ranges::all_of(
               brick.velocity,
               [&](const Field& field) { return lies_within(field, -fastest, fastest); }) &&
           std::ranges::all_of(brick.pocket,
                               [&](std::uint16_t pocket) { return pocket <= pockets; }) &&
           std::ranges::all_of(std::array{brick.speed, brick.bulk_speed, brick.calm, brick.quiet,
                                          brick.unwanted, brick.calming},
                               [&](float value) { return value >= 0 && value <= huge; }) &&
           brick.sea <= seas && (brick.sea > 0 || !brick.of_sea.any()) && brick.lent >= 0 &&
           brick.lent <= std::int64_t{cell_count} * full &&
           std::max({place.x, place.y, place.z}) < std::int64_t{1} << 40;
}

void visit_brick(Archive& archive, Brick& brick) {
    archive.bytes(&brick.lent, offsetof(Brick, imprint) - offsetof(Brick, lent));
    if (brick.is(Brick::awake)) {
        brick.imprint.spoil();
    }
    archive.seldom(brick.imprint,
                   [&](Archive& part) { part.bytes(&brick, offsetof(Brick, place)); });
}

} // namespace

Water::Water(Memory& memory)
    : bricks_(&memory), seas_(&memory), pockets_(&memory), awake_(&memory), near_(&memory),
      reached_(&memory), roots_(&memory) {}

void Water::begin(MaterialIndex row, double density, double cell, Vec3 anchor, float enthalpy,
                  const Land& land) {
    material_ = row;
    cell_ = cell;
    unit_ = std::max<Mass>(to_quanta(density * cell * cell * cell / full), 1);
    anchor_ = anchor;
    datum_ = land.potential.at(anchor);
    usual_enthalpy_ = enthalpy;
}

Place Water::place_of(Vec3 point) const {
    const auto along = [&](double metres) {
        return static_cast<std::int64_t>(
            std::floor(std::clamp(metres, -4 * max_coordinate, 4 * max_coordinate) / cell_));
    };
    return {along(point.x), along(point.y), along(point.z)};
}

Brick* Water::find(Place brick) const {
    const auto found = bricks_.find(brick);
    return found != bricks_.end() ? const_cast<Brick*>(&found->second) : nullptr;
}

Amount Water::amount() const {
    std::int64_t units = 0;
    double heat = 0;
    for (const auto& [place, brick] : bricks_) {
        for (int cell = 0; cell < cell_count; ++cell) {
            units += brick.mass[cell] - brick.borrowed[cell];
            heat += static_cast<double>(brick.mass[cell]) * brick.enthalpy[cell];
        }
    }
    for (const Sea& sea : seas_) {
        units += sea.balance;
        heat += sea.heat;
    }
    return {times(units, unit_) += times(loose_, 1), heat * to_kilograms(unit_) + loose_heat_};
}

void Water::forget_spent_pockets() {
    if (std::ranges::any_of(pockets_, [](const Pocket& pocket) { return pocket.air > 0; })) {
        return;
    }
    pockets_.clear();
    for (auto& [place, brick] : bricks_) {
        if (std::ranges::max(brick.pocket) != 0) {
            brick.pocket = {};
            brick.imprint.spoil();
        }
    }
}

double Water::level_of(const Sea& sea, const Potential& potential) const {
    const double gained =
        static_cast<double>(sea.balance + sea.lent) / full * cell_ * cell_ * cell_;
    return potential.at(sea.top) - datum_ + length(potential.gravity(sea.top)) * gained / sea.area;
}

// Each has its place before it, so that a restore can find the brick that may still be the same.
void Water::visit_bricks(Archive& archive) {
    const std::size_t count = archive.count(bricks_.size(), offsetof(Brick, imprint));
    if (!archive.loading()) {
        for (auto& [place, brick] : bricks_) {
            archive.value(brick.place);
            visit_brick(archive, brick);
        }
        return;
    }
    is_listed_ = false;
    Bricks spare = std::exchange(bricks_, Bricks(&memory()));
    for (std::size_t left = count; left > 0; --left) {
        Place place;
        archive.value(place);
        const bool can_spare = !spare.empty() && PlaceOrder()(spare.begin()->first, place);
        auto node = spare.extract(
            can_spare && !spare.contains(place) ? spare.begin() : spare.try_emplace(place).first);
        Brick& brick = node.mapped();
        node.key() = brick.place = place;
        visit_brick(archive, brick);
        if ((!archive.trusted() && !is_sound(brick, seas_.size(), pockets_.size())) ||
            !bricks_.insert(std::move(node)).inserted) {
            refuse("a brick of water has a value that is out of range");
        }
    }
}

void Water::visit(Archive& archive, ShapeLinks& shapes, std::size_t material_count) {
    archive.values(material_, cell_, unit_, anchor_, datum_, usual_enthalpy_, is_mixed_, loose_,
                   loose_heat_, woken_.cells, woken_.center);
    archive.array(pockets_);
    const std::size_t sea_count = archive.count(seas_.size(), sizeof(Pose));
    while (seas_.size() != sea_count) {
        seas_.size() < sea_count ? void(seas_.emplace_back(memory())) : seas_.pop_back();
    }
    for (Sea& sea : seas_) {
        sea.visit(archive, shapes);
    }
    visit_bricks(archive);
    if (!archive.loading()) {
        return;
    }
    check_range("the material of grid water", material_, 0,
                static_cast<double>(material_count) - 1);
    check_range("the number of seas", static_cast<double>(seas_.size()), 0, most_seas);
    check_range("the cell of grid water", cell_, 1e-3, 1e3, "m");
    check_range("the unit of grid water", static_cast<double>(unit_), 1, 1e15);
    check_range("loose water", static_cast<double>(loose_), -4e18, 4e18);
    check_position("the anchor of grid water", anchor_);
    check_range("the density of grid water", density(), 1e-3, 1e9, "kg/m³");
    check_range("the datum of grid water", datum_, -1e18, 1e18);
    check_range("the enthalpy of grid water", usual_enthalpy_, -1e15, 1e15, "J/kg");
    check_finite("a number of grid water", loose_heat_ + length(woken_.center));
    for (const Pocket& pocket : pockets_) {
        check_range("trapped air", pocket.air, 0, 1e30, "m³");
        check_range("the pressure of trapped air", pocket.gauge, -air_pressure, 1e12, "Pa");
    }
}

} // namespace scoria::water
