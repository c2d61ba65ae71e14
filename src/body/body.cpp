#include "body/body.h"

#include "body/cells.h"
#include "body/flesh.h"
#include "body/fuel.h"
#include "core/check.h"
#include "geometry/built_shape.h"

namespace scoria {
namespace {

constexpr double max_mass = 1e27; // kg; with room for hundreds in a MassTotal.
constexpr int sample_count = 4096;

// A mountain outweighs what one 64-bit Mass can count.
MassTotal to_total(double kilograms) {
    const double unit = MassTotal{0, 1}.kilograms();
    const double high = std::floor(kilograms / unit);
    return {to_quanta(kilograms - high * unit), static_cast<std::uint64_t>(high)};
}

// Points that cover a box evenly and, unlike a lattice, never line up with a thin wall (Roberts
// 2018, "The unreasonable effectiveness of quasirandom sequences").
Vec3 sample_point(const Bounds& box, int index) {
    constexpr Vec3 stride{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        const double turns = 0.5 + stride[axis] * index;
        point[axis] = box.min[axis] + (turns - std::floor(turns)) * box.size()[axis];
    }
    return point;
}

template <class Weigh>
double share_of(const Bounds& box, const Weigh& weigh) {
    double passed = 0;
    for (int index = 0; index < sample_count; ++index) {
        passed += weigh(sample_point(box, index));
    }
    return passed / sample_count;
}

} // namespace

void Body::make_of(const MaterialTable& materials, MaterialIndex row, double celsius, double air) {
    materials.check_phase(row, Phase::solid);
    const Material& substance = materials[row];
    const double kilograms = substance.density(Phase::solid) * surface.shape->solidity().volume;
    check_range("the body's mass", kilograms, 0, max_mass, "kg");
    inert = false;
    material = row;
    mass = to_total(kilograms);
    enthalpy = substance.enthalpy(Phase::solid,
                                  substance.starting_temperature(Phase::solid, celsius, air));
}

bool Body::reshaped() const {
    return cells && cells->reshaped();
}

const Shape& Body::shape() const {
    if (reshaped()) {
        return cells->shape();
    }
    return bent ? *bent : *surface.shape;
}

std::uint64_t Body::form_key() const {
    if (reshaped()) {
        return cells->key();
    }
    return bent ? bent->key() : surface.digest;
}

Vec3 Body::center() const {
    return reshaped() ? cells->inertia().center : shape().solidity().center;
}

Spread Body::spread() const {
    if (!reshaped()) {
        return spread_of(*surface.shape);
    }
    const auto [diagonal, across] = cells->inertia().per_kilogram;
    const double total = (diagonal.x + diagonal.y + diagonal.z) / 2;
    return {Vec3{total, total, total} - diagonal, -across};
}

double Body::radius_about(Vec3 local) const {
    const Bounds bounds = shape().bounds();
    return bounds.empty() ? 0 : length(max(bounds.max - local, local - bounds.min));
}

Twist Body::twist_at_center(double rate) const {
    const Twist twist = motion.twist(rate);
    return {twist.at(motion.pose().rotation.rotate(center())), twist.spin};
}

void Body::release(const Pose& pose, const Twist& at_center) {
    check_pose(pose);
    check_velocity("velocity", at_center.velocity);
    check_length("spin", at_center.spin, max_spin, "rad/s");
    motion.release(pose, {at_center.at(-pose.rotation.rotate(center())), at_center.spin});
}

std::span<const Vec3> Body::sample_matter(std::span<Vec3> room) const {
    const Shape& shape = this->shape();
    std::size_t count = 0;
    for (int index = 0; index < sample_count && count < room.size(); ++index) {
        room[count] = sample_point(shape.bounds(), index);
        count += shape.contains(room[count]) ? 1U : 0U;
    }
    return room.first(count);
}

double Body::mass_within(const Region& other) const {
    const Shape& shape = this->shape();
    const Pose& pose = motion.pose();
    if (mass == MassTotal{} || !region().bounds().overlaps(other.bounds())) {
        return 0;
    }
    // Samples are taken in the body's frame, so they ride with it.
    const Quat undo = pose.rotation.inverse();
    const Region local{other.shape,
                       {pose.to_local(other.pose.position), undo * other.pose.rotation}};
    const Bounds shared = shape.bounds().clipped(local.bounds());
    if (shared.empty()) {
        return 0;
    }
    // Where fire has been, matter is as dense as there is of it left.
    const auto weight = [&](Vec3 point) -> double {
        if (!shape.contains(point)) {
            return 0;
        }
        const Patch* patch =
            fuel ? &fuel->patches[fuel->nearest(rest_of(point).as<float>())] : nullptr;
        return patch != nullptr ? patch->share(patch->mass()) : 1;
    };
    const auto in_both = [&](Vec3 point) { return local.contains(point) ? weight(point) : 0; };
    if (shared == shape.bounds()) {
        // As a share of the samples in the body, one that is wholly inside reads exactly.
        const double outside =
            share_of(shared, [&](Vec3 point) { return local.contains(point) ? 0 : weight(point); });
        if (outside == 0) {
            return mass.kilograms();
        }
        const double inside = share_of(shared, in_both);
        return mass.kilograms() * inside / (inside + outside);
    }
    const Vec3 size = shared.size();
    const double volume = share_of(shared, in_both) * size.x * size.y * size.z;
    double whole = shape.solidity().volume;
    if (fuel) {
        whole *=
            (share_of(shape.bounds(), weight) + 1e-12) /
            (share_of(shape.bounds(), [&](Vec3 point) { return shape.contains(point) ? 1 : 0; }) +
             1e-12);
    }
    return volume > 0 ? mass.kilograms() * std::min(volume / whole, 1.0) : 0;
}

void Body::take_after(const Body& whole) {
    mask = whole.mask;
    inert = whole.inert;
    material = whole.material;
    can = whole.can;
    dials = whole.dials;
    damp = whole.damp;
    cell_size = whole.cell_size;
    has_melted = whole.has_melted;
    casting = whole.casting;
    frailty.pattern = whole.frailty.pattern;
}

void Body::check(const MaterialTable& materials, Moment now) const {
    motion.check(now);
    materials.check_row(material);
    check_range("a body's rest", static_cast<int>(footing.rest), 0, static_cast<int>(Rest::afloat));
    check_range("the time that a body has been still", footing.still, 0, max_time, "s");
    check_pose(footing.still_at);
    check_finite("a body's support", length(footing.support.velocity + footing.support.spin));
    if (motion.dynamic() && inert) {
        refuse("a dynamic body has no material");
    }
    check_range("a body's mass", mass.kilograms(), 0, max_mass, "kg");
    check_range("can", can, 0, can_all);
    check_range("pattern", static_cast<std::uint32_t>(frailty.pattern), 0,
                static_cast<int>(Pattern::splinters));
    check_range("pieces", frailty.pieces, 0, most_pieces);
    check_range("the time of a body's break", frailty.broken_at, 0, max_time, "s");
    check_range("a body's vigour", frailty.vigour, 0, 1);
    check_range("cell", cell_size, 0, max_coordinate, "m");
    check_finite("the heat of a body's melt", melt.heat);

    check_range("a body's enthalpy", enthalpy, -1e12, 1e12, "J/kg");
}

void Body::visit_footing(Archive& archive) {
    motion.visit_kind(archive);
    if (motion.dynamic()) {
        archive.values(footing.rest, footing.told_asleep, footing.still, footing.still_at,
                       footing.support);
    }
}

void Body::visit(Archive& archive, ShapeLinks& shapes) {
    shapes.link(archive, surface);
    motion.visit(archive);
    if (archive.loading()) {
        footing = {};
    }
    archive.values(mask, inert, material, mass, enthalpy);
}

} // namespace scoria
