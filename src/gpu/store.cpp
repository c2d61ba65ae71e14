#include "gpu/store.h"

#include "core/error.h"

#include <bit>

namespace scoria::gpu {
namespace {

constexpr std::size_t plane_bytes = 16;
constexpr std::size_t most_at_once = 1U << 18U; // Particles in the staging buffer.
constexpr std::size_t overrun = 8;              // A search reads a few past the last.

// What the planes have bits for.
constexpr Mass heaviest = Mass{1} << 44U;
constexpr std::int64_t farthest = (std::int64_t{1} << 52) - (std::int64_t{1} << 46);

// The low words of positions wrap at 4,096 cells.
constexpr double widest_compact = 2000;

static_assert(SCORIA_VULKAN_MAX_PARTICLES < 1U << entry_bits && sizeof(Contact) == 80);

} // namespace

void Store::clear() {
    count_ = params_.slots = params_.count = 0;
    is_sorted_ = false;
}

void Store::publish() {
    params_.positions = planes_[0].address();
    params_.velocities = planes_[1].address();
    params_.matters = planes_[2].address();
    params_.identities = planes_[3].address();
    params_.viscous = planes_[viscous_plane].address();
    params_.old_positions = old_planes_[0].address();
    params_.old_velocities = old_planes_[1].address();
    params_.old_matters = old_planes_[2].address();
    params_.old_identities = old_planes_[3].address();
    params_.old_viscous = old_planes_[viscous_plane].address();
    std::ranges::transform(spares_, params_.spares, &Buffer::address);
    params_.marks = marks_.address();
    params_.lists = lists_.address();
    params_.cells = cells_.address();
}

void Store::reserve(std::size_t more) {
    const std::size_t wanted = params_.slots + more;
    if (wanted + overrun <= capacity_) {
        return;
    }
    if (wanted > SCORIA_VULKAN_MAX_PARTICLES) {
        throw Error(Fault::over_budget, "a GPU takes at most " +
                                            std::to_string(SCORIA_VULKAN_MAX_PARTICLES) +
                                            " particles; use fewer, or move the world to the CPU");
    }
    // What is poured grows by much at a time, and what is filled once wastes little.
    const std::size_t slack =
        std::max<std::size_t>(params_.slots > 0 ? wanted / 4 : wanted / 128, 4096);
    const std::size_t capacity = (wanted + slack + group_size) / group_size * group_size;
    // All that bringing the particles back takes is made now, so that a full device can do it.
    batch_.reserve(box_, sizeof(Box));
    need_partial_sums(33 * capacity); // The viscous solve has two for each group of particles.
    Planes larger;
    for (std::size_t plane = 0; plane < (has_viscous() ? 5U : 4U); ++plane) {
        larger[plane] = batch_.make_buffer(capacity * plane_bytes);
    }
    Buffer marks = batch_.make_buffer((capacity + 4) * sizeof(uint));
    for (std::size_t plane = 0; plane < larger.size(); ++plane) {
        batch_.copy(planes_[plane], 0, larger[plane], 0,
                    std::min(planes_[plane].size(), params_.slots * plane_bytes));
        batch_.retire(planes_[plane]);
        batch_.retire(old_planes_[plane]);
    }
    for (Buffer* buffer : {&marks_, &lists_, spares_.data(), &spares_[1], &spares_[2]}) {
        batch_.retire(*buffer);
    }
    planes_ = std::move(larger);
    marks_ = std::move(marks);
    capacity_ = capacity;
    publish();
}

void Store::need_room_to_work() {
    for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
        if (old_planes_[plane].size() < planes_[plane].size()) {
            old_planes_[plane] = batch_.make_buffer(planes_[plane].size());
        }
    }
    if (lists_.size() == 0) {
        lists_ = batch_.make_buffer(capacity_ * chunks_in_a_list * plane_bytes);
    }
}

void Store::need_viscous() {
    if (!has_viscous()) {
        planes_[viscous_plane] = batch_.make_buffer(capacity_ * plane_bytes);
        batch_.zero(planes_[viscous_plane], capacity_ * plane_bytes);
        publish();
    }
}

void Store::need_spares(std::size_t count) {
    for (Buffer& spare : std::span(spares_).first(count)) {
        if (spare.size() == 0) {
            spare = batch_.make_buffer(capacity_ * plane_bytes);
            publish();
        }
    }
}

void Store::admit(const Particle& particle) const {
    const Ticks size = max(particle.position, -particle.position);
    if (particle.mass >= heaviest) {
        throw Error(Fault::unsupported, "on a GPU a particle may weigh at most 16 tonnes; lower "
                                        "particle_spacing, or stay on the CPU");
    }
    if (std::max({size.x, size.y, size.z}) > farthest) {
        throw Error(Fault::unsupported,
                    "on a GPU particles of this spacing must lie within " +
                        std::to_string(std::lround(farthest * scale_.tick / 1000)) +
                        " km of zero; move them, or stay on the CPU");
    }
}

