// What a body holds of bending and breaking.

#include "body/body.h"

#include "body/flesh.h"
#include "core/check.h"

namespace scoria {

bool Body::deformed() const {
    return !reshaped() && (bent || surface.shape->source().kind == ShapeKind::fragment);
}

bool Body::flexing() const {
    return bent && bent->flesh.flexing && !reshaped();
}

Vec3 Body::position_of(Vec3 rest) const {
    return bent ? bent->flesh.warp.position_of(rest) : rest;
}

Vec3 Body::rest_of(Vec3 local) const {
    return bent ? bent->flesh.warp.find(local).rest : local;
}

void Body::take_form(const Flesh& flesh, Memory& memory) {
    if (!bent) {
        bent = std::allocate_shared<BentShape>(std::pmr::polymorphic_allocator<>(&memory), memory);
    }
    bent->flesh = flesh;
    bent->refresh(surface.shape, surface.digest);
}

bool Body::has_frailty() const {
    return bent || frailty != Frailty{};
}

void Body::visit_frailty(Archive& archive, Memory& memory) {
    bool is_bent = bent != nullptr;
    archive.values(frailty.pattern, frailty.pieces, frailty.broken_at, frailty.vigour,
                   frailty.is_shard, is_bent);
    if (!is_bent) {
        bent = nullptr;
    } else {
        if (!bent) {
            bent =
                std::allocate_shared<BentShape>(std::pmr::polymorphic_allocator<>(&memory), memory);
        }
        bent->flesh.visit(archive);
    }
    if (archive.loading() && bent) {
        const ShapeKind kind = surface.shape->source().kind;
        if (inert || kind == ShapeKind::callback || kind == ShapeKind::heights) {
            refuse("a body that cannot bend is bent");
        }
        bent->refresh(surface.shape, surface.digest);
    }
}

} // namespace scoria
