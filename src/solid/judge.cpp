#include "solid/judge.h"

#include "geometry/form.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr std::size_t most_neighbours = 24;
constexpr double touching = 0.003; // m
// No two faces are flat or meet square. They bear fully once they are this share of a depth closer.
constexpr double unevenness = 0.01;
// What is squeezed by a blow springs back, into tension of about a quarter as much.
constexpr double rebound_ratio = 4;
constexpr double visible_bend = 0.008, visible_crush = 0.025; // As shares of a body's size.
constexpr double briefest_seen = 1.0 / 60;                    // s
constexpr double rubbery = 0.1; // The strain past which a straight-line estimate says nothing.

double depth_along(const Party& party, Vec3 normal) {
    const Spread spread = party.body->spread();
    const Vec3 way = party.pose.rotation.inverse().rotate(normal);
    return std::sqrt(
        std::max(12 * (dot(spread.squares, times(way, way)) +
                       2 * dot(spread.products, {way.y * way.z, way.z * way.x, way.x * way.y})),
                 1e-12));
}

// Forces at the corners of a face stand for a pressure on it, which acts as if at Gauss's points.
Vec3 spread_from_edge(const Lattice& lattice, Vec3 rest, Vec3 force) {
    const Bounds box = lattice.bounds();
    const Bounds inner = box.grown(0.211 * largest(-box.size()));
    const Vec3 along = lattice.axes.along(rest);
    const Vec3 way = normalized(force);
    const Vec3 inward = lattice.axes * (min(max(along, inner.min), inner.max) - along);
    return rest + inward - way * dot(inward, way);
}

double stiffest(const Party& party) {
    return party.temper.modulus * std::ranges::max(party.vigours);
}

} // namespace

Judge::Judge(Memory& memory, Library& library)
    : library_(library), arena_(memory), meetings_(memory), assembly_(memory), parties_(&memory),
      sources_(&memory), contacts_(&memory), presses_(&memory), bonds_(&memory) {}

// What is light but supported may have to stop all of the other.
bool Judge::may_matter(const Party& one, const Party& other, double speed) {
    const double mass =
        one.mass > 0 && other.mass > 0 ? std::max(one.mass, other.mass) : one.mass + other.mass;
    const auto suffers = [&](const Party& own, const Party& by) {
        return own.temper.may_suffer_from(
            by.mass > 0 ? by.mass : std::max(mass, own.temper.density * own.temper.build.volume),
            speed);
    };
    return suffers(one, other) || suffers(other, one);
}

std::optional<double> Judge::bring_together(double ahead) {
    double delay = 0;
    for (int round = 0; round < 4; ++round) {
        contacts_.clear();
        meetings_.begin(parties_, tank_, std::max(1.2 * ahead - delay, 0.0), touching);
        meetings_.meet(pair_[0], pair_[1], contacts_);
        double wait = infinity;
        for (const Contact& contact : contacts_) {
            if (contact.closing > 0.01) {
                wait = std::min(wait, contact.gap < touching / 2
                                          ? 0
                                          : (contact.gap - touching / 4) / contact.closing);
            }
        }
        if (wait == 0 || delay + wait > 1.2 * ahead) {
            return wait == 0 ? std::optional(delay) : std::nullopt;
        }
        // Only frames are moved here, so what is closing by its bends alone is taken as it is.
        if (round == 3) {
            break;
        }
        delay += wait;
        for (const std::uint32_t party : pair_) {
            parties_[party].coast(wait);
        }
    }
    return delay;
}

