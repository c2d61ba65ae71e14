#include "geometry/triangle_tree.h"

namespace scoria {

struct TriangleTree::Entry {
    Vec3f center;
    std::uint32_t triangle;
};

namespace {

// Halves a run across its longest side until the pieces hold `capacity`. The order is total, so
// the pieces are the same with any standard library.
template <class Entry>
void divide(std::span<Entry> entries, TriangleRange range, std::uint32_t capacity, TreeNode& node) {
    const std::span<Entry> run = entries.subspan(range.begin, range.size());
    if (range.size() <= capacity) {
        node.triangles[node.children++] = range;
        return;
    }
    Vec3f low = run[0].center;
    Vec3f high = low;
    for (const Entry& entry : run) {
        low = min(low, entry.center);
        high = max(high, entry.center);
    }
    constexpr std::array axes{&Vec3f::x, &Vec3f::y, &Vec3f::z};
    const auto axis = axes[static_cast<std::size_t>(largest_axis((high - low).as<double>()))];
    const std::uint32_t pieces = (range.size() + capacity - 1) / capacity;
    const std::uint32_t left = pieces / 2 * capacity;
    std::nth_element(run.begin(), run.begin() + left, run.end(),
                     [axis](const Entry& a, const Entry& b) {
                         return a.center.*axis != b.center.*axis ? a.center.*axis < b.center.*axis
                                                                 : a.triangle < b.triangle;
                     });
    divide(entries, {range.begin, range.begin + left}, capacity, node);
    divide(entries, {range.begin + left, range.end}, capacity, node);
}

} // namespace

TriangleTree::TriangleTree(Surface&& surface)
    : surface_(std::move(surface)), bounds_(surface_.bounds()), nodes_(&surface_.memory()) {
    const auto count = static_cast<std::uint32_t>(surface_.triangles.size());
    Vector<Entry> entries(count, &surface_.memory());
    for (std::uint32_t i = 0; i < count; ++i) {
        entries[i] = {(surface_.triangle(i).bounds().center() - center()).as<float>(), i};
    }
    nodes_.reserve(count / (tree_width * (tree_width - 1)) + tree_depth);
    build_node(entries, {0, count});

    Vector<Corners> ordered(count, &surface_.memory());
    for (std::uint32_t i = 0; i < count; ++i) {
        ordered[i] = surface_.triangles[entries[i].triangle];
    }
    surface_.triangles = std::move(ordered);
    fit_boxes(nodes_[0]);
}

std::uint32_t TriangleTree::build_node(std::span<Entry> entries, TriangleRange range) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    std::uint32_t capacity = tree_width;
    while (std::uint64_t{capacity} * tree_width < range.size()) {
        capacity *= tree_width;
    }
    TreeNode node;
    divide(entries, range, capacity, node);
    for (std::uint32_t child = 0; child < node.children; ++child) {
        const TriangleRange own = node.triangles[child];
        if (own.size() > tree_width) {
            node.nodes[child] = build_node(entries, own);
        } else {
            std::ranges::sort(entries.subspan(own.begin, own.size()), {}, &Entry::triangle);
        }
    }
    nodes_[index] = node;
    return index;
}

Bounds TriangleTree::fit_boxes(TreeNode& node) {
    Bounds all;
    for (std::uint32_t child = 0; child < tree_width; ++child) {
        Bounds box;
        if (node.nodes[child] != 0) {
            box = fit_boxes(nodes_[node.nodes[child]]);
        } else {
            for (auto k = node.triangles[child].begin; k < node.triangles[child].end; ++k) {
                box.include(surface_.triangle(k).bounds());
            }
        }
        all.include(box);
        box = box.grown(rounding());
        const Vec3f low = (box.min - center()).as<float>();
        const Vec3f high = (box.max - center()).as<float>();
        for (int axis = 0; axis < 3; ++axis) {
            node.low[static_cast<std::size_t>(axis)][child] = low[axis];
            node.high[static_cast<std::size_t>(axis)][child] = high[axis];
        }
    }
    return all;
}

} // namespace scoria
