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
        Looks looks = stage::looks_of(simulation.specs(), warnings);
        looks.models.insert(models.begin(), models.end());
        renderer_.draw(simulation.world(), looks, view);
        return renderer_.read();
    }

    std::map<std::string, std::shared_ptr<const Model>> models; ///< Besides the scene's own.

private:
    static Device open_device() {
        find_bundled_drivers();
        return Device();
    }

    Device device_ = open_device();
    Renderer renderer_{device_};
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