void Judge::gather(const Scene& scene, std::array<std::uint32_t, 2> pair) {
    const Party ground = parties_.back();
    parties_.pop_back();
    sources_.assign(pair.begin(), pair.begin() + static_cast<std::ptrdiff_t>(parties_.size()));
    const std::size_t struck = parties_.size();
    const std::array near{parties_[0].bounds().grown(touching),
                          parties_[struck - 1].bounds().grown(touching)};
    for (std::uint32_t index = 0;
         index + 1 < scene.parties.size() && sources_.size() < most_neighbours; ++index) {
        const bool is_joined = std::ranges::any_of(scene.ties, [&](const Tie& tie) {
            return std::ranges::count(tie.actors, index) > 0 &&
                   std::ranges::find_first_of(tie.actors, pair) != tie.actors.end();
        });
        const Bounds bounds = scene.parties[index].actor->reach;
        if (index != pair[0] && index != pair[1] &&
            (is_joined || bounds.overlaps(near[0]) || bounds.overlaps(near[1]))) {
            sources_.push_back(index);
            Party& neighbour = parties_.emplace_back(scene.parties[index]);
            neighbour.dress(library_);
            neighbour.asleep = false;
            neighbour.factor = nullptr;
        }
    }
    parties_.push_back(ground);
    const auto last = static_cast<std::uint32_t>(parties_.size() - 1);
    pair_[1] = struck == 1 ? last : 1;
    const Contact first = *std::ranges::min_element(contacts_, {}, [](const Contact& contact) {
        return contact.closing > 0.01 ? contact.gap : infinity;
    });
    double depth = infinity;
    for (const Party& party : std::span(parties_).first(struck)) {
        depth =
            std::min(depth, party.shelf != nullptr ? depth_along(party, first.normal) : infinity);
    }
    contacts_.clear();
    meetings_.begin(parties_, tank_, 0,
                    std::max(first.gap, 0.0) +
                        std::max(std::min(depth, 10.0) * unevenness, touching / 4));
    meetings_.meet(pair_[0], pair_[1], contacts_);
    struck_count_ = contacts_.size();
    meetings_.begin(parties_, tank_, 0, touching);
    for (std::uint32_t one = 0; one < last; ++one) {
        for (std::uint32_t other = one + 1; other <= last; ++other) {
            const bool matters = parties_[one].moves() || parties_[other].moves();
            if (matters && std::array{one, other} != pair_ && meetings_.may_meet(one, other)) {
                meetings_.meet(one, other, contacts_);
            }
        }
    }
}

void Judge::make_static(Party& party, const MaterialTable& materials) {
    party.factor = nullptr;
    if (party.temper.responds()) {
        if (party.shelf == nullptr) {
            party.take_elements(library_, library_.lattice(*party.body, party.temper, party.grips),
                                materials, arena_);
        }
        // So that a row's square is its compliance.
        const double softness = Library::static_softness(party.model());
        party.factor = &library_.factor(*party.shelf, {softness});
        party.give = std::sqrt(softness / stiffest(party));
    }
}

void Judge::add_rows(const Scene& scene) {
    assembly_.begin(parties_);
    presses_.clear();
    bonds_.clear();
    for (const Contact& contact : contacts_) {
        const auto grasp = [&](std::size_t end, Vec3 push) {
            return Grasp{
                contact.parties[end], contact.points[end], push, {}, {&contact.rests[end], 1}};
        };
        presses_.push_back({assembly_.add(grasp(0, contact.normal), grasp(1, -contact.normal))});
    }
    const auto local = [&](std::uint32_t actor) {
        return static_cast<std::uint32_t>(std::ranges::find(sources_, actor) - sources_.begin());
    };
    for (const Tie& tie : scene.ties) {
        const std::array ends{local(tie.actors[0]), local(tie.actors[1])};
        const bool is_here = ends[0] < sources_.size() &&
                             (ends[1] < sources_.size() || tie.actors[1] == Tie::to_world);
        if (is_here && !tie.joint->is_pin()) {
            bonds_.emplace_back(assembly_, parties_, *tie.joint, ends);
        }
    }
    assembly_.finish();
}

void Judge::press(int rounds) {
    for (Press& row : presses_) {
        const float coupling = assembly_.coupling(row, row) + row.softness;
        row.weight = coupling > 0 ? 1 / coupling : 0;
    }
    for (Bond& bond : bonds_) {
        bond.prepare(assembly_);
    }
    for (int round = 0; round < rounds; ++round) {
        float moved = 0;
        float most = 0;
        for (Bond& bond : bonds_) {
            bond.solve(assembly_);
        }
        for (Press& row : presses_) {
            const float change = std::max(
                (row.target - assembly_.speed(row) - row.softness * row.impulse) * row.weight,
                -row.impulse);
            if (change != 0) {
                assembly_.apply(row, change);
            }
            row.impulse += change;
            moved = std::max(moved, std::abs(change));
            most = std::max(most, row.impulse);
        }
        if (moved <= 1e-3F * most && round > 4) {
            break;
        }
    }
}

