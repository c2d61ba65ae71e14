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

Result summarise(const scene::Simulation& simulation, const scene::StepLog& log);

/// A case's own figures go first, so that the stages follow the step that they add up to.
Result with(Result result, std::initializer_list<Figure> figures);

/// Only the engine's step, or the renderer's frame, is timed. Cases use one thread, unless the host
/// names a number; melt and chains use two, tour tries several, and those that are about the GPU
/// use all.
class Benchmarks {
public:
    Benchmarks(scene::Host host, std::vector<scene::Setting> settings)
        : host_(std::move(host)), settings_(std::move(settings)) {}

    /// Those that need no Vulkan driver, unless `with_vulkan`.
    static std::vector<std::string> names(bool with_vulkan = false);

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
        bool needs_vulkan = false;
    };

    static std::span<const Case> cases();
    std::uint32_t threads() const { return host_.threads > 0 ? host_.threads : 1; }
    Timing time(scene::Scene scene, std::uint32_t thread_count,
                bool measures_compression = false) const;

    /// In ref-ms: as on a machine where the baseline takes 140 ms a step. That is timed once.
    Figure in_ref_ms(std::string key, std::string label, double milliseconds);

    Result dam_46();
    Result dam_100();
    Result dam_100_short();
    Result million(double rate);
    Result sleep();
    Result far();
    Result bowl();
    Result melt();
    Result pit();
    Result sleeping_crates();
    Result soft_pile();
    Result stone_pile();
    Result pile(bool is_soft);
    Result cantilever();
    Result shatter();
    Result rubble();
    Result panes();
    Result tour();
    Result blaze();
    Result chains();
    Result grid_dam_break();
    Result planet();
    Result draw_million();
    Result draw_wheel();
    template <int side>
    Result gpu_dam() {
        return gpu_dam_of(side);
    }
    Result gpu_dam_of(int side);
    Result gpu_melt();

    scene::Host host_;
    std::vector<scene::Setting> settings_;
    std::optional<double> baseline_step_ms_;
};

} // namespace scoria::bench
