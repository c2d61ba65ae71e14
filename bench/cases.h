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

/// Only the engine's step, or the renderer's frame, is timed. Cases use one thread, unless the host
/// names a number; draw-million is about the GPU, and uses all.
class Benchmarks {
public:
    Benchmarks(scene::Host host, std::vector<scene::Setting> settings)
        : host_(std::move(host)), settings_(std::move(settings)) {}

    /// Those that need no Vulkan driver, unless `with_drawing`.
    static std::vector<std::string> names(bool with_drawing = false);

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
        bool draws = false;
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
    Result draw_million();
    Result draw_wheel();

    scene::Host host_;
    std::vector<scene::Setting> settings_;
};

} // namespace scoria::bench
