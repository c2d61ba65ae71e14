#include "stage/text/sketch.h"

#include "stage/text/layers.h"

namespace scoria::stage {
namespace {

using scene::dot;
using scene::length;
using Color = scoria_vec3; // Linear.
using Thing = Sketch::Thing;

struct Backdrop {
    Color zenith, horizon, floor;
};

// By mood. They are darker than the renderer's, to suit a terminal.
constexpr std::array<Backdrop, render::mood_names.size()> backdrops{{
    {{0.004, 0.005, 0.008}, {0.012, 0.014, 0.022}, {0.060, 0.062, 0.072}},
    {{0.060, 0.200, 0.600}, {0.300, 0.400, 0.520}, {0.200, 0.175, 0.130}},
    {{0.006, 0.006, 0.030}, {0.070, 0.028, 0.045}, {0.070, 0.050, 0.060}},
    {{0.001, 0.002, 0.008}, {0.004, 0.007, 0.018}, {0.030, 0.028, 0.034}},
}};

constexpr Color white{1, 1, 1};

Color mix(Color from, Color to, double share) {
    return from + (to - from) * std::clamp(share, 0.0, 1.0);
}

scoria_vec3 unit(scoria_vec3 vector) {
    return vector * (1 / length(vector));
}

Color with_glow(Color color, Color glow, double light) {
    // Red fills up first, so the hottest turn yellow.
    return color * (1 / (1 + 12 * glow.x)) + glow * (0.5 + 0.5 * light);
}

struct Sample {
    Color color{};
    Thing thing = Thing::sky;
    double light = 0;
    double depth = DepthMap::nothing;
};

// Shades a ray from the back to the front.
class Shader {
public:
    Shader(const Layers& layers, const render::View& view)
        : layers_(layers), camera_(view.camera),
          backdrop_(backdrops[static_cast<std::size_t>(view.mood)]),
          tile_(std::exp2(std::round(std::log2(camera_.distance / 10)))) {}

    Sample at(int x, int y) const {
        const scoria_vec3 ray = layers_.bodies.unturned(layers_.bodies.ray(x, y));
        Sample sample{mix(backdrop_.horizon, backdrop_.zenith, 3 * std::abs(unit(ray).y))};
        add_floor(sample, ray);
        if (layers_.bodies.at(x, y).depth < sample.depth) {
            sample = body_at(x, y, ray);
        }
        // The bottom of the tank lies in the floor, and must win.
        const double edge = layers_.tank.at(x, y).depth, liquid = layers_.liquid.at(x, y).depth;
        const bool shows_edge =
            edge != DepthMap::nothing && (edge < sample.depth || sample.thing != Thing::body);
        const bool is_edge_in_front = edge < liquid + 2 * layers_.laws.particle_spacing;
        if (shows_edge && !is_edge_in_front) {
            add_edge(sample);
        }
        if (liquid != DepthMap::nothing && (liquid < sample.depth || sample.thing == Thing::body)) {
            add_liquid(sample, x, y, unit(ray));
        }
        if (shows_edge && is_edge_in_front) {
            add_edge(sample);
        }
        if (const double froth = layers_.spray.at(x, y).thickness; froth > 0) {
            const double cover = 1 - std::exp(-1.5 * froth / layers_.laws.particle_spacing);
            sample.color = mix(sample.color, white * 0.9, cover);
            if (cover > 0.3) {
                sample.thing = Thing::spray;
                sample.light = cover;
            }
        }
        const double haze = 0.8 * (1 - std::exp(-0.6 * layers_.smoke.at(x, y).thickness));
        sample.color = mix(sample.color, white * 0.09, haze);
        const double fog = 0.7 * (1 - std::exp(-0.6 * layers_.steam.at(x, y).thickness));
        sample.color = mix(sample.color, white * 0.55, fog);
        if (std::max(fog, haze) > 0.25 && sample.thing < Thing::body) {
            sample.thing = Thing::steam;
        }
        add_flame(sample, x, y);
        return sample;
    }

private:
    // The share of the light that reaches a point.
    double daylight_at(scoria_vec3 point, scoria_vec3 normal) const {
        const DepthMap& solids = layers_.solid_shadows;
        const double texel = 1 / solids.pixels_a_metre(solids.seen(camera_.target).z);
        const scoria_vec3 seen = solids.seen(point + normal * (1.5 * texel));
        const auto [x, y] = solids.place_of(seen);
        if (seen.z <= 0 || !(std::abs(x) + std::abs(y) < 1e6) ||
            !solids.has(static_cast<int>(x), static_cast<int>(y))) {
            return 1;
        }
        if (solids.at(static_cast<int>(x), static_cast<int>(y)).depth < seen.z - texel) {
            return 0;
        }
        const DepthMap::Pixel& liquid =
            layers_.liquid_shadows.at(static_cast<int>(x), static_cast<int>(y));
        return liquid.depth < seen.z - texel ? 0.45 : 1;
    }

