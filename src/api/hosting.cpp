// What a host's own engine needs: its bodies' loads, the list for its renderer, queries and breaks.

#include "api/arguments.h"
#include "body/flight.h"
#include "world/break_log.h"
#include "world/prober.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(SCORIA_SORT_WATER == static_cast<int>(Sort::water) &&
              sizeof(Handle) == sizeof(scoria_body));

MirrorMark mark_of(Handle handle, const State& state) {
    const Body& body = state.bodies.at(handle);
    const Twist twist = body.twist_at_center(state.latest_rate());
    const Amount amount = body.amount();
    return {handle, state.now().seconds(), twist.velocity,
            Principal::of(body.spread(), body.moving_mass())
                .momentum(body.motion.pose().rotation, twist.spin),
            amount.heat / std::max(amount.mass.kilograms(), to_kilograms(1))};
}

scoria_hit to_hit(const Encounter& found) {
    return {static_cast<uint32_t>(found.sort),
            0,
            {found.body.id},
            {found.material.id},
            to_c(found.position),
            to_c(found.normal),
            to_c(found.velocity),
            found.distance,
            found.share,
            found.temperature};
}

} // namespace

scoria_status scoria_body_mirror(scoria_world world, scoria_body body, scoria_vec3 position,
                                 scoria_quat rotation, scoria_vec3 velocity, scoria_vec3 spin) {
    return with_input(
        world, std::tuple(body, position, rotation, velocity, spin),
        [&](World& self, Instance& instance) {
            const Handle handle{body.id};
            Vector<MirrorMark>& marks = instance.mirror_marks;
            marks.resize(std::max<std::size_t>(marks.size(), self.state().bodies.slot_count()));
            self.mirror(handle, from_c(position, rotation), {from_c(velocity), from_c(spin)});
            marks[handle.index()] = mark_of(handle, self.state());
        });
}

scoria_status scoria_body_get_load(scoria_world world, scoria_body body, scoria_body_load* load) {
    return with_world(world, [&](World& self, Instance& instance) {
        const Handle handle{body.id};
        const Body& own = self.state().bodies.at(handle);
        if (handle.index() >= instance.mirror_marks.size() ||
            instance.mirror_marks[handle.index()].body != handle) {
            refuse("the body has not been mirrored; call scoria_body_mirror before the step");
        }
        const MirrorMark& before = instance.mirror_marks[handle.index()];
        const MirrorMark now = mark_of(handle, self.state());
        scoria_body_load result{};
        if (const double seconds = now.time - before.time; seconds > 0) {
            const Vec3 gravity = self.state().gravity_at(own.motion.pose().to_world(own.center()));
            const Vec3 acceleration = (now.velocity - before.velocity) / seconds - gravity;
            const double mass = own.mass.kilograms();
            result = {0, to_c(acceleration * mass),
                      to_c((now.angular_momentum - before.angular_momentum) *
                           (mass / (own.moving_mass() * seconds))),
                      (now.enthalpy - before.enthalpy) * mass};
        }
        write_result("load", load, result);
    });
}

scoria_status scoria_bodies_map(scoria_world world, double share, scoria_body_view* view) {
    return with_world(world, [&](World& self, Instance& instance) {
        check_range("share", share, 0, 1);
        const std::size_t size = size_of("view", view, false);
        const HandlePool<Body>& bodies = self.state().bodies;
        BodyViews& views = instance.views.bodies;
        make_room(views.former, bodies.slot_count());
        make_room(views.changed, bodies.slot_count());
        make_room(views.gone, views.poses.size());
        std::swap(views.poses, views.former);
        views.poses.clear();
        views.changed.clear();
        views.gone.clear();
        for (const scoria_body_pose& former : views.former) {
            if (!bodies.holds({former.body.id})) {
                views.gone.push_back(former.body);
            }
        }
        auto former = views.former.begin(); // Both are in order of slot.
        bodies.for_each([&](Handle handle, const Body& body) {
            while (former != views.former.end() &&
                   Handle{former->body.id}.index() < handle.index()) {
                ++former;
            }
            const std::uint64_t key = body.form_key();
            if (former == views.former.end() || former->body.id != handle.id ||
                former->mesh_key != key) {
                views.changed.push_back(static_cast<uint32_t>(views.poses.size()));
            }
            const Pose pose = body.motion.pose_within_step(share);
            views.poses.push_back({{handle.id},
                                   bodies.label(handle).user_data,
                                   key,
                                   to_c(pose.position),
                                   to_c(pose.rotation)});
        });
        copy_out(view,
                 {0, views.poses.data(), views.changed.data(), views.gone.data(),
                  static_cast<uint32_t>(views.poses.size()),
                  static_cast<uint32_t>(views.changed.size()),
                  static_cast<uint32_t>(views.gone.size())},
                 size);
    });
}

