#include "stage/subject.h"

#include "stage/shape_frame.h"
#include "stage/stage.h"

#include <numbers>

namespace scoria::stage {
namespace {

using scene::length;
using scene::Pose;

Box placed(const Box& box, const Pose& pose) {
    Box result;
    for (const scoria_vec3 corner : box.corners()) {
        result.add(pose.to_world(corner));
    }
    return result;
}

// A free body is followed until a moment after it would land, as nobody can tell what it does then.
std::vector<Pose> poses_in_flight(const scene::BodySpec& body, const scene::Specs& specs) {
    constexpr double aftermath = 0.3, longest_drift = 2; // s
    constexpr int count = 8;
    const scoria_world_def& world = specs.world;
    const Pose& first = body.shape.pose;
    const double pull = -world.gravity.y, climb = body.velocity.y;
    double drop = 0, time = longest_drift;
    if (pull > 1e-3) {
        const double bottom = placed(box_of(body.shape), first).min.y;
        const double ground = world.has_walls   ? world.walls.min.y
                              : world.has_floor ? world.floor_height
                                                : bottom;
        drop = std::max(bottom - ground, 0.0);
        time = (climb + std::sqrt(climb * climb + 2 * pull * drop)) / pull + aftermath;
    }
    time = std::min(time, std::max(specs.duration - body.start, 0.0));
    std::vector<Pose> poses;
    for (int index = 0; index <= count; ++index) {
        const double now = time * index / count;
        scoria_vec3 shift = body.velocity * now;
        if (pull > 1e-3) {
            shift.y = std::max(shift.y - pull * now * now / 2, -drop);
        }
        const scoria_vec3 position = first.position + shift;
        poses.push_back(
            {world.has_walls ? Box{world.walls.min, world.walls.max}.clamp(position) : position,
             first.rotation});
    }
    return poses;
}

std::vector<Pose> poses_of(const scene::BodySpec& body, const scene::Specs& specs) {
    std::vector<Pose> poses;
    poses.reserve(body.path.size());
    for (const scoria_path_key& key : body.path) {
        poses.push_back({key.position, key.rotation});
    }
    if (!poses.empty()) {
        return poses;
    }
    const Pose& first = body.shape.pose;
    const double time = std::max(specs.duration - body.start, 0.0), spin = length(body.spin);
    const int count = body.motion == SCORIA_MOTION_DRIVEN ? 12 : 0;
    poses = body.motion == SCORIA_MOTION_DYNAMIC ? poses_in_flight(body, specs)
                                                 : std::vector<Pose>{first};
    for (int index = 1; index <= count; ++index) {
        const double share = static_cast<double>(index) / count;
        const double half_turn = std::min(spin * time, 2 * std::numbers::pi) * share / 2;
        const scoria_vec3 axis = body.spin * (spin > 0 ? std::sin(half_turn) / spin : 0);
        poses.push_back(
            {first.position + body.velocity * (time * share),
             scoria_quat{axis.x, axis.y, axis.z, std::cos(half_turn)} * first.rotation});
    }
    for (const scene::ActionSpec& action : specs.actions) {
        if (action.kind == scene::ActionSpec::Kind::move && action.body == body.name &&
            action.on.empty()) {
            poses.push_back({action.position, first.rotation});
        }
    }
    return poses;
}

class Forecast {
public:
    explicit Forecast(const scene::Specs& specs) : specs_(specs), world_(specs.world) {
        if (world_.has_walls || world_.has_bounds) {
            const scoria_bounds& limits = world_.has_walls ? world_.walls : world_.bounds;
            room_ = {limits.min, limits.max};
        }
        if (world_.has_floor) {
            room_.min.y = std::clamp(world_.floor_height, room_.min.y, room_.max.y);
        }
        for (const scene::BodySpec& body : specs.bodies) {
            const Box box = box_of(body.shape);
            for (const Pose& pose : poses_of(body, specs)) {
                solids_.push_back(placed(box, pose));
                all_solids_.add(solids_.back());
            }
        }
    }

