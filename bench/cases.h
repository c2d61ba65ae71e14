#pragma once

#include "scene/output/step_log.h"

namespace scoria::bench {

struct Figure {
    std::string key, label; ///< For programs, and for people.
    double value;
    std::string unit{};
};

struct Result {
    std::vector<Figure> figures;
    std::vector<scene::StepLog::Stage> stages;
    std::uint64_t hash = 0;
    std::string simd;
};

/// Only the engine's step is timed. Cases use one thread, unless the host names a number.
class Benchmarks {
public:
    Benchmarks(scene::Host host, std::vector<scene::Setting> settings)
        : host_(std::move(host)), settings_(std::move(settings)) {}

    static std::vector<std::string> names();

    /// Throws InputError unless this is a case or a scene that loads.
    void validate(const std::string& name) const;
    Result run(const std::string& name);

private:
    struct Timing {
        scene::StepLog log;
        Result result;
        double compression = 0;
    };

    struct Case {
        const char* name;
        Result (Benchmarks::*run)();
    };

    static std::span<const Case> cases();
    std::uint32_t threads() const { return host_.threads > 0 ? host_.threads : 1; }
    Timing time(scene::Scene scene, std::uint32_t thread_count,
                bool measures_compression = false) const;

    Result dam_46();
    Result dam_100();
    Result dam_100_short();
    Result million(double rate);
    Result sleep();
    Result far();
    Result bowl();

    scene::Host host_;
    std::vector<scene::Setting> settings_;
};

} // namespace scoria::bench