// The softer side is crushed at its hardness: over a cap where it is round, and all over where
// flat.
double Judge::stiffness_of_contact() const {
    double hardness = infinity;
    double curve = infinity;
    double depth = infinity;
    double face = infinity;
    const std::span<const Contact> contacts = std::span(contacts_).first(struck_count_);
    for (const std::uint32_t index : pair_) {
        if (const Party& party = parties_[index];
            party.body != nullptr && (party.mass > 0 || party.factor != nullptr)) {
            const Build build = Build::of(*party.body);
            const double own = depth_along(party, contacts[0].normal);
            hardness = std::min(hardness, party.temper.hardness);
            curve = std::min(curve, build.curve);
            depth = std::min(depth, own);
            face = std::min(face, build.volume / own);
        }
    }
    const Vec3 x = across(contacts[0].normal);
    const Vec3 y = cross(contacts[0].normal, x);
    VolumeSums sums;
    for (const Contact& contact : contacts) {
        const Vec3 offset = contact.points[0] - contacts[0].points[0];
        const Vec3 flat{dot(offset, x), dot(offset, y), 0};
        sums = {sums.volume + 1, sums.first + flat, sums.second + Mat3::outer(flat, flat)};
    }
    const Mat3 spread = sums.covariance();
    const double area = std::min(
        6 * std::sqrt(std::max(spread.x.x * spread.y.y - spread.x.y * spread.x.y, 0.0)), face);
    return hardness * (2 * pi * curve + area / (unevenness * depth));
}

/// Has the two meet as rigid bodies. Returns the mass that the blow has behind it.
double Judge::stop(Blow& blow) {
    assembly_.count_nodes(false);
    for (std::size_t index = 0; index < presses_.size(); ++index) {
        const float speed = assembly_.speed(presses_[index]);
        presses_[index].target = index < struck_count_ ? 0 : std::min(speed, 0.0F);
        blow.speed = std::max<double>(blow.speed, index < struck_count_ ? -speed : 0);
    }
    const std::span<Lanes> before = arena_.take<Lanes>(parties_.size());
    for (std::uint32_t party = 0; party < parties_.size(); ++party) {
        before[party] = assembly_.plain(party)[0];
    }
    for (Bond& bond : bonds_) {
        bond.begin(assembly_, 0);
    }
    press(300);
    blow.stopped = arena_.take<Twist>(parties_.size());
    for (std::uint32_t party = 0; party < parties_.size(); ++party) {
        const Lanes change = assembly_.plain(party)[0] - before[party];
        blow.energy += sum_of(change * change) / 2;
        blow.stopped[party] = assembly_.twist_of(party);
        assembly_.plain(party)[0] = before[party];
    }
    assembly_.count_nodes(true);
    return 2 * blow.energy / (blow.speed * blow.speed + 1e-30);
}

void Judge::squeeze(Blow& blow, std::array<Response, 2>& responses) {
    const double mass = stop(blow);
    const double crush = stiffness_of_contact();
    const auto count = static_cast<double>(struck_count_);
    const std::span<Press> struck = std::span(presses_).first(struck_count_);
    // How far the two give under a force that their contacts share evenly.
    double compliance = 1 / crush;
    for (std::size_t end = 0; end < 2; ++end) {
        const Packed nodes = assembly_.plain(pair_[end]).subspan(1);
        for (const Press& row : struck.first(nodes.empty() ? 0 : struck.size())) {
            take_away(nodes.data(), row.plain[end] + 1, static_cast<float>(1 / count),
                      nodes.size());
        }
        compliance += dot_of(nodes.data(), nodes.data(), nodes.size());
        std::ranges::fill(nodes, Lanes{});
    }
    // A step about as long as the blow shares the load among supports and inertia as the blow
    // would.
    const double seconds = std::sqrt(3 * mass * compliance) + 1e-12;
    assembly_.scale_nodes(static_cast<float>(1 / seconds));
    for (std::size_t index = 0; index < presses_.size(); ++index) {
        presses_[index].softness =
            index < struck_count_ ? static_cast<float>(count / (crush * seconds * seconds)) : 0;
        assembly_.apply(presses_[index], presses_[index].impulse);
    }
    press(120);
    double impulse = 0;
    double crushed = 0;
    double strained = 0;
    for (const Press& row : struck) {
        impulse += row.impulse;
        crushed += double{row.softness} * row.impulse * row.impulse / 2;
    }
    for (const std::uint32_t party : pair_) {
        const Packed nodes = assembly_.plain(party).subspan(1);
        strained += dot_of(nodes.data(), nodes.data(), nodes.size()) / 2;
    }
    const double scale = std::sqrt(blow.energy / (crushed + strained + 1e-300));
    blow.force = scale * impulse / seconds;
    blow.crushing = blow.force / crush;
    blow.lasting = pi * std::sqrt(mass * 2 * strained) * seconds / (impulse + 1e-300);
    for (std::size_t end = 0; end < 2; ++end) {
        if (const Party& party = parties_[pair_[end]]; party.factor != nullptr) {
            responses[end] = respond(party, assembly_.plain(pair_[end]).subspan(1), scale,
                                     std::min(party.temper.crush_ratio, rebound_ratio));
        }
    }
}

