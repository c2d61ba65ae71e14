#include "body/corner_sheets.h"

#include <numeric>

namespace scoria {
namespace {

bool has(unsigned cells, unsigned cell) {
    return (cells >> cell & 1U) != 0;
}

unsigned joined_to(unsigned cell, unsigned cells) {
    unsigned joined = 1U << cell;
    for (int round = 0; round < 7; ++round) {
        const unsigned along_x = (joined & 0x55U) << 1U | (joined & 0xAAU) >> 1U;
        const unsigned along_y = (joined & 0x33U) << 2U | (joined & 0xCCU) >> 2U;
        joined = (joined | along_x | along_y | joined << 4U | joined >> 4U) & cells;
    }
    return joined;
}

/// The faces, numbered by their cell with matter and their axis, in sets that share edges.
class FaceSets {
public:
    FaceSets() { std::iota(parents_.begin(), parents_.end(), 0U); }
    unsigned find(unsigned face) const {
        return parents_[face] == face ? face : find(parents_[face]);
    }
    void unite(unsigned a, unsigned b) { parents_[find(a)] = find(b); }

private:
    std::array<unsigned, 24> parents_{};
};

/// The faces around one of the six edges, such that 0 goes on into 1, and 2 into 3.
struct EdgeFaces {
    std::array<unsigned, 4> faces{};
    std::size_t count = 0;
};

EdgeFaces faces_around(unsigned side, unsigned cells, bool bridged) {
    const std::array across{(side / 2 + 1) % 3, (side / 2 + 2) % 3};
    EdgeFaces edge;
    unsigned cell = (side & 1U) << side / 2;
    const bool starts_with_matter = has(cells, cell);
    for (unsigned step = 0; step < 4; ++step) {
        const unsigned axis = across[step & 1U];
        const unsigned next = cell ^ 1U << axis;
        if (has(cells, cell) != has(cells, next)) {
            edge.faces[edge.count++] = (has(cells, cell) ? cell : next) * 3 + axis;
        }
        cell = next;
    }
    if (edge.count == 4 && starts_with_matter != bridged) {
        std::swap(edge.faces[1], edge.faces[3]);
    }
    return edge;
}

CornerSheets make_sheets(unsigned cells, bool bridged) {
    FaceSets sets;
    std::array<EdgeFaces, 6> edges;
    for (unsigned side = 0; side < 6; ++side) {
        edges[side] = faces_around(side, cells, bridged);
        for (std::size_t i = 0; i < edges[side].count; i += 2) {
            sets.unite(edges[side].faces[i], edges[side].faces[i + 1]);
        }
    }
    CornerSheets corner;
    std::array<int, 24> numbers{};
    std::array<float, 4> face_counts{};
    numbers.fill(-1);
    for (unsigned face = 0; face < 24; ++face) {
        const unsigned cell = face / 3;
        const unsigned axis = face % 3;
        if (has(cells, cell) && !has(cells, cell ^ 1U << axis)) {
            int& number = numbers[sets.find(face)];
            number = number < 0 ? corner.count++ : number;
            const auto sheet = corner.of_face[cell][axis] = static_cast<std::uint8_t>(number);
            corner.sheets[sheet].cells |= static_cast<std::uint8_t>(joined_to(cell, cells));
            corner.sheets[sheet].normal[static_cast<int>(axis)] += has(cell, axis) ? -1.0F : 1.0F;
            ++face_counts[sheet];
        }
    }
    for (unsigned side = 0; side < 6; ++side) {
        const auto& [faces, count] = edges[side];
        for (std::size_t i = 0; i < count; i += 2) {
            const std::size_t sheet = corner.of_face[faces[i] / 3][faces[i] % 3];
            corner.sheets[sheet].shift[static_cast<int>(side / 2)] +=
                (side % 2 == 0 ? -1.0F : 1.0F) / face_counts[sheet];
        }
        if (count == 4 && sets.find(faces[0]) == sets.find(faces[2])) {
            corner.pinch = static_cast<std::int8_t>(side);
        }
    }
    for (CornerSheet& sheet : corner.sheets) {
        sheet.normal = normalized(sheet.normal);
    }
    return corner;
}

} // namespace

const CornerSheets& corner_sheets(unsigned cells, bool bridged) {
    static const auto table = [] {
        std::array<CornerSheets, 512> all;
        for (unsigned index = 0; index < all.size(); ++index) {
            all[index] = make_sheets(index % 256, index >= 256);
        }
        return all;
    }();
    return table[bridged ? cells + 256 : cells];
}

CornerCells::CornerCells(const CellGrid& grid, std::uint32_t brick) {
    std::array<std::uint64_t, 27> occupied;
    std::ranges::transform(grid.details[brick].around, occupied.begin(), [&](std::uint32_t other) {
        return other == no_brick ? 0 : grid.details[other].occupied;
    });
    std::array<unsigned, 36> own{};
    for (int z = -1; z < 5; ++z) {
        for (int y = -1; y < 5; ++y) {
            const std::size_t middle = around_index(brick_of({0, y, z}));
            const auto row = [&, first = index_in_brick({0, y, z})](std::size_t other) {
                return static_cast<unsigned>(occupied[other] >> first) & 15U;
            };
            const std::size_t index = row_index(y + 1, z + 1);
            rows_[index] = row(middle - 1) >> 3U | row(middle) << 1U | (row(middle + 1) & 1U) << 5U;
            own[index] = middle == around_index({}) ? row(middle) << 1U : 0;
        }
    }
    for (int z = 0; z < 5; ++z) {
        for (int y = 0; y < 5; ++y) {
            const std::size_t row = row_index(y, z);
            const unsigned all = rows_[row] & rows_[row + 1] & rows_[row + 6] & rows_[row + 7];
            const unsigned any = own[row] | own[row + 1] | own[row + 6] | own[row + 7];
            on_surface_[static_cast<std::size_t>(z)] |=
                ((any | any >> 1U) & ~(all & all >> 1U) & 31U) << (5 * y);
        }
    }
}

} // namespace scoria
