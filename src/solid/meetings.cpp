#include "solid/meetings.h"

#include "geometry/form.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr std::size_t most_rigid = 8, most_bent = 40; // Contacts for a pair.
constexpr double level = 0.12; // An edge that rises less than this from a surface lies along it.

Vec3 speed_of(const Party& party, Vec3 point, Vec3 rest) {
    const Vec3 of_frame = party.velocity_at(point);
    return party.flesh == nullptr
               ? of_frame
               : of_frame + party.pose.rotation.rotate(
                                party.flesh->warp.lattice.blend_at(rest).of(party.flesh->speeds));
}

} // namespace

/// Tries one party's outline against another's shape, in the frame of that.
class Meetings::Probing {
public:
    Probing(Meetings& meetings, std::uint32_t own, std::uint32_t other, double margin)
        : meetings_(meetings), own_(own), other_(other), mine_(meetings.parties_[own]),
          theirs_(meetings.parties_[other]), outline_(*mine_.outline),
          reach_(margin + outline_.radius),
          turn_(to_matrix(theirs_.pose.rotation.inverse() * mine_.pose.rotation)),
          shift_(theirs_.pose.to_local(mine_.pose.position)),
          box_((theirs_.warp != nullptr ? theirs_.warp->bounds() : theirs_.shape->bounds())
                   .grown(reach_)),
          far_(2 * reach_ + length(box_.size())) {}

    void run(bool with_edges) {
        const std::span<const Vec3> points = meetings_.points_of(own_);
        const std::span<Sample> samples = meetings_.arena_.take<Sample>(points.size());
        for (std::size_t index = 0; index < points.size(); ++index) {
            Sample& sample = samples[index];
            sample.at = turn_ * points[index] + shift_;
            sample.own_rest = outline_.points[index];
            sample.is_known = box_.contains(sample.at);
            if (sample.is_known) {
                measure(sample, with_edges && outline_.ends_an_edge[index] != 0 ? far_ : reach_);
                offer(sample);
            }
        }
        for (const auto& [first, second] :
             std::span(outline_.edges).first(with_edges ? outline_.edges.size() : 0)) {
            const Passage passage =
                passage_through(box_, samples[first].at, samples[second].at - samples[first].at);
            if (passage.touched()) {
                const Sample& from = samples[first];
                const Sample& to = samples[second];
                search(from.is_known ? from : between(from, to, passage.enter),
                       to.is_known ? to : between(from, to, passage.leave), 2);
            }
        }
    }

private:
    struct Sample {
        Vec3 at, own_rest, rest;
        Nearest surface;
        bool is_known;
    };

    void measure(Sample& sample, double reach) const {
        sample.rest = sample.at;
        sample.surface = theirs_.warp != nullptr
                             ? theirs_.warp->nearest(*theirs_.shape, sample.at, reach, &sample.rest)
                             : theirs_.shape->nearest(sample.at, reach);
    }

    static Sample mixed(const Sample& from, const Sample& to, double share) {
        const auto mix = [share](Vec3 a, Vec3 b) { return a + (b - a) * share; };
        return {mix(from.at, to.at),
                mix(from.own_rest, to.own_rest),
                mix(from.rest, to.rest),
                {},
                true};
    }

    Sample between(Sample from, Sample to, double share) const {
        from.rest = to.rest = {};
        Sample sample = mixed(from, to, share);
        measure(sample, far_);
        return sample;
    }

