#include "particles/liquid.h"

#include "core/check.h"

namespace scoria {
namespace {

bool is_sound(const Particle& particle, std::size_t material_count, std::uint64_t next_id) {
    const Ticks limit{farthest_tick, farthest_tick, farthest_tick};
    const float sum = dot(particle.velocity, particle.velocity) +
                      dot(particle.viscous_acceleration, particle.viscous_acceleration) +
                      particle.pressure;
    return min(max(particle.position, -limit), limit) == particle.position && std::isfinite(sum) &&
           std::abs(particle.enthalpy) <= 1e15F && !std::signbit(particle.pressure) &&
           particle.mass > 0 && particle.material < material_count && particle.layer < 32 &&
           particle.fate <= Fate::trapped && particle.id < next_id;
}

void visit_set(Archive& archive, ParticleSet& set, std::size_t material_count,
               std::uint64_t next_id) {
    const std::size_t count = archive.count(set.size(), sizeof(Particle));
    if (archive.loading()) {
        set.reserve(count);
        set.edit().resize(count);
    }
    // Saving changes nothing, so it must not count as an edit.
    archive.bytes(const_cast<Particle*>(set.all().data()),
                  count * sizeof(Particle)); // NOLINT(*-const-cast)
    if (archive.loading() && !archive.trusted() &&
        !std::ranges::all_of(set.all(), [&](const Particle& particle) {
            return is_sound(particle, material_count, next_id);
        })) {
        throw Error(Fault::bad_save, "a particle has a value that is out of range");
    }
}

} // namespace

void Liquid::reserve(std::size_t more) {
    awake.reserve(size() + more);
}

void Liquid::add(Vec3 position, Vec3 velocity, const Substance& substance, Amount& amount) {
    awake.add(make(position, velocity, substance, amount));
}

Particle Liquid::make(Vec3 position, Vec3 velocity, const Substance& substance, Amount& amount) {
    Particle particle;
    particle.position = scale.to_ticks(position);
    particle.velocity = velocity.as<float>();
    particle.enthalpy = substance.enthalpy;
    particle.id = next_id++;
    particle.mass = substance.mass;
    particle.material = substance.material;
    particle.layer = substance.layer;
    amount.add(particle.mass, particle.enthalpy);
    return particle;
}

void Liquid::stir(const Bounds& bounds) {
    for (Pool& pool : pools) {
        if (pool.bounds.grown(scale.radius).overlaps(bounds)) {
            pool.stirred = 1;
        }
    }
}

void Liquid::visit(Archive& archive, std::size_t material_count) {
    archive.value(next_id);
    check_range("the next particle's id", static_cast<double>(next_id), 0, 0x1p62);
    visit_set(archive, awake, material_count, next_id);
    archive.seldom(asleep.imprint(),
                   [&](Archive& part) { visit_set(part, asleep, material_count, next_id); });
    archive.array(pools);
    std::size_t pooled = 0;
    for (const Pool& pool : pools) {
        pooled += pool.count;
        if (archive.loading()) {
            check_finite("the size of a pool", length(pool.bounds.size()));
        }
    }
    if (pooled != asleep.size()) {
        throw Error(Fault::bad_save, "the sleeping pools do not add up to the sleeping particles");
    }
}

} // namespace scoria
