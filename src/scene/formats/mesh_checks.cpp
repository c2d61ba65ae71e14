// Tells whether a mesh file is whole and within the limits, as far as each format lets it be known.

#include "scene/formats/scanner.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

// Binary files may begin with "solid" too, but their count of triangles holds a zero byte.
void check_stl(AssetFile& file) {
    constexpr std::size_t header_size = 80, triangle_size = 50, start = header_size + 4;
    const std::string_view bytes = file.bytes;
    std::uint32_t triangles = 0;
    if (bytes.size() >= start) {
        std::memcpy(&triangles, &bytes[header_size], sizeof triangles);
    }
    const std::size_t whole_size = start + triangles * triangle_size;
    if (bytes.size() != whole_size && bytes.substr(0, start).find('\0') == std::string_view::npos &&
        Scanner(file).word().starts_with("solid")) {
        const std::size_t ending = bytes.rfind("endsolid");
        if (ending == std::string_view::npos ||
            bytes.find("vertex", bytes.find('\n', ending)) != std::string_view::npos) {
            file.fail_cut_off("it does not end with endsolid");
        }
        return;
    }
    if (bytes.size() < whole_size) {
        file.fail_cut_off(concat("its ", triangles, " triangles need ", whole_size,
                                 " bytes, and it has ", bytes.size()));
    }
    file.check_limit(triangles, most_triangles, "triangles");
    file.bytes.resize(whole_size);
}

struct PlyProperty {
    std::size_t count_size; ///< 0 unless it is a list.
    std::size_t item_size;
};

struct PlyElement {
    std::uint64_t count;
    std::vector<PlyProperty> properties;
};

std::size_t ply_type_size(const Scanner& scanner, std::string_view type) {
    if (type.ends_with("char") || type.ends_with("int8")) {
        return 1;
    }
    if (type.ends_with("short") || type.ends_with("int16")) {
        return 2;
    }
    if (type.ends_with("int") || type == "float" || type.ends_with("32")) {
        return 4;
    }
    if (type != "double" && type != "float64") {
        scanner.fail("the header names a type that PLY does not have; export it again");
    }
    return 8;
}

void skip_ply_property(Scanner& scanner, const PlyProperty& property, std::string_view format) {
    if (format == "ascii") {
        for (std::uint64_t left = property.count_size > 0 ? scanner.count() : 1; left > 0; --left) {
            if (scanner.word().empty()) {
                scanner.number(); // Fails, as the file is at its end.
            }
        }
        return;
    }
    std::string digits(scanner.bytes(property.count_size));
    if (format == "binary_little_endian") {
        std::ranges::reverse(digits);
    }
    std::size_t count = digits.empty() ? 1 : 0;
    for (const char digit : digits) {
        count = count << 8 | static_cast<unsigned char>(digit);
    }
    scanner.bytes(count * property.item_size);
}

void check_ply(const AssetFile& file) {
    Scanner scanner(file);
    if (lower_case(scanner.word()) != "ply") {
        file.fail("it does not begin with \"ply\", so it is not a PLY file");
    }
    std::string_view format;
    std::vector<PlyElement> elements;
    for (std::string_view word = scanner.word(); word != "end_header"; word = scanner.word()) {
        if (word.empty()) {
            file.fail_cut_off("its header has no end");
        } else if (word == "format") {
            format = scanner.word();
        } else if (word == "element") {
            const bool has_faces = scanner.word() == "face";
            elements.push_back({scanner.count(), {}});
            file.check_limit(elements.back().count, (has_faces ? 1 : 3) * most_triangles,
                             has_faces ? "faces" : "vertices");
        } else if (word == "property" && !elements.empty()) {
            const std::string_view type = scanner.word();
            const bool is_list = type == "list";
            const std::size_t count_size = is_list ? ply_type_size(scanner, scanner.word()) : 0;
            elements.back().properties.push_back(
                {count_size, ply_type_size(scanner, is_list ? scanner.word() : type)});
        }
        scanner.line();
    }
    scanner.line();
    for (const PlyElement& element : elements) {
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            for (const PlyProperty& property : element.properties) {
                skip_ply_property(scanner, property, format);
            }
        }
    }
}

} // namespace

// The parsers of FBX and of glTF's JSON notice a cut themselves.
std::string check_mesh_is_whole(AssetFile& file) {
    if (file.extension == ".obj") {
        return check_obj(file);
    }
    if (file.extension == ".stl") {
        check_stl(file);
    } else if (file.extension == ".ply") {
        check_ply(file);
    } else if (file.extension.starts_with(".gl")) {
        check_gltf(file);
    }
    return {};
}

} // namespace scoria::scene