/// @param plain  Half its square, times that of `scale`, is the strain energy.
Judge::Response Judge::respond(const Party& party, Packed plain, double scale, double crush_ratio) {
    constexpr double slight = 1e-7; // A strain at which all is in proportion.
    const Model& model = party.model();
    const Temper& temper = party.temper;
    Response response{arena_.take<Vec3>(model.node_count()),
                      arena_.take<ElementStress>(model.elements.size())};
    const double typical = std::sqrt(dot_of(plain.data(), plain.data(), plain.size()) /
                                     (stiffest(party) * model.volume)) +
                           1e-100;
    party.factor->from_plain(plain, party.give * slight / typical, response.shifts);
    response.scale = scale * typical / slight;
    const std::span<double> even =
        arena_.take<double>(model.elements.size(), stiffest(party) / temper.modulus);
    const Strained strained = strain(model, {response.shifts, even},
                                     arena_.take<Vec3>(model.node_count()), response.stresses);
    double shifted = 0;
    const std::span<Vec3> weighed = arena_.take<Vec3>(model.node_count());
    model.weigh(response.shifts, weighed);
    for (std::size_t node = 0; node < weighed.size(); ++node) {
        shifted += dot(weighed[node], response.shifts[node]) / model.volume;
    }
    response.sway = std::sqrt(shifted) * response.scale;
    response.bending = temper.bends ? 3 * response.sway / (visible_bend * temper.build.length) : 0;
    response.yielding =
        strained.stress * response.scale * temper.modulus / (temper.yield * temper.vigour);
    if (temper.breaks() && (temper.strength < rubbery * temper.modulus || !temper.bends)) {
        response.breaking =
            find_weak_spot(model, response.stresses, party.vigours,
                           temper.strength / (temper.modulus * response.scale), crush_ratio)
                .overload;
    }
    return response;
}

Rupture& Judge::add_rupture(const Party& party, const Response& response, double crush_ratio,
                            Vector<Rupture>& ruptures) {
    Rupture& rupture = ruptures.emplace_back();
    rupture.body = party.actor->handle;
    rupture.spot = find_weak_spot(party.model(), response.stresses, party.vigours,
                                  party.temper.strength / (party.temper.modulus * response.scale),
                                  crush_ratio);
    rupture.hit = rupture.spot.rest;
    return rupture;
}

