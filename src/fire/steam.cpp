#include "fire/steam.h"

#include "core/check.h"
#include "core/random.h"

namespace scoria {
namespace {

constexpr double puffs_a_release = 7;
constexpr double longest_life = 15;                            // s
constexpr double smallest_source = 1e-4, largest_source = 100; // m
constexpr double heaviest_puff = 1e12;                         // kg
constexpr std::size_t lookers_a_step = 96;

float trait(const Puff& puff, unsigned which) {
    return static_cast<float>((puff.seed >> (8 * which)) & 255U) * (1.0F / 255);
}

// Like a sine, with a period of 1.
float wave(double turns) {
    const auto phase = static_cast<float>(turns - std::floor(turns)) * 2 - 1;
    return 4 * phase * (1 - std::abs(phase));
}

// Eddies that neighbours share. No component varies along its own axis, so puffs never bunch.
Vec3f eddy_at(Vec3 place, double turns) {
    return {wave(place.y + 0.61 * place.z + turns),
            0.6F * wave(0.83 * place.z + 0.57 * place.x + 0.8 * turns),
            wave(0.77 * place.y - 0.69 * place.x - 1.1 * turns)};
}

// The largest few bodies about the cloud. Steam passes through the rest.
class Obstacles {
public:
    Obstacles(std::span<const Proxy> bodies, const Bounds& cloud) {
        for (const Proxy& body : bodies) {
            const Vec3 size = body.shape->bounds().size();
            if (dot(size, size) > entries_.back().size_squared && cloud.overlaps(body.bounds())) {
                rank({&body, body.bounds(), dot(size, size)});
            }
        }
    }

    Nearest nearest(Vec3 point, double reach) const {
        const Bounds around = Bounds{point, point}.grown(reach);
        Nearest best;
        for (const Entry& entry : entries_) {
            if (entry.bounds.overlaps(around)) {
                const Pose& pose = entry.body->pose;
                const Nearest found = entry.body->shape->nearest(pose.to_local(point), reach);
                if (found.distance < std::min(best.distance, reach)) {
                    best = {found.distance, pose.rotation.rotate(found.normal)};
                }
            }
        }
        return best;
    }

private:
    struct Entry {
        const Proxy* body = nullptr;
        Bounds bounds;
        double size_squared = 0;
    };

    void rank(Entry entry) {
        for (Entry& held : entries_) {
            if (entry.size_squared > held.size_squared) {
                std::swap(entry, held);
            }
        }
    }

    std::array<Entry, 4> entries_{};
};

void look_for_wall(Puff& puff, const Air& air, const Obstacles& obstacles, double seconds_ahead) {
    const double reach = puff.source_size + 2 * length(puff.velocity) * seconds_ahead;
    const Nearest wall = air.wall_near != nullptr ? air.wall_near(air.context, puff.position, reach)
                                                  : obstacles.nearest(puff.position, reach);
    puff.wall_normal = wall.normal.as<float>();
    puff.wall_gap = wall.distance < reach ? static_cast<float>(wall.distance) : 0;
}

// What the wall takes from its speed carries it along the wall, and so round the body.
void slide_along_wall(Puff& puff, float seconds) {
    const Vec3f normal = puff.wall_normal;
    if (normal == Vec3f{}) {
        return;
    }
    const float room = puff.wall_gap - 0.6F * puff.source_size;
    const float least = room > 0 ? -room / seconds : std::min(-room / seconds, -room * 10);
    const float outward = dot(puff.velocity, normal);
    if (outward < least) {
        const Vec3f along = puff.velocity - normal * outward;
        const float stopped = std::max(std::min(least, 0.0F) - outward, 0.0F);
        puff.velocity = along + normalized(along, {}) * (0.5F * stopped) + normal * least;
    }
    puff.wall_gap += dot(puff.velocity, normal) * seconds;
}

// Speeds follow from the size of the source and from gravity, as those of any plume do.
struct Plume {
    Plume(const Air& air, double size)
        : source_size(size), rise(1.7 * std::sqrt(length(air.gravity) * size)),
          stir(0.55 * std::sqrt(std::max(length(air.gravity), 1.0) * size)),
          eddies_a_metre(1 / (22 * size)), turns(air.time * stir * eddies_a_metre),
          up(normalized(-air.gravity, {}).as<float>()) {}

    Vec3f current_at(const Puff& puff) const {
        const float life = puff.age / puff.lifetime;
        const Vec3f own{trait(puff, 0) - 0.5F, trait(puff, 1) - 0.5F, trait(puff, 2) - 0.5F};
        const Vec3f eddy = eddy_at(puff.position * eddies_a_metre, turns);
        // Each has its own pace, so that those of one release string out into a wisp.
        return up * (static_cast<float>(rise) * (1 + 1.3F * own.y) * (1 - 0.55F * life)) +
               (eddy * (0.5F + life) + Vec3f{own.x, 0, own.z}) * static_cast<float>(stir);
    }

