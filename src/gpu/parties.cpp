#include "gpu/parties.h"

#include "particles/accelerations.h"
#include "particles/waterline.h"

#include <bit>

namespace scoria::gpu {
namespace {

// Touches that the host looks at: in all, and at least for each party.
constexpr std::size_t usual_sample = 16384, sample_among_many = 4096, least_sample = 128;
constexpr std::uint32_t many_particles = 200'000;

static_assert(Shoreline::side == shoreline_side &&
              sizeof(PartyOnDevice::seeps) == most_seeps * sizeof(SeepOnDevice));

Line to_line(const Screw& screw) {
    return {screw.linear.as<float>(), screw.angular.as<float>()};
}

Screw to_screw(const Line& line) {
    return {line.linear.as<double>(), line.angular.as<double>()};
}

} // namespace

Parties::Parties(Batch& batch, Tiles& tiles, Memory& memory)
    : batch_(batch), tiles_(tiles), parties_(&memory), touched_(&memory), on_device_(&memory),
      sample_(&memory), touches_(&memory) {}

void Parties::cast(const Substep& substep, FreeBodies& bodies, const Bounds& reach,
                   Pieces& pieces) {
    substep_ = &substep;
    dealings_.emplace(substep, bodies);
    parties_.clear();
    on_device_.clear();
    const std::span<const Obstacle> obstacles = substep.obstacles.all();
    for (std::uint32_t index = 0; index < obstacles.size(); ++index) {
        if (!obstacles[index].dynamic || !obstacles[index].swept.overlaps(reach)) {
            pieces.add_body(obstacles[index]);
            continue;
        }
        const WetParty& party = parties_.emplace_back(dealings_->make_party(index));
        pieces.add_body(obstacles[index], static_cast<uint>(on_device_.size()), party.center);
        PartyOnDevice& own = on_device_.emplace_back();
        own.asleep = party.body->asleep ? 1 : 0;
        std::ranges::copy(party.own.entries(), own.own);
    }
    batch_.params.party_count = static_cast<uint>(parties_.size());
    batch_.params.parties = batch_.upload<PartyOnDevice>(buffer_, on_device_);
}

Status Parties::find_touches() {
    const std::size_t all = batch_.params.count < many_particles ? usual_sample : sample_among_many;
    const std::size_t each = std::max(all / parties_.size(), least_sample);
    // A sample is by chance, and so may be larger than it was meant to be.
    const Staged<TouchOnDevice> sample = batch_.stage<TouchOnDevice>(2 * each * parties_.size());
    batch_.run("sample_touches.comp", batch_.params.count, 0,
               {.first = sample.address,
                .count = static_cast<uint>(sample.items.size()),
                .mode = static_cast<uint>(each)});
    batch_.lap(Stage::contacts);
    fetch();
    const Status status = batch_.finish();
    if ((status.halt & halt_for_room) != 0) {
        return status;
    }
    for (std::size_t index = 0; index < parties_.size(); ++index) {
        const std::size_t one_in = 1 + results_[index].touches / each;
        parties_[index].sampling = static_cast<double>(one_in);
    }
    take_sample(sample.items.first(std::min<std::size_t>(status.touches, sample.items.size())));
    for (std::size_t index = 0; index < parties_.size(); ++index) {
        WetParty& party = parties_[index];
        if (!party.touches.empty()) {
            find_seeps(*substep_, *this, party);
        }
        on_device_[index].seep_count = static_cast<uint>(party.seep_count);
        std::ranges::transform(party.seeps, on_device_[index].seeps, [](const Seep& seep) {
            return SeepOnDevice{to_line(seep.line), static_cast<float>(seep.least_move),
                                static_cast<float>(seep.most_push), 0};
        });
    }
    batch_.upload<PartyOnDevice>(buffer_, on_device_);
    return status;
}

void Parties::take_sample(std::span<const TouchOnDevice> sample) {
    sample_.assign(sample.begin(), sample.end());
    touches_.resize(sample.size());
    for (uint index = 0; index < sample.size(); ++index) {
        const TouchOnDevice& found = sample_[index];
        touches_[index] = {.particle = index,
                           .mass = found.mass,
                           .gap = found.gap,
                           .normal = found.normal,
                           .offset = found.offset};
    }
    std::ranges::sort(touches_, {}, [&](const WetTouch& touch) {
        const TouchOnDevice& found = sample_[touch.particle];
        return std::uint64_t{found.party} << 32U | found.particle << 2U | found.layer;
    });
    for (WetTouch& touch : touches_) {
        const TouchOnDevice& found = sample_[touch.particle];
        WetParty& party = parties_[found.party];
        if (party.touches.empty()) {
            party.first.material = static_cast<std::uint8_t>(found.matter);
            party.first.mass = to_quanta(found.mass * dealings_->kilograms());
            party.gravity =
                gravity_at(party.center + touch.offset.as<double>() * substep_->scale.radius,
                           substep_->surroundings);
        }
        party.touches = {party.touches.empty() ? &touch : party.touches.data(),
                         party.touches.size() + 1};
    }
}

Bearing Parties::bearing_of(const WetParty& /*party*/, const WetTouch& touch) const {
    const TouchOnDevice& found = sample_[touch.particle];
    Bearing bearing{found.flow, found.pressure};
    for (const auto& [x, y, z, distance] : found.walls) {
        bearing.walls[bearing.wall_count++] = {{x, y, z}, distance};
    }
    return bearing;
}

std::uint32_t Parties::tile_of(const WetParty& party, const WetTouch& touch) const {
    return tiles_.index_at(party.center + touch.offset.as<double>() * substep_->scale.radius);
}

Vec3 Parties::flow_around(const WetParty& party) const {
    Vec3 sum;
    double count = 1e-9;
    for (std::size_t index = 0; index < party.touches.size();
         index += 1 + party.touches.size() / 32) {
        if (const std::uint32_t tile = tile_of(party, party.touches[index]); tile != no_tile) {
            sum += tiles_.all()[tile].motion.mean_velocity * tiles_.all()[tile].count;
            count += tiles_.all()[tile].count;
        }
    }
    return (sum / count + party.gravity * substep_->duration) * substep_->speed_unit();
}

void Parties::sound(Shoreline& shoreline) const {
    Ring ring{.middle = substep_->scale.to_ticks(shoreline.middle),
              .hole = shoreline.hole.as<float>(),
              .reach = shoreline.reach.as<float>(),
              .pitch = static_cast<float>(shoreline.pitch),
              .column_width = static_cast<float>(Shoreline::column_width)};
    std::ranges::transform(shoreline.axes, ring.axes, &Vec3::as<float>);
    const std::size_t bytes = shoreline.tops.size() * sizeof(float);
    batch_.reserve(columns_, bytes);
    batch_.zero(columns_, bytes);
    batch_.run("shoreline.comp", batch_.params.count, 0,
               {batch_.upload<Ring>(ring_, {&ring, 1}), columns_.address()});
    const std::span<const float> tops = batch_.download<float>(columns_, shoreline.tops.size());
    batch_.finish();
    std::ranges::transform(tops, shoreline.tops.begin(), [&](float top) {
        return top > 0 ? top - shoreline.reach.y : -infinity;
    });
}

void Parties::answer(uint part) {
    if (parties_.empty()) {
        return;
    }
    batch_.run("gather_pushes.comp", batch_.params.count, with_pieces, {.mode = part});
    batch_.run("move_parties.comp", parties_.size(), 0, {.mode = part});
    if (part <= after_pressure || part == after_strikes) {
        batch_.run("follow_parties.comp", batch_.params.count, with_pieces, {.mode = part});
    }
}

void Parties::fetch() {
    results_ = batch_.download<PartyOnDevice>(buffer_, parties_.size());
}

// The liquid has not made way for it, and begins to only in the next substep.
void Parties::wake_if_overloaded(WetParty& party, const PartyOnDevice& result) const {
    party.load = to_screw(result.load);
    if (!dealings_->stays_asleep(party)) {
        Resistance resistance = party.own;
        resistance.add_entries(result.added);
        resistance.factor();
        party.correction = resistance.move_for(dealings_->unborne_load(party));
    }
}

void Parties::book() {
    for (std::size_t index = 0; index < parties_.size(); ++index) {
        WetParty& party = parties_[index];
        const PartyOnDevice& result = results_[index];
        party.correction = to_screw(result.correction);
        for (std::size_t seep = 0; seep < party.seep_count; ++seep) {
            party.seeps[seep].push = result.seeps[seep].push;
        }
        if (party.touches.empty() && result.was_struck == 0) {
            continue;
        }
        if (party.body->asleep) {
            wake_if_overloaded(party, result);
        }
        dealings_->end_solve({&party, 1});
        if (result.was_struck != 0 && result.asleep == 0) {
            dealings_->book(party, to_screw(result.struck));
        }
    }
}

std::span<const WetParty> Parties::touched() {
    touched_.clear();
    for (WetParty& party : parties_) {
        for (WetTouch& touch : party.touches) {
            touch.tile = tile_of(party, touch);
        }
        party.touches = {party.touches.begin(),
                         std::ranges::remove(party.touches, no_tile, &WetTouch::tile).begin()};
        if (!party.touches.empty()) {
            touched_.push_back(party);
        }
    }
    return touched_;
}

} // namespace scoria::gpu