void Store::append(std::span<const Particle> particles, std::uint32_t tag) {
    bool is_thick = false;
    for (const Particle& particle : particles) {
        admit(particle);
        is_thick = is_thick || particle.viscous_acceleration != Vec3f{};
    }
    reserve(particles.size());
    if (is_thick) {
        need_viscous();
    }
    while (!particles.empty()) {
        const auto count = static_cast<uint>(std::min(particles.size(), most_at_once));
        const std::uint64_t records = batch_.hand_over(particles.first(count));
        const Staged<uint> tags = batch_.stage<uint>(count);
        std::ranges::fill(tags.items, tag);
        batch_.run(
            "put.comp", count, 0,
            {.first = records, .second = tags.address, .count = count, .mode = params_.slots});
        params_.slots += count;
        count_ += count;
        particles = particles.subspan(count);
        if (count == most_at_once) {
            batch_.finish();
        }
    }
}

void Store::arrange(const Bounds& all, const Bounds& bulk) {
    const double cell = kernel::search_radius * scale_.radius;
    const auto most = static_cast<double>(std::bit_floor(std::max(3U * count_, 4096U)));
    const auto cells_in = [&](const Bounds& bounds) {
        const Vec3 size = max(bounds.size(), Vec3{}) / cell;
        return Vec3{2 * size.x + 8, size.y + 4, size.z + 4};
    };
    Vec3 cells = cells_in(all);
    params_.is_compact = std::max({cells.x / 2, cells.y, cells.z}) < widest_compact ? 1 : 0;
    params_.origin = scale_.to_ticks((bulk.empty() ? all : bulk).center());
    if (cells.x * cells.y * cells.z > most && !bulk.empty()) {
        cells = cells_in(bulk);
    }
    while (cells.x * cells.y * cells.z > most) {
        cells[cells.x > std::max(cells.y, cells.z) ? 0 : (cells.y > cells.z ? 1 : 2)] *= 0.8;
    }
    const Vector3<uint> whole = cells.as<uint>();
    params_.row_stride = whole.x;
    params_.slab_stride = whole.x * whole.y;
    params_.cell_mask = std::bit_ceil(params_.slab_stride * whole.z) - 1;
    is_sorted_ = false;
}

void Store::need_partial_sums(std::size_t scanned) {
    batch_.reserve(partial_sums_, (scanned / scanned_by_a_group + 8) * sizeof(uint));
    params_.partial_sums = partial_sums_.address();
}

void Store::scan(std::uint64_t address, std::size_t count) {
    need_partial_sums(count);
    const std::size_t groups = count / scanned_by_a_group + 1;
    const Arguments words{.first = address, .count = static_cast<uint>(count)};
    batch_.run("scan.comp", groups > 1 ? groups * group_size : 0, 0, words);
    batch_.run("scan.comp", groups * group_size, with_option, words);
}

void Store::sort(std::uint32_t variant) {
    need_room_to_work();
    const std::size_t cells = std::size_t{params_.cell_mask} + 1;
    if (cells_.size() < (cells + 4) * sizeof(uint)) {
        batch_.retire(cells_);
        cells_ = batch_.make_buffer((cells + 4) * sizeof(uint));
    }
    need_partial_sums(cells);
    std::swap(planes_, old_planes_);
    publish();
    params_.count = count_;
    const Arguments order{.first = lists_.address() + capacity_ * 2 * sizeof(uint)};
    batch_.zero(cells_, cells * sizeof(uint));
    batch_.run("predict.comp", params_.slots, variant);
    scan(params_.cells, cells);
    batch_.run("rank.comp", params_.slots, 0, order);
    batch_.run("reorder.comp", params_.slots, variant & with_option, order);
    params_.slots = count_;
    is_sorted_ = true;
}

void Store::choose(const Bounds& bounds, std::uint32_t one_in, std::uint64_t seed) {
    const Box box = box_of(bounds);
    batch_.run("choose.comp", params_.slots, 0,
               {.first = batch_.upload<Box>(box_, {&box, 1}), .second = seed, .count = one_in});
    scan(params_.marks, params_.slots);
}

void Store::take(bool with_covers, const std::function<void(const Taken&)>& visit) {
    std::size_t expected = last_taken_ + last_taken_ / 4 + 4096;
    for (std::size_t done = 0; done < expected && params_.slots > 0;) {
        constexpr std::size_t bytes = sizeof(Particle) + sizeof(Slot) + sizeof(Cover), gaps = 256;
        const std::size_t wanted = std::min({expected - done, most_at_once, std::size_t{count_}});
        const std::size_t room = (batch_.stageable(wanted * bytes + gaps) - gaps) / bytes;
        const Staged<Particle> records = batch_.stage<Particle>(room);
        const Staged<Slot> slots = batch_.stage<Slot>(room);
        const Staged<Cover> covers = batch_.stage<Cover>(with_covers ? room : 0);
        batch_.run("take.comp", params_.slots, with_covers ? with_option : 0,
                   {records.address, slots.address, covers.address, static_cast<uint>(room),
                    static_cast<uint>(done)});
        last_taken_ = expected = batch_.finish().selected;
        const std::size_t count = std::min(room, expected - done);
        visit({records.items.first(count), slots.items.first(count),
               covers.items.first(with_covers ? count : 0)});
        done += count;
    }
}

} // namespace scoria::gpu
