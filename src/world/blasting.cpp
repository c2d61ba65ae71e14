#include "coupling/solid_rigid.h"
#include "world/forms.h"
#include "world/waters.h"

namespace scoria {

void World::add_blast(const Blast& blast) {
    blast.check();
    if (blast.energy > 0) {
        state_.blasts.push_back(blast);
    }
}

void World::set_off_blasts() {
    if (state_.blasts.empty()) {
        return;
    }
    memory_.see_through([this] {
        solids_->begin_step({&state_.materials, state_.now().seconds(), {}, {}});
        for (const Blast& blast : state_.blasts) {
            set_off(blast);
        }
        state_.blasts.clear();
    });
}

void World::set_off(const Blast& blast) {
    const Bounds reach = Bounds{blast.position, blast.position}.grown(blast.reach());
    Vector<Handle> struck(&memory_);
    Vector<Region> shields(&memory_);
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        if (!body.region().bounds().overlaps(reach)) {
            return;
        }
        if (!body.inert) {
            forms_->brace(handle, blast.energy);
            struck.push_back(handle);
        }
        if (!body.motion.dynamic()) {
            shields.push_back(body.region());
        }
    });
    for (const Handle handle : struck) {
        blow_on(handle, blast, shields);
    }
    blow_on_liquid(blast);
    waters_->blow_on(blast);
    break_bodies();
}

void World::blow_on(Handle handle, const Blast& blast, std::span<const Region> shields) {
    Body& body = state_.bodies.at(handle);
    Actor actor;
    actor.handle = handle;
    Vector<Bounds> grips(&memory_);
    const Party party = party_for(actor, grips);
    const bool is_held = !body.motion.dynamic() || !grips.empty();
    Vector<Push> pushes(&memory_);
    const Gust gust = gust_on(body, is_held, blast, shields, pushes);
    if (pushes.empty()) {
        return;
    }
    if (!is_held) {
        const Pose pose = body.motion.pose();
        const Twist twist = body.twist_at_center(state_.laws.rate);
        const Vec3 spin =
            Principal::of(body.spread(), body.moving_mass()).spin(pose.rotation, gust.turning);
        body.release(pose, {no_longer_than(twist.velocity + gust.impulse / body.moving_mass(),
                                           0.99 * max_speed),
                            no_longer_than(twist.spin + spin, 0.99 * max_spin)});
        body.footing.support = {};
    }
    const double mass = body.moving_mass();
    if (party.temper.may_suffer_from(mass, std::sqrt(2 * gust.strain_energy / mass))) {
        Flesh flesh(memory_);
        if (solids_->judge().jolt(party, pushes, gust.strain_energy, state_.materials,
                                  solids_->aftermath().ruptures, flesh)) {
            body.take_form(flesh, memory_);
            note_change(handle);
        }
    }
    wake_body(handle);
}

void World::blow_on_liquid(const Blast& blast) {
    const Bounds reach = Bounds{blast.position, blast.position}.grown(blast.reach());
    Vector<Vec3> positions(particles_->select(reach), &memory_);
    Vector<std::uint8_t> materials(positions.size(), &memory_);
    if (positions.empty()) {
        return;
    }
    wake(reach);
    ParticleArrays arrays{};
    arrays.selected = true;
    arrays.world_position = positions;
    arrays.material = materials;
    particles_->read(arrays);
    double gap = infinity;
    for (const Vec3 position : positions) {
        gap = std::min(gap, length(position - blast.position));
    }
    Vector<Kick> kicks(&memory_);
    for (std::uint32_t index = 0; index < positions.size(); ++index) {
        if (length(positions[index] - blast.position) < blast.reach()) {
            const double density = state_.materials[materials[index]].density(Phase::liquid);
            kicks.push_back({index, surge_at(blast, positions[index], density, gap,
                                             state_.laws.particle_spacing)
                                        .as<float>()});
        }
    }
    particles_->transform({{}, kicks, {}, {}});
}

} // namespace scoria
