// A tet file is refused, or gives a surface whose indices are in range. The bytes are tried as each
// format; for TetGen, a form feed parts the .node from the .ele.

#include "scene/error.h"
#include "scene/formats/formats.h"

#include <algorithm>
#include <cstdlib>

namespace {

using namespace scoria::scene;

template <class Read>
void try_reading(const Read& read) {
    try {
        const Mesh mesh = boundary_of(read(), "tets");
        if (std::ranges::max(mesh.indices) >= mesh.vertices.size() / 3) {
            std::abort();
        }
    } catch (const InputError& error) {
        if (*error.what() == '\0') {
            std::abort();
        }
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* first, std::size_t size) {
    const std::string bytes(first, size);
    const std::size_t parting = std::min(bytes.find('\f'), size);
    try_reading([&] { return read_gmsh({"a.msh", bytes}); });
    try_reading([&] { return read_ktet({"a.ktet.json", bytes}); });
    try_reading([&] {
        return read_tetgen({"a.node", bytes.substr(0, parting)}, {"a.ele", bytes.substr(parting)});
    });
    return 0;
}