    // Along an edge the distance falls and then rises, and its tangents cross near the turn.
    void search(Sample from, Sample to, int rounds) {
        const double span = length(to.at - from.at);
        const Vec3 way = (to.at - from.at) / (span + 1e-300);
        const double fall = dot(from.surface.normal, way);
        const double rise = dot(to.surface.normal, way);
        if (!(rise - fall > 1.5 * level && fall < level && rise > -level) ||
            from.surface.distance + to.surface.distance == infinity) {
            return;
        }
        const double along =
            (to.surface.distance - from.surface.distance - rise * span) / (fall - rise);
        const double least = from.surface.distance + fall * along;
        if (least > reach_ || along <= 0 || along >= span) {
            return;
        }
        const bool lies_along = fall > -level || rise < level;
        if (rounds == 0 || (lies_along && std::min(along, span - along) < outline_.radius)) {
            const Vec3 normal =
                (from.surface.normal * rise - to.surface.normal * fall) / (rise - fall);
            if (length(normal) > 0.3) {
                Sample turn = mixed(from, to, along / span);
                turn.surface = {least / length(normal), normal / length(normal)};
                offer(turn);
            }
            return;
        }
        const Sample middle = between(from, to, along / span);
        const double slope = dot(middle.surface.normal, way);
        if (std::abs(slope) < level) {
            offer(middle);
        }
        if (slope > -level) {
            search(from, middle, lies_along ? rounds - 1 : rounds - (slope < level ? 0 : 1));
        }
        if (slope < level) {
            search(middle, to, lies_along ? rounds - 1 : rounds - (slope > -level ? 0 : 1));
        }
    }

    void offer(const Sample& sample) {
        const auto [distance, normal] = sample.surface;
        if (distance < reach_) {
            meetings_.keep(own_, other_,
                           {.points = {theirs_.pose.to_world(sample.at - normal * outline_.radius),
                                       theirs_.pose.to_world(sample.at - normal * distance)},
                            .rests = {sample.own_rest - turn_.along(normal) * outline_.radius,
                                      sample.rest - normal * distance},
                            .normal = theirs_.pose.rotation.rotate(normal),
                            .gap = distance - outline_.radius,
                            .force = {}});
        }
    }

    Meetings& meetings_;
    std::uint32_t own_, other_;
    const Party &mine_, &theirs_;
    const Outline& outline_;
    double reach_;
    Mat3 turn_;
    Vec3 shift_;
    Bounds box_;
    double far_;
};

void Meetings::begin(std::span<const Party> parties, const Bounds& tank, double ahead,
                     double slack) {
    arena_.reset();
    parties_ = parties;
    tank_ = tank;
    ahead_ = ahead;
    slack_ = slack;
    views_ = arena_.take<View>(parties.size(), {});
    for (std::size_t index = 0; index + 1 < parties.size(); ++index) {
        const Party& party = parties[index];
        View& view = views_[index];
        view.sway = (party.flesh != nullptr ? party.flesh->gauges.speed : 0) +
                    length(party.twist.spin) * party.actor->radius;
        const Bounds bounds = party.bounds();
        const Vec3 way = party.twist.velocity * ahead;
        view.reach = Bounds{bounds.min + min(way, {}), bounds.max + max(way, {})}.grown(
            view.sway * ahead + slack);
    }
    views_.back().reach = {{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
}

std::span<const Vec3> Meetings::points_of(std::uint32_t party) {
    const Outline& outline = *parties_[party].outline;
    const Warp* warp = parties_[party].warp;
    std::span<Vec3>& points = views_[party].points;
    if (warp != nullptr && points.size() != outline.points.size()) {
        points = arena_.take<Vec3>(outline.points.size());
        for (std::size_t index = 0; index < points.size(); ++index) {
            points[index] = outline.points[index] + outline.blends[index].of(warp->shifts);
        }
    }
    return warp != nullptr ? points : std::span(outline.points);
}

void Meetings::keep(std::uint32_t own, std::uint32_t other, Contact contact) {
    contact.parties = {own, other};
    contact.closing = dot(speed_of(parties_[other], contact.points[1], contact.rests[1]) -
                              speed_of(parties_[own], contact.points[0], contact.rests[0]),
                          contact.normal);
    if (contact.gap - 1.1 * std::max(contact.closing, 0.0) * ahead_ > pair_slack_) {
        return;
    }
    if (own > other) {
        contact = {{other, own},
                   {contact.points[1], contact.points[0]},
                   {contact.rests[1], contact.rests[0]},
                   -contact.normal,
                   contact.gap,
                   contact.closing,
                   {}};
    }
    found_.push_back(contact);
}

void Meetings::meet_tank(std::uint32_t party, double margin) {
    const Party& own = parties_[party];
    const double radius = own.outline->radius;
    const Bounds& reach = views_[party].reach;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        if (side % 2 == 0 ? reach.min[axis] > tank_.min[axis] : reach.max[axis] < tank_.max[axis]) {
            continue;
        }
        Vec3 normal;
        normal[axis] = side % 2 == 0 ? 1 : -1;
        const Vec3 local = own.pose.rotation.inverse().rotate(normal);
        const double height =
            (own.pose.position[axis] - (side % 2 == 0 ? tank_.min : tank_.max)[axis]) *
            normal[axis];
        const std::span<const Vec3> points = points_of(party);
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (const double gap = height + dot(points[index], local) - radius; gap < margin) {
                const Vec3 point = own.pose.to_world(points[index] - local * radius);
                keep(party, static_cast<std::uint32_t>(parties_.size() - 1),
                     {.points = {point, point - normal * gap},
                      .rests = {own.outline->points[index] - local * radius, {}},
                      .normal = normal,
                      .gap = gap,
                      .force = {}});
            }
        }
    }
}

