// Building the tree, and reading all of it. The searches are in cell_surface_queries.cpp.

#include "body/cell_surface.h"

#include "core/random.h"

namespace scoria {
namespace {

constexpr float far_away = 1e18F;
constexpr CellBox everywhere{all_axes(-far_away), all_axes(far_away)};

Lanes inverse_square(const Vec3Lanes& way) {
    return 1 / greater(dot(way, way), in_all_lanes(1e-20F));
}

/// Numbers the vertices that bricks share.
class SharedVertices {
public:
    SharedVertices(std::size_t most, Memory& memory)
        : entries_(std::bit_ceil(most + most / 4 + 1), &memory) {}

    std::uint32_t& operator()(CellPlace corner, std::uint32_t sheet) {
        const Vector3<std::uint32_t> bits = corner.as<std::uint32_t>();
        std::size_t slot =
            mix_bits((std::uint64_t{bits.x} << 42U) + (std::uint64_t{bits.y} << 22U) +
                     (std::uint64_t{bits.z} << 2U) + sheet);
        for (;; ++slot) {
            Entry& entry = entries_[slot & (entries_.size() - 1)];
            if (entry.number == no_slot || (entry.corner == corner && entry.sheet == sheet)) {
                entry.corner = corner;
                entry.sheet = sheet;
                return entry.number;
            }
        }
    }

private:
    struct Entry {
        CellPlace corner;
        std::uint32_t sheet = 0, number = no_slot;
    };
    Vector<Entry> entries_;
};

} // namespace

CellSurface::CellSurface(const CellGrid& grid)
    : grid_(grid), nodes_(grid.memory()), leaves_(grid.memory()), upper_nodes_(&grid.memory()),
      level_(&grid.memory()) {
    source_.kind = ShapeKind::parts;
}

void CellSurface::reserve(std::size_t parts) {
    nodes_.reserve(3 * parts);
    leaves_.reserve((parts > 8 ? 12 : 6) * parts);
    upper_nodes_.reserve(parts / 4 + 1);
    level_.reserve(parts + parts / 4);
}

void CellSurface::clear() {
    restamp();
    nodes_.clear();
    leaves_.clear();
    upper_nodes_.clear();
    root_ = no_slot;
}

CellSurface::Child CellSurface::make_leaf(const BrickSkin& skin,
                                          std::span<const BrickSkin::Quad> quads) {
    const std::uint32_t slot = leaves_.take();
    Leaf& leaf = leaves_[slot];
    leaf.triangle_count = static_cast<std::uint32_t>(2 * quads.size());
    std::array<std::array<Vec3f, 4>, 4> at;
    for (std::size_t quad = 0; quad < 4; ++quad) {
        leaf.vertices[quad] = quads[std::min(quad, quads.size() - 1)].vertices;
        for (std::size_t i = 0; i < 4; ++i) {
            const SkinVertex& vertex = skin.vertex(leaf.vertices[quad][i]);
            at[quad][i] = vertex.position;
            leaf.corners[quad][i] = {vertex.normal, vertex.smoothness};
        }
    }
    const auto gather = [&](std::size_t even, std::size_t odd) {
        const auto along = [&](float Vec3f::* axis) {
            return Lanes{at[0][even].*axis, at[0][odd].*axis, at[1][even].*axis, at[1][odd].*axis,
                         at[2][even].*axis, at[2][odd].*axis, at[3][even].*axis, at[3][odd].*axis};
        };
        return Vec3Lanes{along(&Vec3f::x), along(&Vec3f::y), along(&Vec3f::z)};
    };
    leaf.a = gather(0, 0);
    leaf.b = gather(1, 2);
    leaf.c = gather(2, 3);
    leaf.inverse_ab = inverse_square(leaf.b - leaf.a);
    leaf.inverse_ac = inverse_square(leaf.c - leaf.a);
    leaf.inverse_bc = inverse_square(leaf.c - leaf.b);
    leaf.inverse_span = inverse_square(cross(leaf.b - leaf.a, leaf.c - leaf.a));
    const auto lowest = [](const Vec3Lanes& a, const Vec3Lanes& b, const Vec3Lanes& c) {
        return Vec3f{least_lane(lesser(a.x, lesser(b.x, c.x))),
                     least_lane(lesser(a.y, lesser(b.y, c.y))),
                     least_lane(lesser(a.z, lesser(b.z, c.z)))};
    };
    return {slot | leaf_flag, {lowest(leaf.a, leaf.b, leaf.c), -lowest(-leaf.a, -leaf.b, -leaf.c)}};
}

CellSurface::Child CellSurface::make_node(std::span<const Child> children) {
    const std::uint32_t slot = nodes_.take();
    Node& node = nodes_[slot];
    node.count = static_cast<std::uint32_t>(children.size());
    node.box = {everywhere.high, everywhere.low};
    node.low = in_all_lanes(node.box.low);
    node.high = in_all_lanes(node.box.high);
    for (std::size_t lane = 0; lane < children.size(); ++lane) {
        const auto& [link, box] = children[lane];
        node.links[lane] = link;
        set_lane(node.low, lane, box.low);
        set_lane(node.high, lane, box.high);
        node.box = {min(node.box.low, box.low), max(node.box.high, box.high)};
    }
    return {slot, node.box};
}

void CellSurface::release(std::uint32_t link) {
    if ((link & leaf_flag) != 0) {
        leaves_.give_back(link & ~leaf_flag);
        return;
    }
    for (std::size_t lane = 0; lane < nodes_[link].count; ++lane) {
        release(nodes_[link].links[lane]);
    }
    nodes_.give_back(link);
}

void CellSurface::replace(std::uint32_t& part, const BrickSkin& skin) {
    if (part != no_slot) {
        release(std::exchange(part, no_slot));
    }
    std::array<Child, lane_count> leaves{};
    std::array<Child, lane_count> nodes{};
    std::size_t leaf_count = 0;
    std::size_t node_count = 0;
    for (std::span rest = skin.quads(); !rest.empty();) {
        const std::size_t taken = std::min<std::size_t>(rest.size(), 4);
        leaves[leaf_count++] = make_leaf(skin, rest.first(taken));
        rest = rest.subspan(taken);
        if (leaf_count == lane_count || rest.empty()) {
            nodes[node_count++] = make_node(std::span(leaves).first(std::exchange(leaf_count, 0)));
        }
    }
    if (node_count > 0) {
        part = node_count == 1 ? nodes[0].link : make_node(std::span(nodes).first(node_count)).link;
    }
}

void CellSurface::join() {
    restamp();
    for (const std::uint32_t slot : upper_nodes_) {
        nodes_.give_back(slot);
    }
    upper_nodes_.clear();
    level_.clear();
    for (const CellGrid::Ordered& entry : grid_.in_order()) {
        if (const std::uint32_t part = grid_.details[entry.brick].surface; part != no_slot) {
            level_.push_back({part, nodes_[part].box});
        }
    }
    while (level_.size() > 1) {
        std::size_t count = 0;
        for (std::size_t first = 0; first < level_.size(); first += lane_count, ++count) {
            level_[count] = make_node(
                std::span(level_).subspan(first, std::min(lane_count, level_.size() - first)));
            upper_nodes_.push_back(level_[count].link);
        }
        level_.resize(count);
    }
    root_ = level_.empty() ? no_slot : level_[0].link;
    bounds_ = level_.empty() ? Bounds{grid_.origin, grid_.origin} : bounds_of(root_);
}

Bounds CellSurface::bounds_of(std::uint32_t part) const {
    return part == no_slot ? Bounds{}
                           : Bounds{grid_.to_body(nodes_[part].box.low.as<double>()),
                                    grid_.to_body(nodes_[part].box.high.as<double>())};
}

void CellSurface::tessellate(TriangleMesh& mesh) const {
    std::size_t triangles = 0;
    for_each_leaf(root_, everywhere, [&](const Leaf& leaf) { triangles += leaf.triangle_count; });
    SharedVertices shared(triangles, grid_.memory()); // Each vertex has three quads or more.
    std::size_t next = mesh.indices.size();
    mesh.indices.resize(next + 3 * triangles);
    std::array<std::uint32_t, std::size_t{4} * 125> numbers{}; // Of one brick's vertices.
    for (const CellGrid::Ordered& entry : grid_.in_order()) {
        const std::uint32_t part = grid_.details[entry.brick].surface;
        if (part == no_slot) {
            continue;
        }
        const CellPlace first = grid_.bricks[entry.brick].place * brick_side;
        const auto add_vertex = [&](int vertex, Vec3f position) {
            const CellPlace corner{vertex / 4 % 5, vertex / 20 % 5, vertex / 100};
            const bool is_inner = corner.x % 4 != 0 && corner.y % 4 != 0 && corner.z % 4 != 0;
            std::uint32_t own = no_slot;
            std::uint32_t& number =
                is_inner ? own : shared(first + corner, static_cast<std::uint32_t>(vertex % 4));
            if (number == no_slot) {
                number = static_cast<std::uint32_t>(mesh.vertices.size() / 3);
                const Vec3f point = grid_.to_body(position.as<double>()).as<float>();
                for (const float coordinate : {point.x, point.y, point.z}) {
                    mesh.vertices.push_back(coordinate);
                }
            }
            return number;
        };
        const auto number_of = [&](std::uint16_t vertex, const Vec3Lanes& at, std::size_t lane) {
            if (numbers[vertex] == no_slot) {
                numbers[vertex] = add_vertex(vertex, lane_of(at, lane));
            }
            return numbers[vertex];
        };
        numbers.fill(no_slot);
        for_each_leaf(part, everywhere, [&](const Leaf& leaf) {
            for (std::size_t lane = 0; lane < leaf.triangle_count; lane += 2) {
                const auto& vertices = leaf.vertices[lane / 2];
                const std::uint32_t a = number_of(vertices[0], leaf.a, lane);
                const std::uint32_t b = number_of(vertices[1], leaf.b, lane);
                const std::uint32_t c = number_of(vertices[2], leaf.c, lane);
                const std::uint32_t d = number_of(vertices[3], leaf.c, lane + 1);
                for (const std::uint32_t number : {a, b, c, a, c, d}) {
                    mesh.indices[next++] = number;
                }
            }
        });
    }
}

} // namespace scoria
