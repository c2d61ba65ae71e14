#include "world/stream.h"

#include "core/check.h"
#include "core/host_memory.h"
#include "core/random.h"

#include <numeric>
#include <tuple>

namespace scoria {
namespace {

constexpr std::size_t max_trail = 2 * std::size_t{Nozzle::max_dense_sites};

// Outside the disc, for when its own sites are taken. Enough to get past a dense stream.
constexpr std::uint32_t spare_sites = 2 * Nozzle::max_dense_sites;

constexpr double jitter = 0.01;    // Of a spacing; or a single file would stack into a column.
constexpr double clearance = 0.99; // Of a spacing; so that rounding never takes a site.

// Near the golden section and with no common factor: it visits every site, far from the last few.
std::uint32_t scattering_stride(std::uint32_t sites) {
    auto stride = static_cast<std::uint32_t>(sites * 0.6180339887);
    while (std::gcd(stride, sites) != 1) {
        ++stride;
    }
    return stride;
}

} // namespace

void SiteTable::reserve(std::uint32_t count) {
    if (count <= sites_.size()) {
        return;
    }
    const int radius = static_cast<int>(std::sqrt(count / 2.0)) + 2;
    sites_.reserve(count_within(radius));
    sites_.clear();
    for (int across = -radius; across <= radius; ++across) {
        for (int along = -radius; along <= radius; ++along) {
            const Site site{static_cast<std::int16_t>(across), static_cast<std::int16_t>(along)};
            if (site.squared_radius() <= radius * radius) {
                sites_.push_back(site);
            }
        }
    }
    std::ranges::sort(sites_, {}, [](Site site) {
        return std::tuple(site.squared_radius(), site.across, site.along);
    });
}

std::uint32_t SiteTable::count_within(double radius) {
    std::uint32_t count = 0;
    const int reach = static_cast<int>(radius);
    for (int across = -reach; across <= reach; ++across) {
        count += 2 * static_cast<std::uint32_t>(std::sqrt(radius * radius - across * across)) + 1;
    }
    return count;
}

Stream::Layout Stream::lay_out(const Nozzle& nozzle, double spacing) {
    const double speed = length(nozzle.velocity);
    const Vec3 axis = nozzle.velocity / speed;
    const Vec3 across =
        normalized(cross(axis, std::abs(axis.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const auto needed =
        static_cast<std::uint32_t>(std::max(std::ceil(nozzle.rate * spacing / speed - 1e-9), 1.0));
    const std::uint32_t sites = std::max(needed, SiteTable::count_within(nozzle.radius / spacing));
    return {.spacing = spacing,
            .linger = (std::sqrt(needed / pi) + 2) * spacing / speed,
            .across = across * spacing,
            .along = cross(axis, across) * spacing,
            .sites = sites,
            // A shower would otherwise fall in rings.
            .stride = sites > 2 * needed ? scattering_stride(sites) : 1};
}

void Stream::open(const Nozzle& nozzle, double spacing, double now, std::uint32_t births,
                  SiteTable& table) {
    layout_ = lay_out(nozzle, spacing);
    table.reserve(layout_.sites + spare_sites);
    std::erase_if(trail_, [&](const Trace& trace) { return trace.until <= now; });
    if (trail_.size() > max_trail) {
        trail_.erase(trail_.begin(), trail_.end() - max_trail);
    }
    const auto steady_size = static_cast<std::size_t>(nozzle.rate * layout_.linger) + 1;
    make_room(trail_, std::max(trail_.size(), std::min(steady_size, max_trail)) + births);

    // A step that ran out of memory is taken again, and finds particles that are not yet due.
    if (nozzle != nozzle_ || (!trail_.empty() && trail_.back().time > now + 0.01 / nozzle.rate)) {
        nozzle_ = nozzle;
        for (const Trace& trace : trail_) {
            unsettled_until_ = std::max(unsettled_until_, trace.until);
        }
    }
    spare_ = 0;
}

Vec3 Stream::next_position(double time, std::uint64_t seed, const SiteTable& table) {
    if (turn_ >= layout_.sites) {
        turn_ = 0;
        spare_ = 0;
    }
    const std::uint64_t site = std::uint64_t{turn_++} * layout_.stride % layout_.sites;
    Vec3 position = position_of(table[static_cast<std::uint32_t>(site)]);
    // Taking turns is enough while the nozzle stays as it is. Just after a change it may not be,
    // and the stream widens for a moment rather than fall behind its flow.
    while (time < unsettled_until_ && spare_ < spare_sites && is_taken(position, time)) {
        position = position_of(table[layout_.sites + spare_++]);
    }
    trail_.push_back({position, nozzle_.velocity, time, time + layout_.linger});

    const std::uint64_t own_seed = random_bits(seed, born_++);
    return position + layout_.across * (jitter * (random_share(own_seed, 0) - 0.5)) +
           layout_.along * (jitter * (random_share(own_seed, 1) - 0.5));
}

Vec3 Stream::position_of(SiteTable::Site site) const {
    return nozzle_.position + layout_.across * site.across + layout_.along * site.along;
}

bool Stream::is_taken(Vec3 position, double time) const {
    const double least = clearance * layout_.spacing;
    const auto latest = std::span(trail_).last(std::min(trail_.size(), max_trail));
    return std::any_of(latest.rbegin(), latest.rend(), [&](const Trace& trace) {
        const Vec3 offset = trace.position + trace.velocity * (time - trace.time) - position;
        return dot(offset, offset) < least * least;
    });
}

// The numbers here are only ever compared, so it is enough that they are numbers.
void Stream::check() const {
    const auto sum = [](Vec3 vector) { return vector.x + vector.y + vector.z; };
    double total = unsettled_until_ + sum(nozzle_.position) + sum(nozzle_.velocity) + nozzle_.rate +
                   nozzle_.radius;
    for (const Trace& trace : trail_) {
        total += sum(trace.position) + sum(trace.velocity) + trace.time + trace.until;
    }
    check_finite("an emitter's trail", total);
}

void Stream::visit(Archive& archive) {
    archive.values(nozzle_, unsettled_until_, born_, turn_);
    archive.array(trail_);
}

} // namespace scoria
