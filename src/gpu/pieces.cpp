#include "gpu/pieces.h"

#include "core/error.h"
#include "geometry/built_shape.h"
#include "particles/contacts.h"

#include <bit>

namespace scoria::gpu {
namespace {

constexpr std::size_t least_garbage = 8U << 20U; // Bytes of the heap that are worth a fresh start.
constexpr int longest_idle = 12; // While liquid sleeps, only heat asks for shapes, and seldom.
constexpr float nowhere = 1e18F;

bool is_even(Vec3 scale) {
    return scale.x == scale.y && scale.x == scale.z;
}

bool is_plain_union(const ShapeSource& source) {
    return source.kind == ShapeKind::parts && !source.parts.empty() && source.thickness == 0 &&
           is_even(source.scale) && std::ranges::none_of(source.parts, &ShapePart::cut);
}

bool has_kind(const Shape& shape, ShapeKind kind) {
    return shape.source().kind == kind ||
           std::ranges::any_of(shape.source().parts,
                               [&](const ShapePart& part) { return has_kind(*part.shape, kind); });
}

vec4 to_floats(Quat turn) {
    return {static_cast<float>(turn.x), static_cast<float>(turn.y), static_cast<float>(turn.z),
            static_cast<float>(turn.w)};
}

/// A complete binary tree, split at medians. Spare places in its leaves repeat a corner.
class MeshTree {
public:
    MeshTree(const TriangleMesh& mesh, Memory& memory)
        : leaves(std::bit_ceil((mesh.indices.size() / 3 + triangles_in_a_leaf - 1) /
                               triangles_in_a_leaf)),
          nodes(2 * leaves, &memory), corners(leaves * triangles_in_a_leaf * 3, &memory),
          mesh_(mesh) {
        Vector<Item> items(mesh.indices.size() / 3, &memory);
        for (uint index = 0; index < items.size(); ++index) {
            items[index] = {corner(3 * index) + corner(3 * index + 1) + corner(3 * index + 2),
                            index};
        }
        build(1, items);
    }

    std::size_t leaves;
    Vector<Node> nodes;
    Vector<Vec3f> corners;

private:
    struct Item {
        Vec3f sum; // Of its corners.
        uint triangle;
    };

    Vec3f corner(std::size_t index) const {
        const float* vertex = &mesh_.vertices[std::size_t{3} * mesh_.indices[index]];
        return {vertex[0], vertex[1], vertex[2]};
    }

    void build(std::size_t node, std::span<Item> items) {
        Node box{{nowhere, nowhere, nowhere}, {-nowhere, -nowhere, -nowhere}};
        if (node >= leaves) {
            const std::span<Vec3f> own = std::span(corners).subspan(
                (node - leaves) * triangles_in_a_leaf * 3, triangles_in_a_leaf * 3);
            for (std::size_t index = 0; index < own.size() && !items.empty(); ++index) {
                own[index] = index / 3 < items.size()
                                 ? corner(3 * items[index / 3].triangle + index % 3)
                                 : own[0];
                box = {min(box.low, own[index]), max(box.high, own[index])};
            }
            nodes[node] = box;
            return;
        }
        for (const Item& item : items) {
            box = {min(box.low, item.sum), max(box.high, item.sum)};
        }
        const int axis = largest_axis((box.high - box.low).as<double>());
        const std::size_t half = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Item& item) { return item.sum[axis]; });
        build(2 * node, items.first(half));
        build(2 * node + 1, items.subspan(half));
        nodes[node] = {min(nodes[2 * node].low, nodes[2 * node + 1].low),
                       max(nodes[2 * node].high, nodes[2 * node + 1].high)};
    }

    const TriangleMesh& mesh_;
};

} // namespace

void admit_shape(const Shape& shape) {
    if (has_kind(shape, ShapeKind::callback)) {
        throw Error(Fault::unsupported, "a GPU cannot call the host's distance callback; give a "
                                        "mesh or a height field instead, or stay on the CPU");
    }
    if (is_built(shape) && form_of(shape).is_vast()) {
        throw Error(
            Fault::unsupported,
            "a GPU cannot have cuts in vast land; cut a smaller body instead, or stay on the CPU");
    }
}

Pieces::Pieces(Batch& batch, const Scale& scale, Memory& memory)
    : batch_(batch), scale_(scale), memory_(memory), known_(&memory), pieces_(&memory) {}

void Pieces::start_step() {
    std::erase_if(known_, [](const auto& entry) { return entry.second.idle_steps > longest_idle; });
    std::size_t live = 0;
    for (auto& [stamp, known] : known_) {
        ++known.idle_steps;
        live += known.bytes;
    }
    if (heap_used_ > 2 * live + least_garbage) {
        known_.clear();
        heap_used_ = 0;
    }
}

void Pieces::add_mesh(const Shape& shape, Piece& piece, Known& known) {
    TriangleMesh mesh(memory_);
    shape.tessellate(mesh);
    const MeshTree tree(mesh, memory_);
    piece.kind = has_kind(shape, ShapeKind::mesh) ? piece_sheets : piece_polyhedron;
    piece.leaves = static_cast<uint>(tree.leaves);
    piece.nodes = heap_used_;
    piece.corners = piece.nodes + tree.nodes.size() * sizeof(Node);
    const std::size_t end = piece.corners + tree.corners.size() * sizeof(Vec3f);
    batch_.upload<Node>(heap_, tree.nodes, piece.nodes);
    batch_.upload<Vec3f>(heap_, tree.corners, piece.corners);
    known.bytes += end - std::exchange(heap_used_, end);
}

