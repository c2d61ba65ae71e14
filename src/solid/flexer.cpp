#include "solid/flexer.h"

#include "core/check.h"

namespace scoria {
namespace {

constexpr double least_forgetting = 0.04;
constexpr double widest_phase = 1.2; // Radians of its slowest ringing in a substep that follows it.
constexpr double still_speed = 0.002, idle_for = 0.3;       // m/s and s
constexpr double widest_turn = 0.25, widest_stretch = 0.35; // From its basis.
constexpr double linear_within = 0.01;    // Of its thickness, that a node moves in a substep.
constexpr double unpaid_share = 0.05;     // Of its energy, in a substep.
constexpr double unpaid_a_kilogram = 0.5; // J. A stiff sheet stretches by this much as it settles.
constexpr int most_halvings = 4;
constexpr double fastest_scatter = 100; // m/s
constexpr double wildest_shift = 20;    // In its own lengths.

} // namespace

bool has_cause_to_flex(const Temper& temper, const Actor& actor, double force) {
    // What is falling bears no weight.
    const bool falls =
        !actor.welded && !actor.body->footing.is_borne() && length(actor.twist.velocity) > 1;
    const double weight = falls ? 0 : actor.mass * length(actor.field);
    const bool is_beam =
        actor.welded && temper.bends && temper.build.length > 4 * temper.build.thickness;
    return is_beam || temper.is_soft() || temper.may_sag_under(weight + force) ||
           (temper.flexes() && temper.may_fail_under(temper.is_piece ? force : weight + force));
}

Flexer::Flexer(Party& party, Flesh& draft, Library& library, const Circumstances& circumstances,
               Arena& arena)
    : party_(&party), loads_(circumstances.loads_on(party.actor->handle)) {
    const Flesh* own = party.body->bent ? &party.body->bent->flesh : nullptr;
    const Lattice& lattice = own != nullptr && !own->scars.empty()
                                 ? own->warp.lattice
                                 : library.lattice(*party.body, party.temper, party.grips);
    if (own != nullptr && own->warp.lattice == lattice) {
        draft = *own;
    } else {
        draft.lay_over(lattice);
    }
    if (!std::exchange(draft.flexing, true)) {
        draft.gauges.idle = 0;
    }
    party.flesh = &draft;
    party.dress(library);
    party.take_elements(library, draft.warp.lattice, *circumstances.materials, arena);
    party.give = 1 / std::sqrt(party.temper.density);
    const Model& model = party.model();
    forces_ = arena.take<Vec3>(model.node_count());
    weighed_ = arena.take<Vec3>(model.node_count());
    stresses_ = arena.take<ElementStress>(model.elements.size());
    spare_ = arena.take<Lanes>(model.lanes());
    stiffness_ = party.temper.modulus * std::ranges::max(party.vigours) / party.temper.density;
}

WeakSpot Flexer::weak_spot() const {
    const Temper& temper = party_->temper;
    return temper.dents() ? find_tear(party_->model(), stresses_, party_->flesh->scars,
                                      temper.yield * temper.vigour / temper.modulus, temper.tearing)
                          : find_weak_spot(party_->model(), stresses_, party_->vigours,
                                           temper.strength / temper.modulus, temper.crush_ratio);
}

bool Flexer::feel(Vector<Rupture>& ruptures) {
    const Temper& temper = party_->temper;
    Flesh& flesh = *party_->flesh;
    Flesh::Gauges& gauges = flesh.gauges;
    const bool has_scars = temper.dents() || !flesh.scars.empty();
    const Strained strained =
        strain(party_->model(),
               {flesh.warp.shifts, party_->vigours, temper.yield / temper.modulus,
                has_scars ? &flesh.scars : nullptr},
               forces_, stresses_);
    gauges.strain_energy = strained.energy * temper.modulus;
    gauges.stress = strained.stress * temper.modulus;
    flowed_ = strained.flowed;
    if (flowed_ && gauges.haste > 0) {
        hasten(gauges.haste_step, 4 * gauges.haste_step);
    }
    const bool is_near = temper.dents() ? flowed_ && temper.tearing < infinity
                                        : gauges.stress > 0.2 * temper.strength * temper.vigour;
    // One substep alone may be thrown by a contact that has not settled.
    const double before = std::exchange(gauges.overload, is_near ? weak_spot().overload : 0);
    if (std::min(before, gauges.overload) <= 1) {
        return false;
    }
    Rupture& rupture = ruptures.emplace_back();
    rupture.body = party_->actor->handle;
    rupture.spot = weak_spot();
    rupture.hit = rupture.spot.rest;
    rupture.normal = across(rupture.spot.pull);
    rupture.energy = rupture.spent = gauges.strain_energy;
    rupture.scatter = std::min(gauges.strain_energy / 10,
                               party_->actor->mass * fastest_scatter * fastest_scatter / 2);
    return true;
}

// How stiff it is across, against along, at the wavelength where bending and inertia hold it least.
// A turn mixes the two by its square, and tension by its strain, so both must stay below this.
double Flexer::give_of_sheet(double stride) const {
    const Build& build = party_->temper.build;
    const double bending = build.thickness * build.thickness / 12;
    const double inertia = 1 / (stride * stiffness_);
    const double wave = std::max(std::sqrt(inertia / bending), 4 / (build.length * build.length));
    return bending * wave + inertia / wave;
}

// Takes its stiffness anew if it has turned or tautened too far from where it was taken.
void Flexer::keep_up(double stride) {
    Flesh& flesh = *party_->flesh;
    const double give = give_of_sheet(stride);
    const double pull = greatest_pull(stresses_) / std::ranges::max(party_->vigours);
    double& tautness = flesh.gauges.tautness;
    if (pull > tautness + give / 4 || pull < tautness / 8) {
        tautness = pull > give / 4 ? std::ldexp(1.0, std::ilogb(1.2 * pull) + 1) : 0;
    }
    for (std::size_t node = 0; node < weighed_.size(); ++node) {
        weighed_[node] =
            flesh.warp.shifts[node] - (flesh.basis.empty() ? Vec3{} : flesh.basis[node]);
    }
    const Distortion distortion = distortion_of(party_->model(), weighed_);
    if (distortion.turn > std::min(0.25 * (give + tautness / 2), widest_turn * widest_turn) ||
        distortion.change > widest_stretch * widest_stretch) {
        flesh.basis = flesh.warp.shifts;
    }
}

void Flexer::pace(double seconds) {
    constexpr double usual = 1.0 / 120;
    Flesh& flesh = *party_->flesh;
    flesh.gauges.haste = std::max(flesh.gauges.haste - seconds, 0.0);
    // A substep moves along straight lines, which stretches what turns.
    const double allowed = 0.5 * give_of_sheet(usual * usual) / (usual * usual);
    const double edge = party_->model().longest_edge;
    const double turn = 10 * flesh.gauges.speed > std::sqrt(allowed) * edge
                            ? distortion_of(party_->model(), flesh.speeds).turn
                            : 0;
    const double wanted =
        turn > allowed ? substep_near(usual * cube_root(std::max(allowed / turn, 1e-4)) / 1.4)
                       : infinity;
    const double next = std::min(wanted, flesh.gauges.pace > 0 ? 2 * flesh.gauges.pace : usual);
    flesh.gauges.pace = next < usual ? next : 0;
}

void Flexer::brace(Library& library, double nominal, bool in_haste) {
    Flesh& flesh = *party_->flesh;
    const double stride = nominal * nominal;
    is_struck_ = in_haste && flesh.gauges.haste > 0;
    rings_ =
        is_struck_ || party_->temper.is_soft() ||
        library.lowest_mode(*party_->shelf) * stiffness_ * stride < widest_phase * widest_phase;
    // Ringing that shorter substeps followed would count as far more energy now.
    forgets_ = stride > 1.01 * std::exchange(flesh.gauges.stride, stride) || !rings_;
    keep_up(stride);
    party_->factor =
        &library.factor(*party_->shelf, {stride * stiffness_, flesh.gauges.tautness, flesh.basis});
}

void Flexer::drive(Packed plain, double seconds) {
    const Party& party = *party_;
    const Model& model = party.model();
    const Flesh& flesh = *party.flesh;
    const double density = party.temper.density;
    model.weigh(flesh.speeds, weighed_);
    double inertia = 1e-300;
    for (std::size_t node = 0; node < weighed_.size(); ++node) {
        inertia += dot(weighed_[node], flesh.speeds[node]);
    }
    liveliest_ = std::max(liveliest_, inertia / model.volume);
    double forgetting = 1;
    double damping = 0;
    if (!forgets_) {
        party.factor->to_plain(flesh.speeds, plain);

        // Rayleigh's quotient gives the square of the angle that its ringing goes through in a
        // substep.
        const double phase =
            std::max(dot_of(plain.data(), plain.data(), plain.size()) / inertia - 1, 0.0);
        const double quick = is_struck_ ? (flowed_ ? 0 : phase / 8) : phase / 2;
        forgetting = (least_forgetting + quick * quick) / (1 + quick * quick);
        damping = flowed_ ? 0
                          : std::min(2 * party.temper.damping * seconds *
                                         std::sqrt(phase / flesh.gauges.stride),
                                     0.8);
    }
    const double kept = forgetting - damping;
    const Quat undo = party.pose.rotation.inverse();
    const Vec3 spin = undo.rotate(party.twist.spin);
    Vec3 field = party.actor->field + party.actor->push;
    for (const Load& load : loads_) {
        field -= load.force / party.actor->mass;
    }
    field = model.is_pinned ? undo.rotate(field) : Vec3{};
    for (std::size_t node = 0; node < weighed_.size(); ++node) {
        const Vec3 pull =
            field * model.volumes[node] - cross(spin, cross(spin, model.moments[node]));
        weighed_[node] = (weighed_[node] * kept + pull * seconds) * density -
                         forces_[node] * (seconds * party.temper.modulus);
    }
    for (const Load& load : loads_) {
        const Blend blend = model.lattice.blend_at(load.rest);
        for (std::size_t node = 0; node < element_nodes; ++node) {
            weighed_[blend.nodes[node]] +=
                undo.rotate(load.force) * (seconds * blend.weights[node]);
        }
    }
    pack(weighed_, party.give, spare_);
    party.factor->soften(spare_);
    const auto remembered = static_cast<float>((1 - forgetting) / party.give);
    for (std::size_t part = 0; part < plain.size(); ++part) {
        plain[part] = plain[part] * remembered + spare_[part];
    }
}

double Flexer::elastic_energy() {
    Flesh& flesh = *party_->flesh;
    return party_->temper.modulus * strain(party_->model(),
                                           {flesh.warp.shifts, party_->vigours, infinity,
                                            flesh.scars.empty() ? nullptr : &flesh.scars},
                                           forces_, stresses_)
                                        .energy;
}

double Flexer::ringing_energy() {
    const Flesh& flesh = *party_->flesh;
    party_->model().weigh(flesh.speeds, weighed_);
    double inertia = 0;
    for (std::size_t node = 0; node < weighed_.size(); ++node) {
        inertia += dot(weighed_[node], flesh.speeds[node]) * party_->temper.density;
    }
    return inertia / 2;
}

// A substep takes the stiffness as it was. Where that is far out, as when a sheet folds, it would
// land on more strain than was paid for, so it goes only as far as the two agree.
void Flexer::hold_back(double stiff_inertia, double seconds) {
    const Temper& temper = party_->temper;
    Flesh& flesh = *party_->flesh;
    const double inertia = 2 * ringing_energy();
    double slope = 0;
    for (std::size_t node = 0; node < weighed_.size(); ++node) {
        slope += dot(forces_[node], flesh.speeds[node]) * seconds * temper.modulus;
    }
    double curve =
        std::max(stiff_inertia - inertia, 0.0) * seconds * seconds / flesh.gauges.stride / 2;
    const double before = flesh.gauges.strain_energy;
    const double slack = unpaid_share * (before + inertia / 2 + party_->kinetic_energy()) +
                         unpaid_a_kilogram * party_->actor->mass;
    for (int halvings = 0; halvings < most_halvings; ++halvings, slope /= 2, curve /= 4) {
        if (elastic_energy() <= before + std::max(slope + curve, 0.0) + slack) {
            return;
        }
        for (std::size_t node = 0; node < weighed_.size(); ++node) {
            flesh.speeds[node] = flesh.speeds[node] / 2.0;
            flesh.warp.shifts[node] -= flesh.speeds[node] * seconds;
        }
    }
}

bool Flexer::advance(Packed plain, double seconds) {
    Flesh& flesh = *party_->flesh;
    const double stiff_inertia = dot_of(plain.data(), plain.data(), plain.size());
    party_->factor->from_plain(plain, party_->give, flesh.speeds);
    double fastest = 0;
    double sum = 0;
    for (const Vec3 speed : flesh.speeds) {
        fastest = std::max(fastest, dot(speed, speed));
        sum += speed.x + speed.y + speed.z;
    }
    // Only forces past all reason come here. It stops, and starts from its first form if it must.
    const bool is_lost = flesh.warp.longest_shift() > wildest_shift * party_->temper.build.length;
    const bool is_sound = !is_lost && std::isfinite(sum) && fastest <= 4 * max_speed * max_speed;
    if (!is_sound) {
        std::ranges::fill(flesh.speeds, Vec3{});
    }
    if (is_lost) {
        flesh.lay_over(Lattice(flesh.warp.lattice));
        flesh.flexing = true;
    }
    for (std::size_t node = 0; node < flesh.speeds.size(); ++node) {
        flesh.warp.shifts[node] += flesh.speeds[node] * seconds;
    }
    if (is_sound && !party_->temper.dents() &&
        std::sqrt(fastest) * seconds > linear_within * party_->temper.build.thickness) {
        hold_back(stiff_inertia, seconds);
    }
    flesh.warp.refresh();
    // Nodes that lie outside its matter may swing far more than any of that does.
    fastest = 0;
    for (const Blend& blend : party_->outline->blends) {
        const Vec3 speed = blend.of(flesh.speeds);
        fastest = std::max(fastest, dot(speed, speed));
    }
    flesh.gauges.speed = std::sqrt(fastest);
    return is_sound;
}

bool Flexer::finish(double seconds) {
    const Party& party = *party_;
    const Model& model = party.model();
    Flesh& flesh = *party.flesh;
    Flesh::Gauges& gauges = flesh.gauges;
    gauges.drift = {};
    for (std::size_t node = 0; node < model.node_count(); ++node) {
        gauges.drift += flesh.warp.shifts[node] * (model.volumes[node] / model.volume);
    }
    for (const Scar& scar : flesh.scars) {
        gauges.plastic_strain =
            std::max(gauges.plastic_strain, std::ranges::max(scar.strain.back()));
    }

    // What it felt is a substep old, and leaves out the energy of its ringing.
    if (!party.temper.dents()) {
        gauges.strain_energy = elastic_energy() + ringing_energy();
    }

    const bool quivers = liveliest_ > still_speed * still_speed ||
                         gauges.speed > 15 * still_speed || gauges.haste > 0;
    const bool is_sprung =
        flesh.scars.empty() && flesh.warp.longest_shift() > 2e-5 * party.temper.build.length;
    const bool has_cause =
        quivers || is_sprung || !loads_.empty() || has_cause_to_flex(party.temper, *party.actor, 0);
    gauges.idle = has_cause ? 0 : gauges.idle + seconds;
    if (gauges.idle > idle_for) {
        std::ranges::fill(flesh.speeds, Vec3{});
        gauges.stress = gauges.strain_energy = gauges.speed = 0;
        flesh.flexing = false;
    }
    return quivers;
}

} // namespace scoria