// Only what it took to break is taken from the blow, so a projectile goes on. But what breaks on
// the immovable goes on breaking until most of its speed is gone.
void Judge::break_through(const Blow& blow, const std::array<Response, 2>& responses,
                          const Finding& finding, Vector<Rupture>& ruptures) {
    constexpr double least_loss = 0.05, loss_on_the_immovable = 0.92, scattered = 0.4,
                     widest_scatter = 0.04;
    const double overload = std::max(responses[0].breaking, responses[1].breaking);
    double loss = std::max(1 / (overload * overload), least_loss);
    Vec3 middle;
    std::array<Vec3, 2> hits;
    for (const Contact& contact : std::span(contacts_).first(struck_count_)) {
        middle += contact.normal;
        hits = {hits[0] + contact.rests[0], hits[1] + contact.rests[1]};
    }
    for (std::size_t end = 0; end < 2; ++end) {
        if (finding.concerns[end] && !finding.concerns[1 - end] &&
            parties_[pair_[1 - end]].mass == 0) {
            loss = std::max(loss, loss_on_the_immovable);
        }
    }
    const double share = 1 - std::sqrt(1 - loss);
    double lost = 0;
    for (const std::uint32_t index : pair_) {
        Party& party = parties_[index];
        lost += party.kinetic_energy();
        party.twist.velocity += (blow.stopped[index].velocity - party.twist.velocity) * share;
        party.twist.spin += (blow.stopped[index].spin - party.twist.spin) * share;
        lost -= party.kinetic_energy();
    }
    const double each = finding.concerns[0] && finding.concerns[1] ? 0.5 : 1;
    for (std::size_t end = 0; end < 2; ++end) {
        const Party& party = parties_[pair_[end]];
        const Party& other = parties_[pair_[1 - end]];
        if (!finding.concerns[end]) {
            continue;
        }
        Rupture& rupture = add_rupture(party, responses[end],
                                       std::min(party.temper.crush_ratio, rebound_ratio), ruptures);
        rupture.hit = hits[end] / static_cast<double>(struck_count_);
        rupture.normal =
            party.pose.rotation.inverse().rotate(normalized(end == 0 ? -middle : middle));
        rupture.opening = other.body != nullptr && other.twist != Twist{} ? other.actor->radius : 0;
        rupture.projectile =
            other.mass > 0 && !finding.concerns[1 - end] ? other.actor->handle : Handle{};
        rupture.energy =
            each * blow.energy * (1 - 0.8 / (responses[end].breaking * responses[end].breaking));
        rupture.spent = each * loss * blow.energy;
        rupture.scatter =
            each * std::min(scattered * std::max(lost, 0.0), widest_scatter * party.temper.density *
                                                                 party.temper.build.volume *
                                                                 blow.speed * blow.speed / 2);
    }
}

Finding Judge::weigh(const Scene& scene, std::array<std::uint32_t, 2> pair, double ahead,
                     Vector<Rupture>* ruptures) {
    arena_.reset();
    tank_ = scene.tank;
    pair_ = {0, 1};
    parties_.clear();
    for (const std::uint32_t index : pair) {
        if (scene.parties[index].body != nullptr) {
            Party& party = parties_.emplace_back(scene.parties[index]);
            party.dress(library_);
            party.asleep = false;
        }
    }
    parties_.push_back(scene.parties.back());
    const std::optional<double> delay = bring_together(ahead);
    if (!delay) {
        return {};
    }
    for (Party& party : std::span(parties_).first(parties_.size() - 1)) {
        make_static(party, *scene.materials);
        if (party.mass > 0 && party.actor->role == Role::awake && !party.body->footing.is_borne()) {
            party.twist.velocity += party.actor->field * *delay;
        }
    }
    gather(scene, pair);
    Finding finding{Finding::Outcome::harmless, *delay};
    if (struck_count_ == 0) {
        return finding;
    }
    add_rows(scene);
    Blow blow;
    std::array<Response, 2> responses;
    squeeze(blow, responses);
    // A stout body is not dented by what is crushed sooner, however the force falls on its nodes.
    for (std::size_t end = 0; end < 2; ++end) {
        const Temper& temper = parties_[pair_[end]].temper;
        if (temper.build.length < 2 * temper.build.thickness &&
            parties_[pair_[1 - end]].temper.hardness < temper.yield * temper.vigour) {
            responses[end].yielding = 0;
        }
    }
    // What yields limits the force, if not at once.
    const double limit = std::max({responses[0].yielding / 3, responses[1].yielding / 3,
                                   0.7 * responses[0].breaking, 0.7 * responses[1].breaking, 1.0});
    finding.concerns = {responses[0].breaking > limit, responses[1].breaking > limit};
    if (finding.concerns[0] || finding.concerns[1]) {
        finding.outcome = Finding::Outcome::breaks;
        if (ruptures != nullptr) {
            break_through(blow, responses, finding, *ruptures);
            for (std::size_t end = 0; end < 2; ++end) {
                scene.parties[pair[end]].pose = parties_[pair_[end]].pose;
                scene.parties[pair[end]].twist = parties_[pair_[end]].twist;
            }
        }
        return finding;
    }
    for (std::size_t end = 0; end < 2; ++end) {
        const Temper& temper = parties_[pair_[end]].temper;
        const bool is_crushed = temper.dents() &&
                                temper.hardness <= parties_[pair_[1 - end]].temper.hardness &&
                                blow.crushing > visible_crush * temper.build.size;
        finding.concerns[end] = is_crushed || responses[end].yielding > 1 ||
                                (responses[end].bending > 1 && blow.lasting > briefest_seen);
        finding.outcome = finding.concerns[end] ? Finding::Outcome::bends : finding.outcome;
    }
    finding.lasting = blow.lasting;
    return finding;
}

