#include "water/sheet.h"

namespace scoria::water {

void Sheet::clip(Exemption is_hidden) {
    Memory& memory = *indices.get_allocator().resource();
    const auto hides = [&](Vec3f position) { return is_hidden(origin + position.as<double>()); };
    Vector<std::uint8_t> hidden(&memory);
    for (const Vertex& vertex : vertices) {
        hidden.push_back(hides(vertex.position) ? 1 : 0);
    }
    const auto border = [&](std::uint32_t shown, std::uint32_t other) {
        Vertex vertex = vertices[shown];
        Vec3f beyond = vertices[other].position;
        for (int round = 0; round < 5; ++round) {
            const Vec3f middle = (vertex.position + beyond) * 0.5F;
            (hides(middle) ? beyond : vertex.position) = middle;
        }
        vertices.push_back(vertex);
        return static_cast<std::uint32_t>(vertices.size() - 1);
    };
    const Vector<std::uint32_t> before = std::exchange(indices, Vector<std::uint32_t>(&memory));
    for (std::size_t first = 0; first < before.size(); first += 3) {
        std::array<std::uint32_t, 4> kept{};
        std::size_t count = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t own = before[first + corner];
            const std::uint32_t next = before[first + (corner + 1) % 3];
            if (hidden[own] == 0) {
                kept[count++] = own;
            }
            if (hidden[own] != hidden[next]) {
                kept[count++] = hidden[own] == 0 ? border(own, next) : border(next, own);
            }
        }
        for (std::size_t corner = 2; corner < count; ++corner) {
            indices.insert(indices.end(), {kept[0], kept[corner - 1], kept[corner]});
        }
    }
}

} // namespace scoria::water
