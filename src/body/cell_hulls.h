#pragma once

#include "body/cell_skin.h"
#include "body/slots.h"

namespace scoria {

/// A hull for each brick, or for each of its octants where it is hollow. One is kept until its
/// matter has moved noticeably, so they are state.
class CellHulls {
public:
    explicit CellHulls(CellGrid& grid);

    /// Call `gather` after the last of these, and once the empty bricks are gone.
    void update(std::uint32_t brick, const CornerCells& cells, const BrickSkin& skin);
    void gather();
    void reserve(std::size_t bricks);
    void clear();

    std::span<const CellHull> all() const { return list_; }
    std::uint64_t key() const { return key_; }

    void visit(Archive& archive, std::uint32_t brick);

    static constexpr std::size_t most_points = 32;

    /// In the body's frame.
    struct Hull {
        std::array<Vec3f, most_points> points;
        std::uint32_t count = 0;

        // These follow from the points.
        std::uint64_t key = 0;
        CellBox box;
        bool is_box = false;

        std::span<const Vec3f> used() const { return {points.data(), count}; }
        void finish();
    };

private:
    class Outline;

    void renew(std::uint32_t& slot, const Outline& outline, Vec3 corner);
    void release(std::uint32_t& slot);
    const Hull* box_of(std::uint32_t brick) const;

    CellGrid& grid_;
    Slots<Hull> hulls_;
    Vector<Hull> rows_; // Boxes side by side, joined.
    Vector<CellHull> list_;
    std::uint64_t key_ = 0;
};

} // namespace scoria
