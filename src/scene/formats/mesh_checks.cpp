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
        lower_case(Scanner(file).word().substr(0, 5)) == "solid") {
        // assimp knows only lower case, and no blank lines before it.
        std::string& text = file.bytes = lower_case(bytes.substr(bytes.find_first_of("sS")));
        const std::size_t ending = text.rfind("endsolid");
        if (ending == std::string::npos ||
            text.find("vertex", text.find('\n', ending)) != std::string::npos) {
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
    bool lists_corners;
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

/// @return How many numbers it has.
std::uint64_t skip_ply_property(Scanner& scanner, const PlyProperty& property,
                                std::string_view format) {
    if (format == "ascii") {
        const auto require_more = [&] {
            if (scanner.at_line_end() && !scanner.at_end()) {
                scanner.fail(
                    "this line has fewer numbers than the header announces; export it again");
            }
        };
        require_more();
        const std::uint64_t count = property.count_size > 0 ? scanner.count() : 1;
        for (std::uint64_t left = count; left > 0; --left) {
            require_more();
            if (scanner.word().empty()) {
                scanner.number(); // Fails, as the file is at its end.
            }
        }
        return count;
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
    return count;
}

void skip_ply_elements(const AssetFile& file, Scanner& scanner,
                       const std::vector<PlyElement>& elements, std::string_view format) {
    const bool is_text = format == "ascii";
    std::uint64_t triangles = 0;
    for (const PlyElement& element : elements) {
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            while (is_text && scanner.at_line_end() && !scanner.at_end()) {
                scanner.line();
            }
            for (const PlyProperty& property : element.properties) {
                const std::uint64_t count = skip_ply_property(scanner, property, format);
                triangles += property.lists_corners && count > 2 ? count - 2 : 0;
            }
            file.check_limit(triangles, most_triangles, "triangles");
            if (is_text) {
                scanner.line();
            }
        }
    }
}

// assimp takes each line for an element, even a blank one.
void drop_blank_lines(AssetFile& file) {
    std::string kept;
    kept.reserve(file.bytes.size());
    for (Scanner scanner(file); !scanner.at_end();) {
        const bool is_blank = scanner.at_line_end();
        kept += scanner.line();
        kept += is_blank ? "" : "\n";
    }
    file.bytes = std::move(kept);
}

void check_ply(AssetFile& file) {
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
            const std::size_t item_size = ply_type_size(scanner, is_list ? scanner.word() : type);
            elements.back().properties.push_back(
                {count_size, item_size, is_list && scanner.word().starts_with("vertex_ind")});
        }
        scanner.line();
    }
    scanner.line();
    skip_ply_elements(file, scanner, elements, format);
    if (format == "ascii") {
        drop_blank_lines(file);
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
