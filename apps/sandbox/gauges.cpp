#include "sandbox/gauges.h"

#include "scene/output/sensor_table.h"
#include "scene/pieces.h"

#include <scoria/scoria.hpp>

#include <algorithm>
#include <utility>

namespace scoria::sandbox {
namespace {

// Faster than a body sinks into its melt, and what a drop of 5 mm gives.
constexpr double falling_speed = 0.3;

// A fall may be over in a few frames, and the word has to be read.
constexpr double shown_after_a_fall = 0.6;

bool is_falling(const std::vector<scene::Piece>& pieces, scoria_vec3 gravity) {
    return std::ranges::any_of(pieces, [&](const scene::Piece& piece) {
        return scene::dot(piece.state.velocity, gravity) > falling_speed * scene::length(gravity);
    });
}

} // namespace

void Gauges::update(const Session& session) {
    if (session.worlds() != worlds_) {
        *this = {};
        worlds_ = session.worlds();
    }
    if (std::exchange(changes_, session.changes()) == session.changes()) {
        return;
    }
    const scene::Simulation& simulation = session.simulation();
    readings_.clear();
    for (const scene::ReadoutSpec& readout : simulation.specs().readouts) {
        readings_.push_back(read(simulation, readout));
    }
    if (session.is_paused || simulation.time() >= next_audit_) {
        auto ledger = cpp::sized<scoria_ledger>();
        cpp::check(scoria_world_ledger(simulation.world(), &ledger));
        heat_ = ledger.heat;
        next_audit_ = simulation.time() + 0.25;
    }
}

Gauges::Reading Gauges::read(const scene::Simulation& simulation,
                             const scene::ReadoutSpec& readout) {
    using Kind = scene::ReadoutSpec::Kind;
    const scene::Specs& specs = simulation.specs();
    Reading reading{readout.kind, readout.label, 0, readout.unit};
    switch (readout.kind) {
    case Kind::text:
        reading.label = readout.text;
        break;
    case Kind::sensor:
        reading.value = read_sensor_now(simulation, specs.sensors[readout.sensor])[readout.column];
        break;
    case Kind::count:
        reading.value = simulation.stats().*readout.counter;
        break;
    case Kind::share_left:
        if (const double mass = whole_of(simulation.pieces(readout.body)).mass; mass > 0) {
            reading.value = mass / first_masses_.try_emplace(readout.body, mass).first->second;
        }
        break;
    case Kind::falling: {
        double& latest = latest_falls_.try_emplace(readout.body, -HUGE_VAL).first->second;
        if (is_falling(simulation.pieces(readout.body), specs.world.gravity)) {
            latest = simulation.time();
        }
        const double since = simulation.time() - latest; // Negative after a rewind.
        reading.value = since >= 0 && since < shown_after_a_fall ? 1 : 0;
        break;
    }
    }
    return reading;
}

} // namespace scoria::sandbox