// The most pressing first, and then those that are farthest from all that have been chosen.
void Meetings::choose(std::size_t most, double size, Vector<Contact>& contacts) {
    const auto gap_of = [this](const Contact& contact) {
        return contact.gap - contact.closing * ahead_;
    };
    auto next = std::ranges::min_element(found_, {}, gap_of);
    const double least = gap_of(*next);
    const double even = 0.001 + size / 100 + std::max(next->closing, 0.0) * ahead_ / 4;
    scores_.assign(found_.size(), infinity);
    for (std::size_t count = 0; count < most; ++count) {
        const Contact& chosen = contacts.emplace_back(*next);
        double best = 0;
        for (std::size_t index = 0; index < found_.size(); ++index) {
            const Vec3 apart = (found_[index].points[0] - chosen.points[0]) / size;
            const double turned = std::max(0.98 - dot(found_[index].normal, chosen.normal), 0.0);
            scores_[index] = std::min(scores_[index], dot(apart, apart) + turned / 4);
            const double higher = (gap_of(found_[index]) - least) / even;
            if (const double worth = scores_[index] / (1 + higher * higher);
                worth > best && scores_[index] > 0.005) {
                best = worth;
                next = found_.begin() + static_cast<std::ptrdiff_t>(index);
            }
        }
        if (best == 0) {
            break;
        }
    }
}

void Meetings::meet(std::uint32_t first, std::uint32_t second, Vector<Contact>& contacts) {
    const Party& one = parties_[first];
    const Party& other = parties_[second];
    const double travel = (length(one.twist.velocity - other.twist.velocity) + views_[first].sway +
                           views_[second].sway) *
                          ahead_;
    pair_slack_ = slack_ + travel / 5;
    found_.clear();
    double size = one.actor->radius;
    if (other.body == nullptr) {
        meet_tank(first, slack_ + travel);
    } else {
        // Where edges cross, either finds it.
        const bool one_will_do = other.warp != nullptr && one.warp != nullptr &&
                                 !one.outline->edges.empty() && !other.outline->edges.empty();
        Probing(*this, first, second, slack_ + travel).run(true);
        Probing(*this, second, first, slack_ + travel).run(!one_will_do);
        size = std::min(size, other.actor->radius);
    }
    std::size_t most = most_rigid;
    for (const Party* party : {&one, &other}) {
        most = std::max(most, party->shelf != nullptr
                                  ? std::min(party->model().node_count() * 9 / 20, most_bent)
                                  : 0);
    }
    if (!found_.empty()) {
        choose(most, size, contacts);
    }
}

} // namespace scoria
