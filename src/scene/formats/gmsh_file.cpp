// Gmsh's MSH 2.2 and 4.1, as text or as little-endian binary.

#include "scene/formats/node_numbers.h"
#include "scene/limits.h"

#include <algorithm>
#include <cmath>

namespace scoria::scene {
namespace {

struct ElementType {
    std::uint64_t code, nodes;
    bool is_tet;
};

// Points, lines, triangles and quadrangles, which are passed over, and tets, of orders 1 to 5.
constexpr std::array<ElementType, 22> element_types{{
    {15, 1, false},  {1, 2, false},   {8, 3, false},   {26, 4, false},  {27, 5, false},
    {28, 6, false},  {2, 3, false},   {9, 6, false},   {20, 9, false},  {21, 10, false},
    {22, 12, false}, {23, 15, false}, {24, 15, false}, {25, 21, false}, {3, 4, false},
    {10, 9, false},  {16, 8, false},  {4, 4, true},    {11, 10, true},  {29, 20, true},
    {30, 35, true},  {31, 56, true},
}};

class GmshReader {
public:
    explicit GmshReader(const AssetFile& file) : file_(file), scanner_(file) {
        if (file.bytes.find("$MeshFormat") == std::string::npos) {
            file.fail("it has no $MeshFormat, so it is not a Gmsh file");
        }
    }

    TetMesh read() {
        read_format();
        scanner_.skip_past("$Nodes");
        is_version_4_ ? read_node_blocks() : read_node_list();
        expect("$EndNodes");
        scanner_.skip_past("$Elements");
        is_version_4_ ? read_element_blocks() : read_element_list();
        expect("$EndElements");
        return std::move(mesh_);
    }

private:
    std::uint64_t integer() {
        return is_binary_ ? scanner_.raw<std::uint32_t>()
                          : static_cast<std::uint32_t>(
                                std::min(std::abs(scanner_.number()), double{UINT32_MAX}));
    }

    // Counts and node numbers are 32 bits wide in version 2, and 64 in version 4.
    std::uint64_t size() {
        if (!is_binary_) {
            return scanner_.count();
        }
        return is_version_4_ ? scanner_.raw<std::uint64_t>() : integer();
    }

    double real() { return is_binary_ ? scanner_.raw<double>() : scanner_.number(); }

    void expect(std::string_view marker) {
        if (scanner_.word() != marker) {
            scanner_.fail(concat(marker, " belongs here; the file is cut off or miscounted"));
        }
    }

    void read_format() {
        scanner_.skip_past("$MeshFormat");
        const double version = scanner_.number();
        is_version_4_ = version == 4.1;
        if (!is_version_4_ && (version < 2 || version >= 3)) {
            scanner_.fail(concat("this is MSH ", version, "; export it as version 2.2 or 4.1"));
        }
        is_binary_ = scanner_.count() != 0;
        const std::uint64_t width = scanner_.count();
        scanner_.line();
        if (is_binary_ && (width != 8 || integer() != 1)) {
            scanner_.fail("this binary form is from another kind of machine; export it as ASCII");
        }
    }

    // Version 2 gives its totals as text, even in a binary file.
    std::uint64_t read_total() {
        const std::uint64_t total = scanner_.total("nodes or elements");
        scanner_.line();
        return total;
    }

    // The header of a version 4 section: blocks, items, and the least and greatest number.
    std::uint64_t read_block_count() {
        const std::array header{size(), size(), size(), size()};
        file_.check_limit(header[1], most_triangles, "nodes or elements");
        return header[0];
    }

    void read_node_list() {
        for (std::uint64_t left = read_total(); left > 0; --left) {
            numbers_.add(size(), scanner_);
            mesh_.vertices.push_back({real(), real(), real()});
        }
    }

    void read_node_blocks() {
        for (std::uint64_t blocks = read_block_count(); blocks > 0; --blocks) {
            const std::uint64_t dimension = integer();
            integer(); // The entity.
            const std::uint64_t parameters = integer() != 0 ? dimension : 0;
            const std::uint64_t count = size();
            for (std::uint64_t i = 0; i < count; ++i) {
                numbers_.add(size(), scanner_);
            }
            for (std::uint64_t i = 0; i < count; ++i) {
                mesh_.vertices.push_back({real(), real(), real()});
                for (std::uint64_t parameter = 0; parameter < parameters; ++parameter) {
                    real();
                }
            }
        }
    }

    ElementType read_type() {
        const std::uint64_t code = integer();
        for (const ElementType& type : element_types) {
            if (type.code == code) {
                return type;
            }
        }
        scanner_.fail(concat("element type ", code, " is not a tet; mesh the volume with tets"));
    }

    // A tet's corners come before its other nodes.
    void read_element(const ElementType& type, std::uint64_t tags) {
        for (; tags > 0; --tags) {
            integer();
        }
        std::array<std::uint32_t, 4> tet{};
        for (std::uint64_t node = 0; node < type.nodes; ++node) {
            const std::uint64_t number = size();
            if (type.is_tet && node < tet.size()) {
                tet[node] = numbers_.index(number, scanner_);
            }
        }
        if (type.is_tet) {
            mesh_.tets.push_back(tet);
            file_.check_limit(mesh_.tets.size(), most_triangles, "tets");
        }
    }

    void read_element_list() {
        const std::uint64_t total = read_total();
        for (std::uint64_t done = 0; done < total;) {
            if (!is_binary_) {
                size(); // The element's own number.
            }
            const ElementType type = read_type();
            const std::uint64_t count = is_binary_ ? integer() : 1;
            const std::uint64_t tags = integer() + (is_binary_ ? 1 : 0);
            for (std::uint64_t i = 0; i < count; ++i, ++done) {
                read_element(type, tags);
            }
        }
    }

    void read_element_blocks() {
        for (std::uint64_t blocks = read_block_count(); blocks > 0; --blocks) {
            integer(); // The dimension.
            integer(); // The entity.
            const ElementType type = read_type();
            for (std::uint64_t left = size(); left > 0; --left) {
                size(); // The element's own number.
                read_element(type, 0);
            }
        }
    }

    const AssetFile& file_;
    Scanner scanner_;
    bool is_version_4_ = false, is_binary_ = false;
    NodeNumbers numbers_;
    TetMesh mesh_;
};

} // namespace

TetMesh read_gmsh(const AssetFile& file) {
    return GmshReader(file).read();
}

} // namespace scoria::scene
