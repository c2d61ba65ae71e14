#include "core/handle.h"

#include "core/error.h"

namespace scoria {

const char* kind_name(Kind kind) {
    switch (kind) {
    case Kind::material:
        return "material";
    case Kind::shape:
        return "shape";
    case Kind::body:
        return "body";
    case Kind::emitter:
        return "emitter";
    case Kind::drain:
        return "drain";
    case Kind::force:
        return "force";
    case Kind::gravity:
        return "gravity";
    case Kind::sensor:
        return "sensor";
    case Kind::heater:
        return "heater";
    case Kind::joint:
        return "joint";
    case Kind::pipe:
        return "pipe";
    case Kind::snapshot:
        return "snapshot";
    case Kind::world:
        return "world";
    }
    return nullptr;
}

void refuse_handle(Handle handle, Kind wanted) {
    std::string cause = "is stale: it was destroyed, or never made";
    if (!handle) {
        cause = "is null";
    } else if (handle.kind() != wanted && kind_name(handle.kind()) != nullptr) {
        cause = std::string("is of another kind: ") + kind_name(handle.kind());
    }
    throw Error(Fault::stale_handle, std::string("the ") + kind_name(wanted) + " handle " + cause);
}

} // namespace scoria
