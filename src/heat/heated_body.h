#pragma once

#include "body/body.h"
#include "body/cell_readings.h"
#include "heat/network.h"

namespace scoria {

/// A body's cells as nodes of a network, for one pass of heat.
class HeatedBody {
public:
    HeatedBody(const Body& body, const Material& material, Node first);

    double cell_size() const { return size_; }
    const Bounds& bounds() const { return bounds_; }

    /// Surfaces that are nearer than this touch. A collider follows its surface only this closely.
    double contact_gap() const { return std::max(0.3 * size_, 0.0015); }
    const Material& material() const { return *material_; }

    const Pose& pose() const { return pose_; }

    Node end() const { return end_; }
    Node node(std::size_t brick, std::size_t cell) const {
        return first_ + static_cast<Node>(brick * brick_cells + cell);
    }

    /// Whether a film of its own melt carries heat across small gaps.
    bool is_wet() const { return wet_; }

    /// Puts its cells, and the links between them, into the network.
    void enter(Network& network) const;

    /// m² K/W from a cell to its surface, on which heat lands from `celsius` through `outside`.
    double resistance(const Network& network, Node node, double celsius, double outside,
                      double deepest) const;

    /// That resistance, and the mean of the film that melts behind it in this time, if a cell at
    /// `own` is melting by heat from `celsius`.
    double with_growing_film(double resistance, double own, double celsius, double seconds) const;

    template <class Visit>
    void for_each_patch(const Visit& visit) const {
        for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
            for (const SurfacePatch& patch : bricks_[brick].patches()) {
                visit(node(brick, patch.cell), patch);
            }
        }
    }

    /// Calls `visit(node, is_outside)` for each patch, with whether it lies outside `room`.
    template <class Visit>
    void for_each_patch_about(const Bounds& room, const Visit& visit) const {
        for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
            const Vec3 middle =
                pose_.to_world(origin_ + (bricks_[brick].place.as<double>() + Vec3{0.5, 0.5, 0.5}) *
                                             (brick_side * size_));
            const bool is_clear = room.grown(-1.5 * brick_side * size_).contains(middle);
            for (const SurfacePatch& patch : bricks_[brick].patches()) {
                visit(node(brick, patch.cell),
                      !is_clear && !room.contains(pose_.to_world(patch.point.as<double>())));
            }
        }
    }

    /// Calls `visit(node, center)` for the cells with mass that reach into `bounds`. Both are in
    /// the world's frame.
    template <class Visit>
    void for_each_cell_near(const Bounds& bounds, const Visit& visit) const {
        const Bounds near = bounds.clipped(bounds_).grown(size_);
        const Pose undo{pose_.to_local({}), pose_.rotation.inverse()};
        std::array<Vec3, brick_cells> offsets;
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            const Vector3<std::size_t> place{cell % 4, cell / 4 % 4, cell / 16};
            offsets[cell] = pose_.rotation.rotate(place.as<double>() * size_);
        }
        for_each_brick_near(undo.to_world(near), [&](std::size_t brick) {
            const Vec3 first =
                pose_.to_world(center_of(place_of(bricks_[brick], 0), origin_, size_));
            for (std::size_t cell = 0; cell < brick_cells; ++cell) {
                if (const Vec3 center = first + offsets[cell];
                    near.contains(center) && bricks_[brick].mass[cell] > 0) {
                    visit(node(brick, cell), center);
                }
            }
        });
    }

    /// Calls `visit(node, patch)` for the patches of each brick that `bounds` reaches into.
    template <class Visit>
    void for_each_patch_near(const Bounds& bounds, const Visit& visit) const {
        for_each_brick_near(bounds, [&](std::size_t brick) {
            for (const SurfacePatch& patch : bricks_[brick].patches()) {
                visit(node(brick, patch.cell), patch);
            }
        });
    }

    /// Calls `visit(brick)` with the index of each brick that `bounds`, in its frame, reaches into.
    template <class Visit>
    void for_each_brick_near(const Bounds& bounds, const Visit& visit) const {
        const CellPlace low = brick_of(bounds.min);
        const CellPlace high = brick_of(bounds.max);
        const Vec3 extent = (high - low).as<double>() + Vec3{1, 1, 1};
        if (extent.x * extent.y * extent.z > static_cast<double>(bricks_.size())) {
            for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
                if (const CellPlace place = bricks_[brick].place;
                    min(max(place, low), high) == place) {
                    visit(brick);
                }
            }
            return;
        }
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    if (const std::uint32_t brick = cells_->brick_at({x, y, z});
                        brick != no_brick) {
                        visit(std::size_t{brick});
                    }
                }
            }
        }
    }

    /// Adds what the network's nodes gained to the cells.
    void leave(const Network& network) const;

private:
    CellPlace brick_of(Vec3 point) const;

    Cells* cells_;
    std::span<Brick> bricks_;
    const Material* material_;
    HeatCurve curve_;
    Pose pose_;
    Bounds bounds_;
    Vec3 origin_;
    double size_, layer_density_; // The second is the mass of a whole cell over its depth.
    double conductivity_;
    Node first_, end_;
    bool wet_;
};

} // namespace scoria
