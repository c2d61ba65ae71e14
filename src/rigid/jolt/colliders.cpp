#include "rigid/jolt/colliders.h"

#include "body/cells.h"
#include "body/flesh.h"
#include "geometry/built_shape.h"
#include "geometry/contour.h"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace scoria {
namespace {

constexpr int tile_cells = 16;                 // Along each side.
constexpr double tiles_across = 5;             // A body that reaches over more gets coarser ones.
constexpr double cell_hull_tolerance = 0.0005; // m
constexpr std::size_t most_tiles = 4096;
constexpr std::size_t most_facets = 1'000'000;

constexpr double most_play = 0.0008; // m

// A casting that met its mould exactly would jam in it.
void draw_in(std::span<Vec3> points, double play) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    const Vec3 size = max(bounds.size(), Vec3{1, 1, 1} * (4 * play));
    for (Vec3& point : points) {
        point -= over(point - bounds.center(), size) * (2 * play);
    }
}

double finest_cell(const Shape& shape) {
    return std::clamp(largest(shape.bounds().size()) / 256, 0.004, 0.0625);
}

} // namespace

bool Colliders::is_vast(const Actor& actor) {
    if (actor.dynamic() || actor.body->reshaped()) {
        return false;
    }
    const ShapeSource& source = actor.body->shape().source();
    const std::size_t facets = std::size_t{2} * source.columns * source.rows;
    return source.thickness == 0 &&
           (source.kind == ShapeKind::callback || form_of(*actor.body->surface.shape).is_vast() ||
            (source.kind == ShapeKind::heights && facets > most_facets));
}

Collider Colliders::of(const Actor& actor, std::span<const Actor> actors) {
    Collider collider;
    if (actor.body->reshaped()) {
        collider = of_reshaped(actor);
    } else if (actor.body->bent && actor.body->bent->differs()) {
        collider = of_bent(actor);
    } else if (is_vast(actor)) {
        collider = of_vast(actor, actors);
    } else {
        collider = whole(actor.body->surface.shape, actor.dynamic());
    }
    if (collider.shape != nullptr) {
        return collider;
    }
    return actor.dynamic() ? make_hull({&actor.center, 1}, 0.001)
                           : Collider{new JPH::EmptyShape(), {}};
}

Colliders::Source& Colliders::entry_for(const ShapeRef& shape, bool dynamic) {
    // A later shape may have the address of one that is gone.
    const std::pair key(shape.get(), dynamic);
    const auto found = sources_.find(key);
    if (found != sources_.end() && found->second.shape.expired()) {
        sources_.erase(found);
    }
    if (sources_.size() >= sweep_at_) {
        std::erase_if(sources_, [](const auto& entry) { return entry.second.shape.expired(); });
        sweep_at_ = 2 * sources_.size() + 1;
    }
    Source& source = sources_.try_emplace(key, memory_).first->second;
    source.shape = shape;
    return source;
}

const Collider& Colliders::whole(const ShapeRef& shape, bool dynamic) {
    Source& source = entry_for(shape, dynamic);
    if (!source.whole) {
        source.whole = make_collider(*shape, dynamic, memory_);
    }
    return *source.whole;
}

Collider Colliders::of_reshaped(const Actor& actor) {
    const Cells& cells = *actor.body->cells;
    Reshaped& kept = reshaped_.try_emplace(actor.handle.index(), memory_).first->second;
    if (kept.whole.shape != nullptr && kept.form_key == cells.key()) {
        return kept.whole;
    }
    hulls_.clear();
    parts_.clear();
    for (const CellHull& hull : cells.hulls()) {
        const auto found = std::ranges::lower_bound(kept.hulls, hull.key, {}, &KeyedHull::key);
        if (found != kept.hulls.end() && found->key == hull.key) {
            hulls_.push_back(*found);
        } else {
            points_.resize(hull.points.size());
            std::ranges::transform(hull.points, points_.begin(), &Vec3f::as<double>);
            if (actor.body->casting) {
                draw_in(points_, std::min(0.06 * cells.size(), most_play));
            }
            hulls_.push_back({hull.key, make_hull(points_, cell_hull_tolerance)});
        }
        parts_.push_back(hulls_.back().hull);
    }
    std::ranges::sort(hulls_, {}, &KeyedHull::key);
    kept.whole = make_compound(parts_);
    kept.form_key = cells.key();
    std::swap(kept.hulls, hulls_);
    return kept.whole;
}

Collider Colliders::of_bent(const Actor& actor) {
    const BentShape& bent = *actor.body->bent;
    Reshaped& kept = reshaped_.try_emplace(actor.handle.index(), memory_).first->second;
    if (kept.whole.shape == nullptr || kept.form_key != bent.key()) {
        parts_.clear();
        for (const Vector<Vec3>& points : bent.hulls()) {
            parts_.push_back(make_hull(points, 0.002 * largest(bent.bounds().size())));
        }
        kept.whole = make_compound(parts_);
        kept.form_key = bent.key();
    }
    return kept.whole;
}

void Colliders::want_tiles(const Bounds& region, double finest) {
    std::int64_t level = 0;
    double side = finest * tile_cells;
    for (; largest(region.size()) > tiles_across * side; ++level) {
        side *= 2;
    }
    const auto tile_of = [side](Vec3 point) {
        return Vec3{std::floor(point.x / side), std::floor(point.y / side),
                    std::floor(point.z / side)}
            .as<std::int64_t>();
    };
    // A tile's triangles begin a little before it, and may end a little short.
    const Bounds wider = region.grown(side / tile_cells);
    const auto first = tile_of(wider.min);
    const auto last = tile_of(wider.max);
    for (std::int64_t z = first.z; z <= last.z; ++z) {
        for (std::int64_t y = first.y; y <= last.y; ++y) {
            for (std::int64_t x = first.x; x <= last.x; ++x) {
                wanted_.push_back({level, x, y, z});
            }
        }
    }
}

Collider Colliders::of_vast(const Actor& actor, std::span<const Actor> actors) {
    const Shape& shape = actor.body->shape();
    const double finest = finest_cell(shape);
    const Pose undo{actor.pose.to_local({}), actor.pose.rotation.inverse()};
    wanted_.clear();
    for (const Actor& other : actors) {
        const Bounds region =
            undo.to_world(other.reach.grown(actor.travel)).clipped(shape.bounds().grown(finest));
        if (other.dynamic() && !region.empty()) {
            want_tiles(region, finest);
        }
    }
    std::ranges::sort(wanted_);
    wanted_.erase(std::unique(wanted_.begin(), wanted_.end()), wanted_.end());

    auto& tiles = entry_for(actor.body->surface.shape, false).tiles;
    if (tiles.size() > most_tiles + 2 * wanted_.size()) {
        tiles.clear();
    }
    parts_.clear();
    for (const TileKey& key : wanted_) {
        if (!tiles.contains(key)) {
            const double edge = std::ldexp(finest, static_cast<int>(key[0]));
            const Vec3 place = Vector3<std::int64_t>{key[1], key[2], key[3]}.as<double>();
            Facets facets(memory_);
            facets.solid = contour_cube(form_of(shape), place * (edge * tile_cells), edge,
                                        tile_cells, memory_);
            tiles.emplace(key, make_triangles(facets));
        }
        parts_.push_back(tiles.at(key));
    }
    return make_compound(parts_);
}

} // namespace scoria
