#include "render/passes/surfaces.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scoria::render {
namespace {

// Of the structs in grid.glsl and splat.glsl.
constexpr std::size_t cell_bytes = 12, node_bytes = 16, splat_bytes = 48, splat_list_header = 16;

// It mirrors grid.glsl.
struct Grid {
    Particles::Choice choice;
    std::uint32_t side_bits;
};

} // namespace

void Surfaces::fit_ellipsoids(Gpu& gpu, const Particles& particles, Particles::Choice choice,
                              const Texture& solid_nearness) {
    if (particles.count == 0) {
        return;
    }
    // Far more cells than are in use, as pools are seldom cubes and should seldom wrap around.
    const auto count_bits = static_cast<std::uint32_t>(std::bit_width(particles.count));
    side_bits_ = std::clamp(count_bits / 3 + 1, 4U, 7U);
    const std::size_t grid_bytes = cell_bytes << (3 * side_bits_);
    gpu.reserve(cells_, grid_bytes);
    gpu.reserve(nodes_, particles.count * node_bytes);
    gpu.reserve(splats_, splat_list_header + particles.count * splat_bytes);
    gpu.reserve(candidates_, (particles.count + 1) * sizeof(std::uint32_t));
    gpu.zero(cells_, grid_bytes);
    gpu.zero(candidates_, sizeof(std::uint32_t));
    gpu.zero(splats_, splat_list_header);

    const Grid grid{choice, side_bits_};
    gpu.for_groups("bin.comp", particles.groups(),
                   {particles.positions, particles.materials, particles.finishes, cells_, nodes_},
                   bytes_of(grid));
    gpu.for_groups("cull.comp", particles.groups(),
                   {particles.positions, particles.materials, particles.finishes, cells_, nodes_,
                    candidates_, gpu.exact(solid_nearness)},
                   bytes_of(grid));
    gpu.lap("culling");
    gpu.for_groups("shape.comp", particles.groups(),
                   {particles.positions, particles.materials, particles.finishes, cells_, nodes_,
                    splats_, candidates_},
                   bytes_of(grid));
    gpu.lap("ellipsoids");
}

void Surfaces::clear(Gpu& gpu, const Frame& frame) {
    const std::size_t bytes = frame.pixels() * sizeof(float);
    for (Buffer* buffer : {&nearness_, &smoother_, &owners_}) {
        gpu.reserve(*buffer, bytes);
    }
    gpu.zero(nearness_, bytes);
}

void Surfaces::splat(Gpu& gpu, const Particles& particles, Layer layer, bool finds_owners) {
    // Only the device knows how many are listed, so each group takes several.
    constexpr std::uint32_t most_groups = 60000;
    const std::array pass{static_cast<std::uint32_t>(layer), finds_owners ? 1U : 0U};
    gpu.for_groups("splat.comp", std::min(particles.count / 4 + 1, most_groups),
                   {splats_, nearness_, owners_}, bytes_of(pass));
}

void Surfaces::smooth(Gpu& gpu, const Frame& frame) {
    // The reach shrinks from a few spacings to one pixel, as seen a little before the target.
    constexpr float first_reach = 2.1F, shrink = 0.74F, turn = 0.4F;
    const Lens& eye = frame.lenses[eye_lens];
    const float pixel = 0.9F * eye.target_depth / (eye.focal_length * frame.spacing);
    const int needed =
        static_cast<int>(std::ceil(std::log(pixel / first_reach) / std::log(shrink)));
    for (int round = 0; round < std::clamp(needed, 3, 16); ++round) {
        const auto number = static_cast<float>(round);
        const glm::vec2 stride = glm::vec2(std::cos(number * turn), std::sin(number * turn)) *
                                 (first_reach * std::pow(shrink, number));
        gpu.for_pixels("smooth.comp", frame.size(), {nearness_, smoother_}, bytes_of(stride));
        std::swap(nearness_, smoother_);
    }
    if (frame.has_tank != 0) {
        gpu.for_pixels("confine.comp", frame.size(), {nearness_});
    }
}

void Surfaces::draw_opaque(Gpu& gpu, const Frame& frame, const Particles& particles,
                           const Targets& targets) {
    if (!particles.has_opaque) {
        return;
    }
    clear(gpu, frame);
    gpu.zero(owners_, frame.pixels() * sizeof(std::uint32_t));
    splat(gpu, particles, Layer::opaque, false);
    splat(gpu, particles, Layer::opaque, true);
    if (!particles.is_raw) {
        smooth(gpu, frame);
    }
    gpu.for_pixels("opaque_liquid.comp", frame.size(),
                   {particles.positions, particles.materials, particles.finishes, cells_, nodes_,
                    particles.readings, nearness_, owners_, targets.depths, targets.albedo_metallic,
                    targets.normal_roughness, targets.lit},
                   bytes_of(Grid{particles.all(), side_bits_}));
    gpu.lap("opaque liquid");
}

const Buffer& Surfaces::find_clear(Gpu& gpu, const Frame& frame, const Particles& particles) {
    clear(gpu, frame);
    if (particles.has_clear) {
        splat(gpu, particles, Layer::clear, false);
        gpu.lap("splats");
        smooth(gpu, frame);
        gpu.lap("smoothing");
    }
    return nearness_;
}

} // namespace scoria::render
