#include "body/hardening.h"

#include "body/cell_recast.h"
#include "geometry/blocking.h"
#include "geometry/fragment.h"

namespace scoria {
namespace {

// A lump of fewer cells would show no dent, and its pieces would be crumbs.
constexpr double fewest_cells = 200;
// Across a cube of its volume. Its cells are laid out anew after each dent, and so are few.
constexpr double blocks_across = 2.3, cells_across = 4;

} // namespace

bool may_harden(const Body& body, const Material& material) {
    if (!body.reshaped() || body.mass.high != 0) {
        return false;
    }
    const double cell = body.cells->size();
    const double softens_at = -material.habits.softening * material.specific_heat(Phase::solid);
    const double sets_at = HeatCurve::of_liquid(material).solid_until;
    return body.shape().solidity().volume >= fewest_cells * cell * cell * cell &&
           enthalpy_range(*body.cells).second < std::min(softens_at, sets_at);
}

void harden(Body& body, Memory& memory, SimdTarget simd) {
    TriangleMesh skin(memory);
    body.shape().tessellate(skin);
    ShapeSource source;
    source.kind = ShapeKind::mesh;
    source.vertices = skin.vertices;
    source.indices = skin.indices;
    const ShapeRef whole = make_shape(source, memory, simd);
    // To search a mesh for its hulls would take many steps' time.
    const double size = cube_root(body.shape().solidity().volume);
    const Blocks blocks = dice(*whole, size / blocks_across, memory);
    SharedShape surface = share(make_fragment(whole, blocks, memory, simd), memory);
    const double cell = std::max(body.cells->size(), size / cells_across);
    CellsRef cells = recast_whole(*body.cells, *surface.shape, body.mass, memory, cell);

    body.cell_size = cell;
    body.surface = std::move(surface);
    body.cells = std::move(cells);
    body.bent = nullptr;
    body.has_melted = body.has_melted || !body.casting;
}

} // namespace scoria
