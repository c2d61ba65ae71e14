#include "body/shared_shape.h"

#include "core/archives.h"
#include "core/check.h"

namespace scoria {
namespace {

// Deeper than any shape can be made: it only keeps an unsound save from exhausting the stack.
constexpr std::uint32_t max_depth = 100;

void visit_numbers(Archive& archive, ShapeSource& source) {
    archive.values(source.kind, source.size, source.radius, source.height, source.columns,
                   source.rows, source.callback.key, source.callback.bounds, source.scale,
                   source.pose, source.thickness);
}

template <class T>
void write_array(Archive& archive, std::span<const T> items) {
    archive.count(items.size(), sizeof(T));
    archive.bytes(const_cast<T*>(items.data()), items.size_bytes()); // Writing only reads them.
}

} // namespace

SharedShape share(ShapeRef shape, Memory& memory) {
    HashArchive archive;
    ShapeWriter(memory).write(archive, *shape);
    return {std::move(shape), archive.hash()};
}

void ShapeReferences::link(Archive& archive, SharedShape& shared) {
    if (archive.loading()) {
        shared = list_[count_];
    } else if (!list_.empty()) {
        list_[count_] = shared;
    }
    ++count_;
}

void ShapeWriter::write(Archive& archive, const Shape& shape) {
    std::uint32_t number = numbers_.try_emplace(&shape, written_).first->second;
    archive.value(number);
    if (number < written_) {
        return;
    }
    ++written_;
    ShapeSource source = shape.source();
    visit_numbers(archive, source);
    write_array(archive, source.vertices);
    write_array(archive, source.indices);
    write_array(archive, source.heights);
    archive.count(source.parts.size(), 1);
    for (const ShapePart& part : source.parts) {
        bool cut = part.cut;
        archive.value(cut);
        write(archive, *part.shape);
    }
}

SharedShape ShapeReader::read(Archive& archive, std::uint32_t depth) {
    std::uint32_t number = 0;
    archive.value(number);
    if (number == shapes_.size() && depth < max_depth) {
        shapes_.emplace_back();
        SharedShape shared = share(read_source(archive, depth), memory_);
        shapes_[number] = std::move(shared);
    }
    if (number >= shapes_.size() || !shapes_[number].shape) {
        refuse("it refers to a shape that it does not hold");
    }
    return shapes_[number];
}

ShapeRef ShapeReader::read_source(Archive& archive, std::uint32_t depth) {
    ShapeSource source;
    visit_numbers(archive, source);
    if (source.kind > ShapeKind::fragment) {
        refuse("a shape is of no known kind");
    }
    check_pose(source.pose);
    Vector<float> vertices(&memory_);
    Vector<std::uint32_t> indices(&memory_);
    Vector<float> heights(&memory_);
    archive.array(vertices);
    archive.array(indices);
    archive.array(heights);
    Vector<ShapePart> parts(archive.count(0, 1 + sizeof(std::uint32_t)), &memory_);
    for (ShapePart& part : parts) {
        archive.value(part.cut);
        part.shape = read(archive, depth + 1).shape;
    }
    source.vertices = vertices;
    source.indices = indices;
    source.heights = heights;
    source.parts = parts;
    if (source.kind == ShapeKind::callback) {
        callbacks_.find(callbacks_.context, source.callback);
    }
    return make_shape(source, memory_, simd_);
}

} // namespace scoria