    std::vector<scoria_vec3> outline() {
        std::vector<Box> seas;
        for (const scene::LiquidSpec& liquid : specs_.liquids) {
            const Box box = in_room(placed(box_of(liquid.shape), liquid.shape.pose));
            if (liquid.solver == SCORIA_SOLVER_GRID && is_sea(box)) {
                seas.push_back(box);
            } else {
                add_fill(box, liquid);
            }
        }
        for (const scene::EmitterSpec& emitter : specs_.emitters) {
            add_stream(emitter);
        }
        add_puddle();
        const bool is_at_sea = !seas.empty() && add_sights(seas);

        // A vast ground or tank is scenery, and only its part near the liquid is of interest.
        const Box near = shown_.is_empty() ? everywhere : shown_.grown(4 * shown_.diagonal());
        const bool is_vast = all_solids_.diagonal() > near.diagonal();
        const Box scope = is_vast ? shown_.grown(shown_.diagonal()) : everywhere;
        for (Box solid : is_at_sea ? std::vector<Box>() : solids_) {
            if (world_.has_floor) {
                solid.min.y = std::min(std::max(solid.min.y, world_.floor_height), solid.max.y);
            }
            show({scope.clamp(solid.min), scope.clamp(solid.max)});
        }
        for (const scene::GravitySpec& gravity : specs_.gravities) {
            const Box box = Box::around(gravity.def.position, {}).grown(gravity.def.radius);
            if (!is_at_sea) {
                show({near.clamp(box.min), near.clamp(box.max)});
            }
        }
        if (world_.has_walls) {
            add_tank(near);
        }
        if (points_.empty()) {
            show(Box::around({0, world_.has_floor ? world_.floor_height : 0, 0}, {0.5, 0, 0.5}));
        }
        return points_;
    }

private:
    static constexpr Box everywhere{{-1e9, -1e9, -1e9}, {1e9, 1e9, 1e9}};

    void show(const Box& box) {
        for (const scoria_vec3 corner : box.corners()) {
            points_.push_back(corner);
        }
        shown_.add(box);
    }

    Box in_room(const Box& box) const { return {room_.clamp(box.min), room_.clamp(box.max)}; }

    bool has_ground() const { return world_.has_floor || world_.has_walls; }

    // Follows liquid in free flight to the ground; or with none, past the bodies or for a while.
    void add_flight(const Box& start, scoria_vec3 velocity, double volume) {
        const double pull = -world_.gravity.y, spacing = world_.particle_spacing;
        const double scale = std::max(start.diagonal(), 12 * spacing);
        double time = std::min(specs_.duration, 2 * scale / std::max(length(velocity), 1e-9));
        if (pull > 1e-3) {
            const bool is_above_solid = all_solids_.min.y < start.min.y;
            const double bottom = has_ground()     ? room_.min.y
                                  : is_above_solid ? all_solids_.min.y
                                                   : start.min.y - 2 * scale;
            const double drop = std::max(start.min.y - bottom, 0.0);
            const double landing = std::sqrt(velocity.y * velocity.y + 2 * pull * drop);
            time = std::min((velocity.y + landing) / pull, specs_.duration);
        } else if (length(world_.gravity) > 1e-3) {
            time = std::min(time, std::sqrt(4 * scale / length(world_.gravity)));
        }
        Box box;
        constexpr int count = 8;
        for (int index = 0; index <= count; ++index) {
            const double now = time * index / count;
            const scoria_vec3 shift = velocity * now + world_.gravity * (now * now / 2);
            box = in_room({start.min + shift, start.max + shift});
            show(box);
        }
        if (has_ground() && pull > 1e-3 && box.min.y < room_.min.y + spacing) {
            landed_.add(box);
            landed_volume_ += volume;
        }
    }

    // As scoria_liquid_fill tells one.
    bool is_sea(const Box& box) const {
        const scoria_vec3 cells = box.size() * (1 / specs_.water.cell);
        return cells.x * cells.y * cells.z > 2e6;
    }

    // Seas and their land are scenery, unless there is nothing else to look at. Returns whether
    // there is.
    bool add_sights(const std::vector<Box>& seas) {
        const double reach = 16 * specs_.water.cell;
        if (specs_.view.target) {
            show(Box::around(*specs_.view.target, {}).grown(reach));
        }
        for (const scene::BodySpec& body : specs_.bodies) {
            const Box box = placed(box_of(body.shape), body.shape.pose);
            const bool is_far = specs_.view.target && length(box.center() - *specs_.view.target) >
                                                          4 * (reach + box.diagonal());
            if (body.motion != SCORIA_MOTION_FIXED && !is_far) {
                show(box.grown(box.diagonal() / 4));
            }
        }
        if (!shown_.is_empty()) {
            return true;
        }
        for (const Box& sea : seas) {
            show(sea);
        }
        return false;
    }

