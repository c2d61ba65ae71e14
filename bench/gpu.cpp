// The cases for particles on a GPU.

#include "bench/baseline.h"
#include "bench/cases.h"
#include "bench/compression.h"
#include "bench/workloads.h"
#include "render/renderer.h"
#include "scene/error.h"
#include "scene/text.h"
#include "stage/stage.h"

#include <chrono>
#include <future>

namespace scoria::bench {
namespace {

using namespace scene;

// What the passes of a substep must read and write for each particle, if caches serve all that its
// neighbours ask for: two passes for each iteration, and the rest.
constexpr double list_bytes = 6 * 16;
constexpr double bytes_an_iteration = 2 * (list_bytes + 4 * 16);
constexpr double other_bytes = 2 * list_bytes + 34 * 16;

} // namespace

// The step shrinks as the column grows, as the CUDA baseline's does.
Result Benchmarks::gpu_dam_of(int side) {
    const render::Device device;
    const Host host{host_.threads, host_.simd, device.simulator()};
    // Shaders are built as they are first needed, and the baseline does not count that either.
    for (Simulation warming(dam(8, {}), host); !warming.finished();) {
        warming.step();
    }
    Simulation simulation(dam(side, settings_, 240.0 * side / 46), host);
    simulation.step(); // It sends the particles.
    StepLog log(simulation);
    double iterations = 0;
    do {
        log.step(simulation);
        iterations += simulation.stats().iterations;
    } while (!simulation.finished());
    iterations /= static_cast<double>(log.count());
    const scoria_stats stats = simulation.stats();
    const double traffic =
        (other_bytes + iterations * bytes_an_iteration) / log.nanoseconds_per_particle();
    Result result =
        with(summarise(simulation, log),
             {{"iterations", "iterations on " + device.name(), iterations},
              {"device_bytes", "the GPU's memory, a particle",
               1.0 * static_cast<double>(stats.device_bytes) / stats.particles, "bytes"},
              {"host_bytes", "and the host's",
               1.0 * static_cast<double>(stats.bytes) / stats.particles, "bytes"},
              {"traffic", "the least traffic with its memory", traffic, "GB/s"}});
    if (const std::optional<BaselineFigures> baseline =
            run_cuda_baseline(side, simulation.steps())) {
        result =
            with(result, {{"times_baseline", "speed against the CUDA baseline",
                           baseline->step_ms() / log.mean_ms(), "times"},
                          {"baseline_step_ms", "the baseline's step", baseline->step_ms(), "ms"},
                          {"baseline_compression_percent", "the baseline's compression",
                           100 * baseline->mean_compression, "%"}});
    }
    // In a second run, since the GPU would slow down while it waited for the measuring.
    Simulation again(dam(side, settings_, 240.0 * side / 46), host);
    std::vector<std::future<double>> samples;
    while (side < 200 && !again.finished()) {
        again.step();
        if (again.steps() % 10 == 0 || again.finished()) {
            SCORIA_SIZED(scoria_particle_view, view);
            check(scoria_particles_map(again.world(), SCORIA_PARTICLE_POSITION, {}, &view));
            samples.push_back(
                std::async(std::launch::async,
                           [positions = std::vector(view.position,
                                                    view.position + std::size_t{3} * view.count),
                            spacing = again.specs().world.particle_spacing] {
                               return mean_compression(positions, spacing);
                           }));
        }
    }
    double compression = 0;
    for (std::future<double>& sample : samples) {
        compression += sample.get() / static_cast<double>(samples.size());
    }
    if (!samples.empty() && again.hash() != result.hash) {
        throw std::runtime_error("two runs on one GPU gave two hashes; please report this");
    }
    return !samples.empty()
               ? with(result, {{"compression_percent", "mean compression", 100 * compression, "%"}})
               : result;
}

// Its first two seconds build the shaders, and set the ice melting.
Result Benchmarks::gpu_melt() {
    const render::Device device;
    Simulation simulation(melt_in_a_pond(settings_),
                          {host_.threads, host_.simd, device.simulator()});
    while (simulation.time() < 2 && !simulation.finished()) {
        simulation.step();
    }
    std::vector<std::string> warnings;
    const render::Looks looks = stage::looks_of(simulation.specs(), warnings);
    const render::View view = stage::view_of(simulation, {1920, 1080});
    render::Renderer renderer(device);
    const auto draw = [&] {
        const auto start = std::chrono::steady_clock::now();
        renderer.draw(simulation.world(), looks, view);
        renderer.wait();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count();
    };
    draw();
    StepLog log(simulation);
    double drawing = 0;
    do {
        log.step(simulation);
        drawing += draw();
    } while (!simulation.finished());
    drawing /= static_cast<double>(log.count());
    return with(summarise(simulation, log),
                {{"frame_ms", "a frame on " + device.name(), log.mean_ms() + drawing, "ms"},
                 {"drawing_ms", "its drawing", drawing, "ms"}});
}

} // namespace scoria::bench