    void add_floor(Sample& sample, scoria_vec3 ray) const {
        const scoria_vec3 eye = layers_.bodies.eye();
        const double height = eye.y - layers_.laws.floor_height;
        if (!layers_.laws.has_floor || height <= 0 || ray.y >= 0) {
            return;
        }
        sample.depth = height / -ray.y;
        const scoria_vec3 point = eye + ray * sample.depth;
        const double away = std::hypot(point.x - camera_.target.x, point.z - camera_.target.z);
        const double presence = std::exp(-std::pow(away / (0.8 * camera_.distance), 2));
        const bool is_dark =
            std::fmod(std::floor(point.x / tile_) + std::floor(point.z / tile_), 2) != 0;
        const double daylight = daylight_at(point, {0, 1, 0});
        const double light = (is_dark ? 0.78 : 1) * (0.3 + 0.7 * daylight);
        sample.color = mix(backdrop_.horizon, backdrop_.floor * light, presence);
        sample.thing = daylight < 1 ? Thing::shadow : Thing::floor;
        sample.light = is_dark ? 0 : presence;
    }

    Sample body_at(int x, int y, scoria_vec3 ray) const {
        const DepthMap::Pixel& pixel = layers_.bodies.at(x, y);
        const scoria_vec3 point = layers_.bodies.eye() + ray * pixel.depth;
        const Layers::Paint paint = layers_.paint_at(pixel.tag, point);
        const scoria_vec3 normal = layers_.bodies.normal_at(x, y);
        const double key =
            std::max(dot(normal, layers_.to_light), 0.0) * daylight_at(point, normal);
        const double light = 0.12 + 0.06 * normal.y - 0.12 * dot(normal, unit(ray)) + 0.75 * key;
        return {with_glow(paint.color * light, paint.glow, light), Thing::body, light, pixel.depth};
    }

    // The deeper a fire, the yellower.
    void add_flame(Sample& sample, int x, int y) const {
        const double depth = layers_.flames.at(x, y).thickness;
        const double heat = 1 - std::exp(-0.2 * depth), cover = 1 - std::exp(-1.5 * depth);
        sample.color = mix(sample.color, {1, 0.06 + 0.65 * heat * heat, 0.08 * heat * heat}, cover);
        if (cover > 0.5) {
            sample.thing = Thing::flame;
            sample.light = heat;
        }
    }

    static void add_edge(Sample& sample) {
        sample.color = mix(sample.color, {0.45, 0.55, 0.6}, 0.4);
        sample.thing = std::max(sample.thing, Thing::tank);
    }

    void add_liquid(Sample& sample, int x, int y, scoria_vec3 ray) const {
        const DepthMap::Pixel& pixel = layers_.liquid.at(x, y);
        const Layers::Paint& paint = layers_.liquid_paints[pixel.tag];
        const scoria_vec3 normal = layers_.liquid.normal_at(x, y);
        const double particles = pixel.thickness / (2 * layers_.laws.particle_spacing);
        const double depth = 1 - std::exp(-particles / 12);
        const double light =
            (0.35 + 0.75 * std::max(dot(normal, layers_.to_light), 0.0)) * (1 - 0.45 * depth);
        const double gleam = std::pow(std::max(dot(normal, unit(layers_.to_light - ray)), 0.0), 50);
        const double sheen = std::pow(1 - std::min(std::abs(dot(normal, ray)), 1.0), 4);

        Color color = mix(sample.color, paint.color * light, 1 - 0.3 * std::exp(-particles / 2));
        color = mix(color, white * 0.8, 0.22 * sheen + 0.6 * gleam);
        sample = {with_glow(color, paint.glow, light), Thing::liquid, light + gleam, pixel.depth};
    }

    const Layers& layers_;
    const render::Camera& camera_;
    const Backdrop& backdrop_;
    double tile_;
};

Sketch::Pixel resolve(const Shader& shader, int x, int y, int grid) {
    Color sum{};
    std::array<int, static_cast<std::size_t>(Thing::flame) + 1> votes{};
    std::array<double, votes.size()> light{};
    for (int index = 0; index < grid * grid; ++index) {
        const Sample sample = shader.at(x * grid + index % grid, y * grid + index / grid);
        sum = sum + sample.color * (1.0 / (grid * grid));
        ++votes[static_cast<std::size_t>(sample.thing)];
        light[static_cast<std::size_t>(sample.thing)] += sample.light;
    }
    std::size_t winner = 0;
    for (std::size_t thing = 0; thing < votes.size(); ++thing) {
        winner = votes[thing] >= votes[winner] ? thing : winner;
    }
    const auto encode = [](double level) {
        return static_cast<std::uint8_t>(
            std::lround(255 * std::pow(std::clamp(level, 0.0, 1.0), 1 / 2.2)));
    };
    return {{encode(sum.x), encode(sum.y), encode(sum.z)},
            static_cast<Thing>(winner),
            static_cast<float>(std::min(light[winner] / votes[winner], 1.0))};
}

} // namespace

Sketch sketch_world(scoria_world world, const render::Looks& looks, const render::View& view) {
    const auto [width, height] = view.size;
    const std::uint32_t grid = width * height < 30'000 ? 2 : 1; // Samples along a pixel's side.
    const Layers layers(world, looks, view.camera, {width * grid, height * grid}, 0.7 * grid + 0.3);
    const Shader shader(layers, view);
    Sketch sketch{view.size, {}};
    sketch.pixels.reserve(std::size_t{width} * height);
    for (int y = 0; y < static_cast<int>(height); ++y) {
        for (int x = 0; x < static_cast<int>(width); ++x) {
            sketch.pixels.push_back(resolve(shader, x, y, static_cast<int>(grid)));
        }
    }
    return sketch;
}

} // namespace scoria::stage
