// Work that the host does on copies of a few particles.

#include "core/random.h"
#include "gpu/gpu_particles.h"
#include "particles/placement.h"
#include "particles/probes.h"

namespace scoria::gpu {

void GpuParticles::take(Loan& loan, bool with_covers) {
    Vector<Particle>& particles = loan.liquid.awake.edit();
    particles.clear();
    loan.slots.clear();
    loan.covers.clear();
    store_.take(with_covers, [&](const Taken& taken) {
        particles.insert(particles.end(), taken.particles.begin(), taken.particles.end());
        loan.slots.insert(loan.slots.end(), taken.slots.begin(), taken.slots.end());
        loan.covers.insert(loan.covers.end(), taken.covers.begin(), taken.covers.end());
    });
}

Liquid& GpuParticles::borrow(const Bounds& bounds) {
    send_liquid();
    store_.choose(bounds);
    take(borrowed_, false);
    return borrowed_.liquid;
}

std::uint32_t GpuParticles::select(const Bounds& bounds, std::uint32_t one_in) {
    send_liquid();
    store_.choose(bounds, one_in, mix_bits(std::bit_cast<std::uint64_t>(tiles_.fastest())));
    take(selected_, false);
    return static_cast<std::uint32_t>(selected_.slots.size());
}

void GpuParticles::read(const ParticleArrays& arrays) {
    if (!arrays.selected) {
        HostParticles::read(arrays);
        return;
    }
    read_liquid(selected_.liquid, arrays, jobs_);
    std::copy_n(selected_.covers.begin(), arrays.cover.size(), arrays.cover.begin());
}

// A particle may have only one edit, since they are all made at once.
void GpuParticles::send_edits() {
    if (edits_.empty()) {
        return;
    }
    std::ranges::stable_sort(edits_, {}, &Edit::index);
    auto kept = edits_.begin();
    for (const Edit& edit : std::span(edits_).subspan(1)) {
        if (edit.index != kept->index) {
            *++kept = edit;
        } else {
            kept->kick += edit.kick;
            kept->removes |= edit.removes;
        }
    }
    edits_.erase(kept + 1, edits_.end());
    const auto count = static_cast<uint>(edits_.size());
    batch_.run("edit.comp", count, 0, {.first = batch_.hand_over<Edit>(edits_), .count = count});
    note_change();
}

void GpuParticles::transform(const Transformation& changes) {
    reserve(changes.births.size());
    const std::span<const Slot> slots = selected_.slots;
    if (!changes.enthalpies.empty()) {
        const Staged<Slot> pairs = batch_.stage<Slot>(slots.size());
        for (std::size_t index = 0; index < slots.size(); ++index) {
            pairs.items[index] = {slots[index].index,
                                  std::bit_cast<uint>(changes.enthalpies[index])};
        }
        batch_.run("edit.comp", slots.size(), with_option,
                   {.first = pairs.address, .count = static_cast<uint>(slots.size())});
        note_change();
    }
    edits_.clear();
    for (const Kick& kick : changes.kicks) {
        edits_.push_back({.kick = kick.velocity, .index = slots[kick.particle].index});
    }
    for (const std::uint32_t removal : changes.removals) {
        edits_.push_back({.index = slots[removal].index, .removes = 1});
    }
    send_edits();
    for (const std::uint32_t removal : changes.removals) {
        const uint tag = std::exchange(selected_.slots[removal].tag, tag_gone);
        store_.note_gone(tag != tag_gone ? 1 : 0);
        if (tag != tag_awake && tag != tag_gone) {
            --liquid_.pools[tag - 1].count;
            liquid_.pools[tag - 1].stirred = 1;
        }
    }
    born_.clear();
    Amount born;
    for (const Birth& birth : changes.births) {
        born_.push_back(liquid_.make(birth.position, birth.velocity, birth.substance, born));
    }
    append(born_, {});
}

void GpuParticles::displace_near(
    const Bounds& bounds, const Surroundings& surroundings,
    const std::function<Bounds(Liquid&, const Surroundings&)>& displace) {
    const Scale& scale = liquid_.scale;
    Vector<Particle> before(&memory_);
    for (const double margin : {3.0, 20.0, 70.0, infinity}) {
        const Bounds region = with_room_above(bounds, margin, scale.spacing, surroundings);
        Liquid& near = borrow(region.grown(scale.spacing));
        before.assign(near.awake.all().begin(), near.awake.all().end());
        Surroundings within = surroundings;
        within.tank = within.tank.clipped(region);
        if (before.empty() ||
            !is_cut_short(displace(near, within), region, surroundings.tank, scale.spacing)) {
            break;
        }
    }
    edits_.clear();
    Bounds touched;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (const Particle& after = borrowed_.liquid.awake.all()[index];
            after.position != before[index].position || after.fate != before[index].fate) {
            edits_.push_back(
                {.position = after.position, .index = borrowed_.slots[index].index, .moves = 1});
            touched.include(scale.to_metres(after.position));
            touched.include(scale.to_metres(before[index].position));
            tiles_.include(after, surroundings);
        }
    }
    send_edits();
    liquid_.stir(touched);
}

void GpuParticles::make_way(const Proxy* intruder, const Pose* before,
                            const Surroundings& surroundings) {
    if (intruder == nullptr || !has_stepped_) {
        fetch_liquid(Use::change);
        displace_liquid(liquid_, intruder, before, surroundings, memory_);
        return;
    }
    const Bounds bounds = intruder->bounds();
    const auto is_near = [&](const Bounds& liquid) {
        return liquid.grown(liquid_.scale.radius).overlaps(bounds);
    };
    if (needs_survey_ || !liquid_at_.on_device || is_near(tiles_.bounds()) ||
        std::ranges::any_of(liquid_.pools, is_near, &Pool::bounds)) {
        displace_near(bounds, surroundings, [&](Liquid& liquid, const Surroundings& near) {
            return displace_liquid(liquid, intruder, before, near, memory_);
        });
    }
}

void GpuParticles::find_room(std::span<Vec3> points, std::uint8_t layer,
                             const Surroundings& surroundings) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    const double spacing = liquid_.scale.spacing;
    bounds = with_room_above(bounds, 2 * cube_root(static_cast<double>(points.size())) + 10,
                             spacing, surroundings);
    Surroundings within = surroundings;
    within.tank = within.tank.clipped(bounds);
    std::ranges::copy(nearest_sites(borrow(bounds.grown(spacing)), points, layer, within, memory_),
                      points.begin());
}

LiquidSample GpuParticles::sample(Vec3 point, const Surroundings& surroundings) {
    const Bounds near = Bounds{point, point}.grown(3 * liquid_.scale.spacing);
    return sample_liquid(liquid_at_.on_host ? liquid_ : borrow(near), point, surroundings);
}

WetLine GpuParticles::trace(Vec3 from, Vec3 to) {
    const Bounds near = Bounds{min(from, to), max(from, to)}.grown(2 * liquid_.scale.spacing);
    return trace_liquid(liquid_at_.on_host ? liquid_ : borrow(near), from, to, memory_);
}

} // namespace scoria::gpu
