#pragma once

#include "sandbox/session.h"

namespace scoria::sandbox {

/// What the scene's [[readout]] entries and the ledger read now.
class Gauges {
public:
    struct Reading {
        scene::ReadoutSpec::Kind kind;
        std::string label; ///< Or the whole of a line of text.
        double value = 0;  ///< A share is from 0 to 1. What is falling reads 1, and else 0.
        std::string unit{};
    };

    /// Call it once a frame, and before a new world's first step.
    void update(const Session& session);

    const std::vector<Reading>& readings() const { return readings_; }

    /// Up to a quarter of a simulated second old while the world runs, as it visits every particle.
    const scoria_account& heat() const { return heat_; }

private:
    Reading read(const scene::Simulation& simulation, const scene::ReadoutSpec& readout);

    std::vector<Reading> readings_;
    scoria_account heat_{};
    std::map<std::string, double> first_masses_, latest_falls_; ///< By body.
    std::uint64_t worlds_ = 0, changes_ = 0;
    double next_audit_ = 0;
};

} // namespace scoria::sandbox
