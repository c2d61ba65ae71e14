#include "solid/party.h"

#include "core/trigonometry.h"

namespace scoria {

void Party::coast(double seconds) {
    const Vec3 middle = world_center() + twist.velocity * seconds;
    if (twist.spin != Vec3{}) {
        pose.rotation = normalized(rotation_from_vector(twist.spin * seconds) * pose.rotation);
    }
    if (twist != Twist{}) {
        pose.position = middle - pose.rotation.rotate(center);
    }
}

void Party::dress(Library& library) {
    const bool is_bent = body->bent && !body->reshaped();
    warp = flesh != nullptr ? &flesh->warp : (is_bent ? &body->bent->flesh.warp : nullptr);
    outline = &library.outline(*body, warp != nullptr ? &warp->lattice : nullptr);
    shape = body->reshaped() ? &body->shape()
                             : (outline->solid ? outline->solid : body->surface.shape).get();
}

void Party::take_elements(Library& library, const Lattice& lattice, const MaterialTable& materials,
                          Arena& arena) {
    shelf = &library.shelf(*body, lattice, temper.poisson, grips);
    vigours = arena.take<double>(model().elements.size(), temper.vigour);
    for (std::size_t index = 0; index < vigours.size() && body->fuel && temper.vigour < 1;
         ++index) {
        vigours[index] =
            std::max(vigour_near(*body->fuel, materials[body->material],
                                 model().elements[index].center, temper.build.thickness / 2),
                     temper.vigour);
    }
    for (std::size_t index = 0; index < vigours.size() && body->cells && temper.vigour < 1;
         ++index) {
        const Vec3 middle = body->position_of(model().elements[index].center);
        vigours[index] =
            vigour_at(materials[body->material], body->temperature_at(middle, materials));
    }
}

} // namespace scoria