Packed Judge::load(const Party& party, std::span<const Push> pushes) {
    const Packed plain = arena_.take<Lanes>(party.model().lanes(), Lanes{});
    const std::span<Vec3> amounts = arena_.take<Vec3>(party.model().node_count(), {});
    for (const Push& push : pushes) {
        const Vec3 amount = party.pose.rotation.inverse().rotate(push.amount);
        const Blend blend = party.model().lattice.blend_at(
            spread_from_edge(party.model().lattice, push.rest, amount));
        for (std::size_t node = 0; node < element_nodes; ++node) {
            amounts[blend.nodes[node]] += amount * blend.weights[node];
        }
    }
    pack(amounts, party.give, plain);
    party.factor->soften(plain);
    return plain;
}

bool Judge::bear(Party party, std::span<const Push> pushes, const MaterialTable& materials,
                 Vector<Rupture>& ruptures) {
    arena_.reset();
    make_static(party, materials);
    // What is free has its weight taken up by its inertia.
    const std::size_t weights = party.grips.empty() ? 0 : party.model().elements.size();
    const std::span<Push> forces = arena_.take<Push>(pushes.size() + weights);
    std::ranges::copy(pushes, forces.begin());
    for (std::size_t index = 0; index < weights; ++index) {
        const Element& element = party.model().elements[index];
        forces[pushes.size() + index] = {
            element.center, party.actor->field * (element.volume * party.temper.density)};
    }
    const Packed plain = load(party, forces);
    const double energy = dot_of(plain.data(), plain.data(), plain.size()) / 2;
    const Response response = respond(party, plain, 1, party.temper.crush_ratio);
    if (response.breaking > 1) {
        Rupture& rupture = add_rupture(party, response, party.temper.crush_ratio, ruptures);
        const Push& hardest = *std::ranges::max_element(
            forces, {}, [](const Push& push) { return length(push.amount); });
        rupture.normal = party.pose.rotation.inverse().rotate(normalized(-hardest.amount));
        rupture.energy = rupture.spent = energy;
    }
    return response.breaking > 1;
}

bool Judge::jolt(Party party, std::span<const Push> impulses, double energy,
                 const MaterialTable& materials, Vector<Rupture>& ruptures, Flesh& flesh) {
    arena_.reset();
    if (party.body->bent) {
        flesh = party.body->bent->flesh;
        party.take_elements(library_, flesh.warp.lattice, materials, arena_);
    }
    make_static(party, materials);
    const Packed plain = load(party, impulses);
    const double crush_ratio = std::min(party.temper.crush_ratio, rebound_ratio);
    const Response response =
        respond(party, plain,
                std::sqrt(2 * energy / (dot_of(plain.data(), plain.data(), plain.size()) + 1e-100)),
                crush_ratio);
    if (response.breaking > 1) {
        Rupture& rupture = add_rupture(party, response, crush_ratio, ruptures);
        const Push& hardest = *std::ranges::max_element(
            impulses, {}, [](const Push& push) { return length(push.amount); });
        rupture.hit = hardest.rest;
        rupture.normal = party.pose.rotation.inverse().rotate(normalized(-hardest.amount));
        rupture.opening = party.temper.build.length * std::min(response.breaking / 8, 1.0);
        rupture.spent = energy;
        rupture.energy = energy * (1 - 0.8 / (response.breaking * response.breaking));
        return false;
    }
    if (response.yielding <= 1 && response.bending <= 1) {
        return false;
    }
    const double frequency =
        std::sqrt(2 * energy / (party.temper.density * party.model().volume)) / response.sway;
    if (!party.body->bent) {
        flesh.lay_over(party.model().lattice);
    }
    for (std::size_t node = 0; node < flesh.speeds.size(); ++node) {
        flesh.speeds[node] = no_longer_than(
            flesh.speeds[node] + response.shifts[node] * (response.scale * frequency), max_speed);
    }
    flesh.flexing = true;
    flesh.gauges.speed += 3 * response.sway * frequency;
    flesh.gauges.stride = 1; // So that the first substep keeps them.
    flesh.gauges.hasten(pi / frequency / 12, pi / frequency);
    return true;
}

} // namespace scoria
