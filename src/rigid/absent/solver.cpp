// Stands where rigid/jolt would, in a build with SCORIA_WITH_JOLT off.

#include "rigid/solver.h"

#include "core/error.h"

namespace scoria {

std::shared_ptr<Solver> make_solver(Memory& /*memory*/) {
    throw Error(Fault::unsupported,
                "this build of Scoria has no dynamic bodies, since it was made with "
                "SCORIA_WITH_JOLT off; make the body fixed or driven");
}

std::uint64_t jolt_version() {
    return 0;
}

} // namespace scoria
