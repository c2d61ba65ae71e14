// Digging into a body, and building on to it.

#include "world/waters.h"

namespace scoria {
namespace {

// A shape of parts that nothing has been done to can take one more; a cut must come last.
bool is_open_to(const ShapeSource& source, bool cuts) {
    return source.kind == ShapeKind::parts && source.thickness == 0 && source.pose == Pose{} &&
           source.scale == Vec3{1, 1, 1} &&
           (cuts || std::ranges::none_of(source.parts, &ShapePart::cut));
}

// Sampled in the tool alone, which is far finer than the difference of two whole volumes.
double volume_changed(const Shape& before, const Shape& tool, bool cuts) {
    constexpr int across = 6;
    const Bounds box = cuts ? tool.bounds().clipped(before.bounds()) : tool.bounds();
    const Vec3 step = box.size() / across;
    int count = 0;
    for (int part = 0; part < across * across * across && !box.empty(); ++part) {
        const water::Place place{part % across, part / across % across, part / (across * across)};
        const Vec3 corner = box.min + Vec3{step.x * static_cast<double>(place.x),
                                           step.y * static_cast<double>(place.y),
                                           step.z * static_cast<double>(place.z)};
        for (int index = 0; index < water::samples_in_a_cell; ++index) {
            const Vec3 point = water::sample_in({corner, corner + step}, index);
            count += tool.contains(point) && before.contains(point) == cuts ? 1 : 0;
        }
    }
    return count > 0 ? step.x * step.y * step.z * count / water::samples_in_a_cell : 0;
}

} // namespace

void World::edit_body(Handle handle, const ShapeRef& tool, const Pose& pose, bool cuts) {
    Body& body = state_.bodies.at(handle);
    check_pose(pose);
    if (body.reshaped() || body.fuel) {
        refuse("the body has melted, or fire has reached it, and so it can be neither cut nor "
               "added to");
    }
    const Pose& frame = body.motion.pose();
    const ShapePart inner{tool};
    ShapeSource source;
    source.kind = ShapeKind::parts;
    source.parts = {&inner, 1};
    source.pose = {frame.to_local(pose.position),
                   normalized(frame.rotation.inverse() * pose.rotation)};
    const ShapeRef placed = make_shape(source, memory_, simd_);

    const ShapeSource& old = body.surface.shape->source();
    Vector<ShapePart> parts(1, {body.surface.shape}, &memory_);
    if (is_open_to(old, cuts)) {
        parts.assign(old.parts.begin(), old.parts.end());
    }
    parts.push_back({placed, cuts});
    source.parts = parts;
    source.pose = {};
    Body edited(memory_);
    edited.surface = share(make_shape(source, memory_, simd_), memory_);
    particles_->admit(*edited.surface.shape);
    edited.motion.release({}, {});
    if (body.motion.dynamic()) {
        if (edited.surface.shape->solidity().volume == 0) {
            refuse("that would leave nothing of the body; destroy it instead");
        }
        mechanics_.prepare(edited);
    }
    const double volume = body.inert ? 0 : volume_changed(*body.surface.shape, *placed, cuts);
    const Bounds bounds = pose.to_world(tool->bounds());

    memory_.borrow_for([&] {
        if (body.wash.blocks) {
            waters_->before_edit(bounds);
        }
        // Its heat evens out, and its dents come out.
        const Amount whole = body.amount();
        body.enthalpy =
            body.cells ? (whole.heat - body.melt.heat) / body.mass.kilograms() : body.enthalpy;
        body.cells = nullptr;
        body.bent = nullptr;
        Amount change;
        change.add(
            to_quanta(std::min({volume * state_.materials[body.material].density(Phase::solid),
                                1e10, cuts ? 0.999 * body.mass.kilograms() : infinity})),
            body.enthalpy);
        cuts ? body.mass -= change.mass : body.mass += change.mass;
        state_.ledger.book(cuts ? Cause::taken : placing_cause(), change);
        body.surface = edited.surface;
        mechanics_.forget(handle);
        displace(handle, bounds);
        wake_body(handle);
        wake_bodies(bounds);
        note_warmth();
        waters_->after_edit(handle, bounds);
    });
}

} // namespace scoria