    double source_size, rise, stir, eddies_a_metre, turns;
    Vec3f up;
};

bool is_sound(const Puff& puff, std::size_t material_count) {
    const auto within = [](double value, double least, double most) {
        return value >= least && value <= most;
    };
    return length(puff.position) <= 4 * max_coordinate && length(puff.velocity) <= 4 * max_speed &&
           length(puff.wall_normal) <= 2 && std::abs(puff.wall_gap) <= 4 * max_coordinate &&
           within(puff.source_size, smallest_source / 2, largest_source) &&
           within(puff.kilograms, 0, 2 * heaviest_puff) && within(puff.lifetime, 0, longest_life) &&
           puff.age >= 0 && puff.age < puff.lifetime && puff.material < material_count;
}

} // namespace

float Puff::radius() const {
    const float life = age / lifetime;
    return source_size * (0.8F + (2.2F + 1.8F * trait(*this, 3)) * (std::sqrt(life) + life));
}

float Puff::density() const {
    // Fog thins as it spreads, in proportion to how much of a source of water it was made from.
    const float life = age / lifetime;
    const float share =
        std::min(kilograms / (1000 * source_size * source_size * source_size), 8.0F);
    const float depth = 9 * share * source_size / radius();
    const float condensed = std::min(life * 14, 1.0F), left = (1 - life) * (1 - life);
    return depth / (1 + depth) * condensed * left;
}

void Steam::release(Vec3 position, double kilograms, MaterialIndex material, double source_size,
                    std::uint64_t seed) {
    puffs_.reserve(budget);
    const std::size_t room = budget - puffs_.size();
    const double expected =
        puffs_a_release * std::min(1.5 * static_cast<double>(room) / budget, 1.0);
    const auto count = std::min(static_cast<std::size_t>(expected + random_share(seed, 0)), room);
    const double size = std::clamp(source_size, smallest_source, largest_source);
    const double lifetime = std::clamp(15 * std::sqrt(size), 1.5, longest_life);
    for (std::uint64_t index = 1; index <= count; ++index) {
        const std::uint64_t own = random_bits(seed, index);
        const Vec3 aside{random_share(own, 0) - 0.5, random_share(own, 1) - 0.5,
                         random_share(own, 2) - 0.5};
        Puff& puff = puffs_.emplace_back();
        puff.position = position + aside * (0.5 * size);
        puff.velocity = (aside * (4 * std::sqrt(size))).as<float>();
        puff.source_size = static_cast<float>(size);
        puff.kilograms = static_cast<float>(std::min(kilograms / expected, heaviest_puff));
        puff.lifetime = static_cast<float>(lifetime * (0.55 + 0.45 * random_share(own, 3)));
        puff.seed = static_cast<std::uint32_t>(own);
        puff.material = material;
    }
}

void Steam::step(const Air& air, double seconds) {
    if (puffs_.empty()) {
        return;
    }
    const auto duration = static_cast<float>(seconds);
    Bounds cloud;
    for (const Puff& puff : puffs_) {
        cloud.include(puff.position);
    }
    // Puffs take turns to look for bodies, which costs far more than moving does.
    const std::size_t turns = (puffs_.size() - 1) / lookers_a_step + 1;
    const auto turn =
        static_cast<std::uint64_t>(std::clamp(std::floor(air.time / seconds + 0.5), 0.0, 1e18));
    const double seconds_ahead = seconds * static_cast<double>(turns);
    Plume plume(air, puffs_.front().source_size);
    const Obstacles obstacles(air.bodies, cloud.grown(8 * plume.source_size));
    const float yielding = duration / (duration + 0.15F);
    const Vec3f wind = air.wind.as<float>();

    for (Puff& puff : puffs_) {
        if (puff.source_size != plume.source_size) {
            plume = Plume(air, puff.source_size);
        }
        puff.velocity += (wind + plume.current_at(puff) - puff.velocity) * yielding;
        if (puff.age == 0 || puff.seed % turns == turn % turns) {
            look_for_wall(puff, air, obstacles, seconds_ahead);
        }
        slide_along_wall(puff, duration);
        if (const float squared = dot(puff.velocity, puff.velocity);
            squared > max_speed * max_speed) {
            puff.velocity = puff.velocity * (static_cast<float>(max_speed) / std::sqrt(squared));
        }
        puff.position = min(max(puff.position + puff.velocity.as<double>() * seconds, air.tank.min),
                            air.tank.max);
        puff.age += duration;
    }
    std::erase_if(puffs_, [](const Puff& puff) { return puff.age >= puff.lifetime; });
}

void Steam::visit(Archive& archive, std::size_t material_count) {
    puffs_.reserve(budget);
    archive.array(puffs_);
    const auto sound = [&](const Puff& puff) { return is_sound(puff, material_count); };
    if (archive.loading() && (puffs_.size() > budget || !std::ranges::all_of(puffs_, sound))) {
        throw Error(Fault::bad_save, "its steam has a value that is out of range");
    }
}

} // namespace scoria
