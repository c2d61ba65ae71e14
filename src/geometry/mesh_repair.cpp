#include "geometry/mesh_repair.h"

#include "geometry/edges.h"
#include "geometry/winding.h"

namespace scoria {
namespace {

// Two triangles back to back are where solids abut, and cancel as they should. But if nearly all
// are so, the mesh was doubled for drawing from both sides, and would enclose nothing.
void drop_repeats(Surface& surface) {
    enum class Copy : std::uint8_t { original, reversed, repeated };
    Vector<Copy> copies(surface.triangles.size(), Copy::original, &surface.memory());
    for_each_edge(surface, [&](std::size_t /*low*/, std::span<const EdgeUse> uses) {
        const EdgeUse* original = uses.data();
        bool reversed = false;
        for (const EdgeUse& use : uses.subspan(1)) {
            if (use.opposite != original->opposite) {
                original = &use;
                reversed = false;
            } else if (use.upward != original->upward && !reversed) {
                copies[use.triangle] = Copy::reversed;
                reversed = true;
            } else {
                copies[use.triangle] = Copy::repeated;
            }
        }
    });
    const bool doubled = 10 * std::ranges::count(copies, Copy::reversed) >
                         9 * std::ranges::count(copies, Copy::original);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < copies.size(); ++i) {
        if (copies[i] == Copy::original || (copies[i] == Copy::reversed && !doubled)) {
            surface.triangles[kept++] = surface.triangles[i];
        }
    }
    surface.triangles.resize(kept);
}

struct Neighbours {
    std::array<std::uint32_t, 3> triangles{};
    std::array<bool, 3> disagree{};
    std::uint8_t count = 0;
};

/// Only across edges that have two triangles: at the others, nothing says which belong together.
Vector<Neighbours> find_neighbours(const Surface& surface) {
    Vector<Neighbours> all(surface.triangles.size(), &surface.memory());
    for_each_edge(surface, [&](std::size_t /*low*/, std::span<const EdgeUse> uses) {
        for (std::size_t side = 0; side < 2 && uses.size() == 2; ++side) {
            Neighbours& own = all[uses[side].triangle];
            own.triangles[own.count] = uses[1 - side].triangle;
            own.disagree[own.count++] = uses[0].upward == uses[1].upward;
        }
    });
    return all;
}

/// Triangles that hang together, and face the same way.
struct Patch {
    std::span<const std::uint32_t> triangles;
    double volume = 0;
    bool closed = true;
};

void flip(Surface& surface, std::uint32_t triangle) {
    std::swap(surface.triangles[triangle][1], surface.triangles[triangle][2]);
}

void flip(Surface& surface, Patch& patch) {
    for (const std::uint32_t triangle : patch.triangles) {
        flip(surface, triangle);
    }
    patch.volume = -patch.volume;
}

/// Each patch ends up facing the way that most of its area did. The patches point into `order`.
Vector<Patch> orient_patches(Surface& surface, Vector<std::uint32_t>& order) {
    const Vector<Neighbours> neighbours = find_neighbours(surface);
    Vector<std::int8_t> sense(surface.triangles.size(), 0, &surface.memory());
    Vector<Patch> patches(&surface.memory());
    const Vec3 center = surface.bounds().center();
    order.reserve(surface.triangles.size());
    for (std::uint32_t seed = 0; seed < surface.triangles.size(); ++seed) {
        if (sense[seed] != 0) {
            continue;
        }
        Patch patch;
        double agreeing_area = 0;
        const std::size_t first = order.size();
        sense[seed] = 1;
        order.push_back(seed);
        for (std::size_t next = first; next < order.size(); ++next) {
            const std::uint32_t triangle = order[next];
            if (sense[triangle] < 0) {
                flip(surface, triangle);
            }
            agreeing_area += sense[triangle] * surface.triangle(triangle).area();
            patch.volume += surface.triangle(triangle).volume_from(center);
            const Neighbours& around = neighbours[triangle];
            patch.closed = patch.closed && around.count == 3;
            for (std::size_t i = 0; i < around.count; ++i) {
                if (sense[around.triangles[i]] == 0) {
                    sense[around.triangles[i]] =
                        around.disagree[i] == (sense[triangle] > 0) ? -1 : 1;
                    order.push_back(around.triangles[i]);
                }
            }
        }
        patch.triangles = std::span(order).subspan(first);
        if (agreeing_area < 0) {
            flip(surface, patch);
        }
        patches.push_back(patch);
    }
    return patches;
}

/// A closed patch that faces inward is a cavity if matter surrounds it, and otherwise a mistake.
void turn_stray_patches_outward(Surface& surface, std::span<Patch> patches) {
    const auto faces_inward = [](const Patch& patch) { return patch.closed && patch.volume < 0; };
    if (std::ranges::none_of(patches, faces_inward)) {
        return;
    }
    Surface copy(surface.memory());
    copy.add(surface);
    const TriangleTree tree(std::move(copy));
    const Winding winding(tree);
    for (Patch& patch : patches) {
        const std::size_t stride = patch.triangles.size() / 16 + 1;
        for (std::size_t i = 0; i < patch.triangles.size() && faces_inward(patch); i += stride) {
            const Triangle triangle = surface.triangle(patch.triangles[i]);
            if (winding.at(triangle.center() - triangle.normal() * tree.rounding()) < 0.5) {
                flip(surface, patch);
            }
        }
    }
}

} // namespace

void repair(Surface& surface) {
    drop_repeats(surface);
    Vector<std::uint32_t> order(&surface.memory());
    Vector<Patch> patches = orient_patches(surface, order);
    double volume = 0;
    double gross_volume = 0;
    for (const Patch& patch : patches) {
        volume += patch.volume;
        gross_volume += std::abs(patch.volume);
    }
    if (volume < -1e-9 * gross_volume) {
        for (Patch& patch : patches) {
            flip(surface, patch);
        }
    }
    turn_stray_patches_outward(surface, patches);
}

} // namespace scoria
