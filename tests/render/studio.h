#pragma once

#include "render/renderer.h"
#include "stage/stage.h"

#include <cmath>

namespace scoria::render {

/// Runs scenes to their end, and takes small pictures of them.
class Studio {
public:
    Image picture(scene::Scene scene, LiquidStyle style = LiquidStyle::surface,
                  std::uint32_t samples = 1, Size size = {256, 144}) {
        scene::Simulation simulation(std::move(scene));
        while (!simulation.finished()) {
            simulation.step();
        }
        View view = stage::view_of(simulation, size);
        view.liquid = style;
        view.samples = samples;
        std::vector<std::string> warnings;
        renderer.draw(simulation.world(), stage::looks_of(simulation.scene(), warnings), view);
        return renderer.read();
    }

    const Device device = (find_bundled_drivers(), Device());
    Renderer renderer{device};
};

/// How far two pictures of one size are apart, in levels out of 255.
struct Difference {
    Difference(const Image& one, const Image& other) {
        const auto count = static_cast<double>(one.rgba.size());
        for (std::size_t index = 0; index < one.rgba.size(); ++index) {
            const int levels = std::abs(one.rgba[index] - other.rgba.at(index));
            mean += levels / count;
            share_far_off += levels > 24 ? 1 / count : 0;
        }
    }

    /// Drivers round and rasterise a little differently, which moves the odd edge or glint.
    bool is_tolerable() const { return mean < 0.5 && share_far_off < 0.002; }

    double mean = 0, share_far_off = 0;
};

inline std::ostream& operator<<(std::ostream& stream, const Difference& difference) {
    return stream << difference.mean << " levels on average, and " << 100 * difference.share_far_off
                  << "% are far off";
}

} // namespace scoria::render
