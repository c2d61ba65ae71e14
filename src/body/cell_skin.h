#pragma once

// The surface has a quad for each face between a cell with matter and one without, so it is closed
// and shows all that has mass. Its vertices are then moved from the corners of the lattice to where
// the matter ends. Each follows from the 4³ cells around its corner alone.

#include "body/corner_sheets.h"

namespace scoria {

struct SkinVertex {
    Vec3f position; // On the lattice, to a 4096th of a cell.
    Vec3f normal;
    float smoothness = 0; // How far `normal` is better than that of the triangles.
};

/// The part of the surface that belongs to one brick.
class BrickSkin {
public:
    /// Its corners run anticlockwise, and it is split from the first to the third.
    struct Quad {
        std::array<std::uint16_t, 4> vertices;
        std::uint8_t cell, side;
    };

    void build(const CellGrid& grid, std::uint32_t brick, const CornerCells& cells);

    CellPlace first_cell() const { return first_cell_; }

    /// Those that follow each other lie close together, and those of a cell follow each other.
    std::span<const Quad> quads() const { return {quads_.data(), quad_count_}; }

    /// A vertex's number is four times its corner's index, plus its sheet.
    const SkinVertex& vertex(std::size_t number) const { return vertices_[number]; }
    const CornerSheets& sheets(std::size_t corner) const { return *sheets_[corner]; }

    /// Equal keys mean equal skins.
    std::uint64_t key() const { return key_; }

    void write_patches(const CellGrid& grid, Brick& brick) const;

private:
    struct Face {
        Vec3f center, span;
        float area;
    };

    void add_quad(std::uint32_t cell, unsigned side);
    Face face_of(const Quad& quad) const;

    CellPlace first_cell_;
    std::array<const CornerSheets*, brick_corners> sheets_{};
    std::array<SkinVertex, 4 * brick_corners> vertices_;
    std::array<Quad, 240> quads_{}; // As many as a brick has faces.
    std::size_t quad_count_ = 0;
    std::uint64_t key_ = 0;
};

} // namespace scoria
