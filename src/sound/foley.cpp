#include "sound/foley.h"

#include "sound/recipes.h"

namespace scoria::sound {
namespace {

bool is_piece(const scoria_event& event) {
    return event.detail.other != 0;
}

// A piece that breaks again in the same step is part of the same crash.
std::uint64_t whole_of(const scoria_event& piece) {
    return piece.detail.origin != 0 ? piece.detail.origin : piece.detail.other;
}

// What melts apart takes no energy, and only ticks.
double energy_of_break(scoria_world world, const scoria_event& event) {
    constexpr double least_of_piece = 1e-5, least_of_joint = 0.1; // J
    constexpr double stretch = 0.002;                             // m
    if (is_piece(event)) {
        return std::max(event.detail.energy, least_of_piece);
    }
    SCORIA_SIZED(scoria_joint_state, joint);
    const bool is_there = scoria_joint_get_state(world, {event.subject}, &joint) == SCORIA_OK;
    return std::max(is_there ? joint.force * stretch : 0, least_of_joint);
}

template <class Happening>
void keep_loudest(std::vector<Happening>& all, std::size_t most, const Listener& listener) {
    if (all.size() > most) {
        std::ranges::stable_sort(all, std::greater(), [&](const Happening& one) {
            return level_of(one.energy) * listener.nearness(one.events.front()->position);
        });
        all.resize(most);
    }
}

} // namespace

std::vector<Sound> Foley::hear(scoria_world world, std::span<const scoria_event> events,
                               const Listener& listener) {
    std::vector<Happening> impacts, breaks;
    for (const scoria_event& event : events) {
        const scoria_event_detail& detail = event.detail;
        if (event.type == SCORIA_EVENT_IMPACT && detail.impulse > 0 && detail.speed > 0) {
            impacts.push_back({{&event}, detail.impulse * detail.speed / 2});
        } else if (event.type == SCORIA_EVENT_BREAK) {
            const auto same = std::ranges::find_if(breaks, [&](const Happening& earlier) {
                return is_piece(event) && whole_of(*earlier.events.front()) == whole_of(event);
            });
            Happening& happening = same != breaks.end() ? *same : breaks.emplace_back();
            happening.events.push_back(&event);
            happening.energy += energy_of_break(world, event);
        }
    }
    keep_loudest(impacts, most_impacts, listener);
    keep_loudest(breaks, most_breaks, listener);

    std::vector<Sound> sounds;
    for (const Happening& happening : impacts) {
        add_impact(world, *happening.events.front(), sounds);
    }
    for (const Happening& happening : breaks) {
        add_break(world, happening, sounds);
    }
    return sounds;
}

// One that is gone, and was never heard, is taken for a lump of what it came from.
Solid Foley::subject_of(scoria_world world, const scoria_event& event, double likely_mass) {
    if (const std::optional<Solid> solid = bodies_.find(world, event.subject)) {
        return *solid;
    }
    const std::uint64_t whole =
        event.type == SCORIA_EVENT_BREAK ? whole_of(event) : event.detail.origin;
    return bodies_.find(world, whole).value_or(Solid()).with_mass(likely_mass);
}

void Foley::add_impact(scoria_world world, const scoria_event& event, std::vector<Sound>& sounds) {
    const scoria_event_detail& detail = event.detail;
    const Solid subject = subject_of(world, event, detail.impulse / detail.speed);
    const Solid other = bodies_.find(world, detail.other).value_or(ground);
    sounds.push_back(impact(subject, other, detail.impulse, detail.speed, random_));
    sounds.back().position = event.position;
}

void Foley::add_break(scoria_world world, const Happening& happening, std::vector<Sound>& sounds) {
    const scoria_event& first = *happening.events.front();
    if (!is_piece(first)) {
        sounds.push_back(snap(happening.energy, random_));
        sounds.back().position = first.position;
        return;
    }
    constexpr double chip = 0.02; // kg
    const std::size_t count = happening.events.size(), heard = std::min(count, most_tinkles);
    const double each = 1 / static_cast<double>(heard);
    Solid whole = bodies_.find(world, first.detail.other).value_or(subject_of(world, first, chip));
    scoria_vec3 middle{};
    for (std::size_t index = 0; index < heard; ++index) {
        const scoria_event& event = *happening.events[index * count / heard];
        const Solid piece = subject_of(world, event, chip);
        const scoria_vec3 at = event.position;
        sounds.push_back(tinkle(piece, happening.energy * each, random_));
        sounds.back().position = at;
        whole.mass += piece.mass * static_cast<double>(count) * each;
        middle = {middle.x + at.x * each, middle.y + at.y * each, middle.z + at.z * each};
    }
    sounds.push_back(crash(whole, happening.energy, count, random_));
    sounds.back().position = middle;
}

} // namespace scoria::sound