    void add_fill(const Box& box, const scene::LiquidSpec& liquid) {
        add_flight(box, liquid.velocity, box.size().x * box.size().y * box.size().z);
        if (length(world_.gravity) <= 1e-3) { // It will wobble into a ball.
            const double radius = box.diagonal() * 0.4;
            show(in_room(Box::around(box.center(), {radius, radius, radius})));
        }
    }

    void add_stream(const scene::EmitterSpec& emitter) {
        const scoria_emitter_def& def = emitter.def;
        const double time = std::max(std::min(def.stop, specs_.duration) - def.start, 0.0);
        const double radius = std::max(def.radius, 2 * world_.particle_spacing);
        const std::vector<Pose> poses =
            emitter.on.empty() ? std::vector<Pose>(1) : poses_of(specs_.body(emitter.on), specs_);
        for (const Pose& pose : poses) {
            add_flight(Box::around(pose.to_world(def.position), {radius, radius, radius}),
                       scene::rotate(pose.rotation, def.velocity),
                       def.flow * time / static_cast<double>(poses.size()));
        }
    }

    // What lands spreads until it is a few particles deep, unless a body catches it or walls hold
    // it.
    void add_puddle() {
        if (landed_.is_empty()) {
            return;
        }
        const bool may_be_caught = std::ranges::any_of(solids_, [&](const Box& solid) {
            const scoria_vec3 off = solid.clamp(landed_.center()) - landed_.center();
            return off.x == 0 && off.z == 0;
        });
        const double depth =
            has_grid_water(specs_) ? specs_.water.cell : 3 * world_.particle_spacing;
        const double widest = std::sqrt(landed_volume_ / depth) / 2;
        const double reach = std::min(widest, shown_.diagonal() * (may_be_caught ? 0.3 : 0.8));
        Box puddle = Box::around(landed_.center(), {reach, 0, reach});
        puddle.min.y = puddle.max.y = room_.min.y;
        show(in_room(puddle));
    }

    // The whole of its bottom, and as much of its height as the liquid may climb.
    void add_tank(const Box& near) {
        Box tank = room_;
        if (!shown_.is_empty() && world_.gravity.y < -1e-3) {
            const double level = landed_volume_ / (tank.size().x * tank.size().z);
            const double top = std::max(1.25 * level, 1.1 * (shown_.max.y - tank.min.y));
            // It looks better whole, if that takes little more room.
            if (tank.size().y > std::max(1.5 * top, 0.4 * std::max(tank.size().x, tank.size().z))) {
                tank.max.y = tank.min.y + top;
            }
        }
        if (tank.diagonal() < near.diagonal()) {
            show(tank);
        }
    }

    const scene::Specs& specs_;
    const scoria_world_def& world_;
    Box room_ = everywhere; ///< Where liquid can be.
    std::vector<Box> solids_;
    Box all_solids_, shown_, landed_;
    double landed_volume_ = 0;
    std::vector<scoria_vec3> points_;
};

} // namespace

// Asking the engine would use up handles, and so change the world's hash.
Box box_of(const scene::ShapeSpec& shape) {
    Box plain;
    if (shape.mesh) {
        const std::vector<float>& vertices = shape.mesh->vertices;
        for (const std::size_t index : shape.mesh->indices) {
            plain.add(
                scoria_vec3{vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]});
        }
    } else if (shape.heights) {
        plain = Box::around({}, shape.size * 0.5);
        const auto [lowest, highest] = std::ranges::minmax(shape.heights->samples);
        plain.min.y = lowest * shape.size.y;
        plain.max.y = highest * shape.size.y;
    } else if (shape.kind == SCORIA_SHAPE_BOX) {
        plain = Box::around({}, shape.size * 0.5);
    } else if (shape.parts.empty()) {
        const double top = shape.kind == SCORIA_SHAPE_SPHERE ? shape.radius : shape.height / 2;
        plain = Box::around({}, {shape.radius, top, shape.radius});
    }
    for (const scene::ShapeSpec& part : shape.parts) {
        if (!part.cut) {
            plain.add(placed(box_of(part), part.pose));
        }
    }
    Box result;
    result.add(to_shape_frame(shape, plain.is_empty() ? scoria_vec3{} : plain.min));
    result.add(to_shape_frame(shape, plain.is_empty() ? scoria_vec3{} : plain.max));
    return result.grown(shape.thickness / 2);
}

std::vector<scoria_vec3> outline_of_subject(const scene::Specs& specs) {
    return Forecast(specs).outline();
}

} // namespace scoria::stage