scoria_status scoria_query_ray(scoria_world world, scoria_vec3 from, scoria_vec3 to, uint32_t sorts,
                               scoria_body except, scoria_hit* hit) {
    return with_world(world, [&](World& self) {
        required("hit", hit) =
            to_hit(Prober(self, sorts, {except.id}).cast(from_c(from), from_c(to)));
    });
}

scoria_status scoria_query_overlap(scoria_world world, scoria_capsule capsule, uint32_t sorts,
                                   scoria_body except, scoria_hit* hits, uint32_t capacity,
                                   uint32_t* count) {
    return with_world(world, [&](World& self) {
        uint32_t& total = required("count", count);
        array_of("hits", hits, capacity);
        Vector<Encounter> found(&self.memory());
        Prober(self, sorts, {except.id})
            .overlap({from_c(capsule.from), from_c(capsule.to), capsule.radius}, found);
        total = static_cast<uint32_t>(found.size());
        std::ranges::transform(std::span(found).first(std::min(total, capacity)), hits, to_hit);
    });
}

scoria_status scoria_query_points(scoria_world world, const scoria_vec3* points, uint32_t count,
                                  scoria_body except, scoria_probe* probes) {
    return with_world(world, [&](World& self) {
        array_of("probes", probes, count);
        Vector<Vec3> places(&self.memory());
        for (const scoria_vec3 point : array_of("points", points, count)) {
            places.push_back(from_c(point));
        }
        Vector<double> fluxes(count, &self.memory());
        Prober prober(self, SCORIA_SORT_ALL, {except.id});
        prober.find_glare(places, fluxes);
        for (uint32_t index = 0; index < count; ++index) {
            const Feeling felt = prober.feel(places[index], fluxes[index]);
            probes[index] = {felt.depth,     felt.density,     to_c(felt.flow), {felt.material.id},
                             {felt.body.id}, felt.temperature, felt.heat_flux};
        }
    });
}

scoria_status scoria_world_breaks(scoria_world world, const scoria_break** breaks,
                                  uint32_t* count) {
    return with_world(world, [&](World& self, Instance& instance) {
        const scoria_break*& first = required("breaks", breaks);
        uint32_t& size = required("count", count);
        Vector<scoria_break>& view = instance.views.breaks;
        view.clear();
        for (const BreakLog::Entry& entry : self.breaks().all()) {
            const std::span<const Handle> pieces = self.breaks().pieces_of(entry);
            view.push_back({{pieces[0].id},
                            reinterpret_cast<const scoria_body*>(pieces.data()),
                            &entry.order,
                            static_cast<uint32_t>(pieces.size()),
                            sizeof entry.order});
        }
        first = view.data();
        size = static_cast<uint32_t>(view.size());
    });
}

scoria_status scoria_body_break(scoria_world world, scoria_body body, const void* message,
                                uint32_t message_size, scoria_body* pieces, uint32_t capacity,
                                uint32_t* count) {
    const auto* bytes = static_cast<const std::byte*>(message);
    return with_input(world, std::tuple(body, Many{bytes, message_size}), [&](World& self) {
        array_of("pieces", pieces, capacity);
        const std::span<const Handle> made =
            self.follow_break({body.id}, array_of("message", bytes, message_size));
        for (std::size_t index = 0; index < std::min<std::size_t>(made.size(), capacity); ++index) {
            pieces[index] = {made[index].id};
        }
        give_if_wanted(count, static_cast<uint32_t>(made.size()));
    });
}