void Pieces::collect(const Shape& shape, const Pose& pose, double scale, Known& known) {
    const ShapeSource& source = shape.source();
    const bool is_exact = is_built(shape);
    const Pose inner =
        pose.to_world({source.pose.position * scale, normalized(source.pose.rotation)});
    if (is_exact && is_plain_union(source)) {
        for (const ShapePart& part : source.parts) {
            collect(*part.shape, inner, scale * source.scale.x, known);
        }
        return;
    }
    const Bounds own = shape.bounds();
    Part part{{.scale = static_cast<float>(scale / scale_.radius)},
              inner,
              pose.to_world(Bounds{own.min * scale, own.max * scale})};
    Piece& piece = part.piece;
    piece.half_thickness = is_exact ? static_cast<float>(source.thickness / 2) * piece.scale : 0;
    Vec3 half{source.radius, source.height / 2, source.radius};
    if (is_exact && source.kind == ShapeKind::box) {
        piece.kind = piece_box;
        half = source.size / 2;
    } else if (is_exact && source.kind == ShapeKind::sphere && is_even(source.scale)) {
        piece.kind = piece_sphere;
    } else if (is_exact && source.kind == ShapeKind::cylinder && source.scale.x == source.scale.z) {
        piece.kind = piece_cylinder;
    } else if (piece.half_thickness > 0) {
        ShapeSource bare = source; // A shell's own facets are coarse.
        bare.thickness = 0;
        part.pose = pose;
        add_mesh(*make_shape(bare, memory_, simd_targets().front()), piece, known);
    } else {
        part.pose = pose;
        add_mesh(shape, piece, known);
    }
    piece.half_size = times(half, source.scale).as<float>() * piece.scale;
    known.parts.push_back(part);
}

const Pieces::Known& Pieces::know(const Shape& shape) {
    auto found = known_.find(shape.stamp());
    if (found == known_.end()) {
        admit_shape(shape);
        Known known{Vector<Part>(&memory_)};
        if (!shape.bounds().empty()) {
            collect(shape, {}, 1, known);
        }
        found = known_.emplace(shape.stamp(), std::move(known)).first;
    }
    found->second.idle_steps = 0;
    return found->second;
}

void Pieces::clear() {
    pieces_.clear();
    body_end_ = drain_end_ = wholes_ = 0;
}

std::span<Piece> Pieces::add(const Obstacle& obstacle, Vec3 pivot) {
    const std::size_t first = pieces_.size();
    const Vec3 origin = scale_.to_metres(batch_.params.origin);
    const auto in_radii = [&](Vec3 metres) { return (metres / scale_.radius).as<float>(); };
    for (const Part& part : know(*obstacle.shape).parts) {
        const Pose from = obstacle.from.to_world(part.pose);
        const Pose to = obstacle.to.to_world(part.pose);
        Bounds swept = obstacle.from.to_world(part.bounds);
        swept = swept.grown(obstacle.travel + 1e-7 * length(swept.size()));
        Piece& piece = pieces_.emplace_back(part.piece);
        piece.origin = scale_.to_ticks(from.position);
        piece.turn = to_floats(from.rotation);
        piece.end_turn = to_floats(to.rotation);
        piece.shift = in_radii(to.position - from.position);
        piece.low = in_radii(swept.min - origin);
        piece.high = in_radii(swept.max - origin);
        piece.pivot = in_radii(pivot - from.position);
        piece.travel = static_cast<float>(obstacle.travel / scale_.radius);
        piece.fullness = fullness_of(obstacle, scale_.spacing);
        piece.mask = obstacle.mask;
        piece.party = no_party;
        piece.whole = wholes_;
    }
    ++wholes_;
    return std::span(pieces_).subspan(first);
}

void Pieces::add_body(const Obstacle& obstacle, uint party, Vec3 pivot, Warmth warmth) {
    for (Piece& piece : add(obstacle, party != no_party ? pivot : obstacle.from.position)) {
        piece.party = party;
        piece.warmth = static_cast<uint>(warmth);
    }
    body_end_ = drain_end_ = static_cast<uint>(pieces_.size());
}

void Pieces::add_drain(const Region& region) {
    add({region.shape, region.pose, region.pose, {}, 0, region.mask}, region.pose.position);
    drain_end_ = static_cast<uint>(pieces_.size());
}

void Pieces::add_force(const RegionForce& force) {
    const Region& region = force.region;
    for (Piece& piece :
         add({region.shape, region.pose, region.pose, {}, 0, region.mask}, region.pose.position)) {
        piece.acceleration = force.acceleration.as<float>();
        piece.attract = static_cast<float>(force.attract);
    }
}

void Pieces::add_drains_and_forces(const Surroundings& surroundings) {
    for (const Region& drain : surroundings.drains) {
        add_drain(drain);
    }
    for (const RegionForce& force : surroundings.forces) {
        if (force.attract != 0 || force.acceleration != Vec3{}) {
            add_force(force);
        }
    }
}

uint Pieces::upload() {
    Params& params = batch_.params;
    params.body_end = body_end_;
    params.drain_end = drain_end_;
    params.force_end = static_cast<uint>(pieces_.size());
    params.some_move = 0;
    uint variant = pieces_.empty() ? 0 : with_pieces;
    for (Piece& piece : pieces_) {
        piece.nodes += heap_.address();
        piece.corners += heap_.address();
        variant |= (piece.kind >= piece_sheets ? with_meshes : 0) |
                   (piece.party != no_party ? with_parties : 0);
        params.some_move |= piece.travel > 0 ? 1U : 0U;
    }
    params.pieces = batch_.upload<Piece>(list_, pieces_);
    return variant;
}

} // namespace scoria::gpu
