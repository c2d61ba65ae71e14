// The cases that time the renderer.

#include "bench/baseline.h"
#include "bench/cases.h"
#include "bench/workloads.h"
#include "render/renderer.h"
#include "scene/text.h"
#include "stage/stage.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace scoria::bench {
namespace {

using namespace scene;

struct Frames {
    double count = 0, total_ms = 0, worst_ms = 0, host_ms = 0, device_ms = 0, worst_device_ms = 0,
           particles = 0;
    std::vector<StepLog::Stage> passes;

    // From the call that reads the world until the device has finished the picture.
    void time(render::Renderer& renderer, const Simulation& simulation, const render::Looks& looks,
              const render::View& view) {
        const auto start = std::chrono::steady_clock::now();
        using Milliseconds = std::chrono::duration<double, std::milli>;
        renderer.draw(simulation.world(), looks, view);
        host_ms += Milliseconds(std::chrono::steady_clock::now() - start).count();
        renderer.wait();
        const Milliseconds taken = std::chrono::steady_clock::now() - start;
        ++count;
        total_ms += taken.count();
        worst_ms = std::max(worst_ms, taken.count());
        particles += simulation.stats().particles;
        double on_device = 0;
        for (const auto [name, milliseconds] : renderer.pass_times()) {
            auto pass = std::ranges::find(passes, name, &StepLog::Stage::name);
            if (pass == passes.end()) {
                pass = passes.insert(pass, {name, 0});
            }
            pass->milliseconds += milliseconds;
            on_device += milliseconds;
        }
        device_ms += on_device;
        worst_device_ms = std::max(worst_device_ms, on_device);
    }
};

// Draws the scene's world at ten moments, spread evenly over its run.
Result time_frames(Scene scene, const Host& host, render::Size size, const render::Device& device) {
    constexpr std::uint64_t moments = 10, frames_a_moment = 3;
    Simulation simulation(std::move(scene), host);
    std::vector<std::string> warnings;
    const render::Looks looks = stage::looks_of(simulation.specs(), warnings);
    const render::View view = stage::view_of(simulation, size);
    render::Renderer renderer(device);
    Frames frames;
    for (std::uint64_t moment = 1; moment <= moments; ++moment) {
        while (simulation.steps() < simulation.last_step() * moment / moments) {
            simulation.step();
        }
        // The first frame after a pause builds shaders, grows buffers and wakes the device.
        Frames().time(renderer, simulation, looks, view);
        for (std::uint64_t frame = 0; frame < frames_a_moment; ++frame) {
            frames.time(renderer, simulation, looks, view);
        }
    }
    Result result{
        {{"frame_ms", concat("a frame on ", device.name()), frames.total_ms / frames.count, "ms"},
         {"worst_frame_ms", "the worst frame", frames.worst_ms, "ms"},
         {"host_ms", "the host's part", frames.host_ms / frames.count, "ms"},
         {"particles", "particles", frames.particles / frames.count}},
        {},
        simulation.hash(),
        simulation.stats().simd};
    if (!frames.passes.empty()) {
        result.figures.push_back(
            {"worst_device_ms", "the device's worst part", frames.worst_device_ms, "ms"});
        result.figures.push_back(
            {"device_ms", "the device's part", frames.device_ms / frames.count, "ms"});
        for (const StepLog::Stage& pass : frames.passes) {
            result.stages.push_back({pass.name, pass.milliseconds / frames.count});
        }
    }
    return result;
}

} // namespace

Result Benchmarks::draw_million() {
    const render::Device device;
    return time_frames(dam(100, settings_), host_, {1920, 1080}, device);
}

Result Benchmarks::draw_wheel() {
    setenv("LP_NUM_THREADS", to_text(threads()).c_str(), 1);
    const render::Device device;
    Result result = time_frames(Scene::load("water-wheel", settings_), {threads(), host_.simd},
                                {640, 360}, device);
    constexpr std::uint64_t steps_of_dam_46 = 240;
    const BaselineFigures baseline = run_baseline(steps_of_dam_46);
    const double baseline_ms = baseline.nanoseconds_per_particle * baseline.particles / 1e6;
    const double frame_ms = result.figures.front().value;
    result.figures.insert(result.figures.begin(),
                          {{"frame_ref_ms", "a frame", frame_ms * 140 / baseline_ms, "ref-ms"},
                           {"baseline_step_ms", "the baseline's step", baseline_ms, "ms"}});
    return result;
}

} // namespace scoria::bench
