// Tells whether a mesh file is whole, as far as each format lets it be known.

#include "scene/formats/scanner.h"
#include "scene/text.h"

#include <algorithm>
#include <charconv>

namespace scoria::scene {
namespace {

constexpr std::string_view blanks = " \t\r\n";

void split_words(std::string_view line, std::vector<std::string_view>& words) {
    words.clear();
    for (std::size_t start = line.find_first_not_of(blanks); start != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(blanks, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(blanks, end);
    }
}

// Binary files may begin with "solid" too, but their count of triangles holds a zero byte.
void check_stl(AssetFile& file) {
    constexpr std::size_t header_size = 80, triangle_size = 50, start = header_size + 4;
    const std::string_view bytes = file.bytes;
    std::uint32_t triangles = 0;
    if (bytes.size() >= start) {
        std::memcpy(&triangles, &bytes[header_size], sizeof triangles);
    }
    const std::size_t whole_size = start + triangles * triangle_size;
    if (bytes.size() == whole_size) {
        return;
    }
    if (bytes.substr(0, start).find('\0') == std::string_view::npos &&
        Scanner(file).word().starts_with("solid")) {
        const std::size_t ending = bytes.rfind("endsolid");
        if (ending == std::string_view::npos ||
            bytes.find("vertex", bytes.find('\n', ending)) != std::string_view::npos) {
            file.fail_cut_off("it does not end with endsolid");
        }
        file.bytes = std::string(without_byte_order_mark(bytes));
    } else if (bytes.size() < whole_size) {
        file.fail_cut_off(concat("its ", triangles, " triangles need ", whole_size,
                                 " bytes, and it has ", bytes.size()));
    } else {
        file.bytes.resize(whole_size);
    }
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

void check_ply(AssetFile& file) {
    file.bytes = std::string(without_byte_order_mark(file.bytes));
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
            scanner.word();
            elements.push_back({scanner.count(), {}});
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

bool is_partial_obj_line(const std::vector<std::string_view>& words) {
    if (words.empty() || (words[0] != "v" && words[0] != "vn" && words[0] != "f")) {
        return false;
    }
    return words.size() < 4 || words.back().ends_with('/') ||
           std::ranges::count(words.back(), '/') != std::ranges::count(words[1], '/');
}

// OBJ has no counts and no ending. A cut shows as a last line that stops short, or as vertices
// whose faces never came.
std::string check_obj(AssetFile& file) {
    file.bytes = std::string(without_byte_order_mark(file.bytes));
    Scanner scanner(file);
    std::vector<bool> used;
    std::vector<std::string_view> words;
    bool continues = false;
    while (!scanner.at_end()) {
        const std::string_view line = scanner.line();
        split_words(line.substr(0, line.find('#')), words);
        if (words.empty()) {
            continue;
        }
        if (words[0] == "v") {
            used.push_back(false);
        } else if (continues || words[0] == "f" || words[0] == "l" || words[0] == "p") {
            for (const std::string_view word : words) {
                std::int64_t index = 0;
                std::from_chars(word.data(), word.data() + word.size(), index);
                index = index < 0 ? index + std::ssize(used) : index - 1;
                if (index >= 0 && index < std::ssize(used)) {
                    used[static_cast<std::size_t>(index)] = true;
                }
            }
            continues = words.back().ends_with('\\');
        }
    }
    const auto unused = std::count(used.begin(), used.end(), false);
    const std::string evidence =
        concat("no face uses ", unused, " of its ", used.size(), " vertices");
    if (!file.bytes.ends_with('\n')) {
        if (is_partial_obj_line(words)) {
            file.fail_cut_off("its last line stops short");
        }
        if (unused > 0) {
            file.fail_cut_off(concat("its last line has no line break, and ", evidence));
        }
        file.bytes += '\n';
    }
    return unused > 0 ? concat(file.name, ": ", evidence, "; it may be cut off") : "";
}

void check_glb(const AssetFile& file) {
    Scanner scanner(file);
    if (scanner.bytes(4) != "glTF") {
        file.fail("it does not begin with \"glTF\", so it is not a GLB file");
    }
    scanner.raw<std::uint32_t>(); // The version.
    if (const auto size = scanner.raw<std::uint32_t>(); file.bytes.size() < size) {
        file.fail_cut_off(concat("it announces ", size, " bytes, and has ", file.bytes.size()));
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
    } else if (file.extension == ".glb") {
        check_glb(file);
    }
    return {};
}

} // namespace scoria::scene
