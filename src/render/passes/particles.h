#pragma once

#include "render/finishes.h"
#include "render/passes/glow_field.h"

#include <optional>

namespace scoria::render {

/// A world's liquid on the device.
struct Particles {
    /// One clear liquid is the host, and any others are its guests.
    enum class Selection : std::uint32_t { all, all_as_raw, host, guests };

    /// It mirrors particles.glsl.
    struct Choice {
        std::uint32_t particle_count, host_material;
        Selection selection;
    };

    /// Adds what glows to `glow`.
    /// @return The world's own buffers, if it is on this device.
    std::optional<scoria_vulkan_view> load(Gpu& gpu, scoria_world world, const Looks& looks,
                                           const View& view, const Frame& frame, GlowField& glow);

    Choice choose(Selection selection) const { return {count, host_material, selection}; }
    Choice all() const { return choose(is_raw ? Selection::all_as_raw : Selection::all); }

    /// For a shader with a thread for each, in groups of 128.
    std::uint32_t groups() const { return (count + 127) / 128; }

    Buffer positions, materials, finishes; ///< Bindings 1 to 3 of particles.glsl.
    Buffer readings;                       ///< What opaque_liquid.comp colours them by.
    std::uint32_t count = 0, host_material = 0;
    bool is_raw = false, has_clear = false, has_guests = false;
    bool has_opaque = false; ///< Raw particles count as opaque.

private:
    using Sparks = std::vector<scoria_vulkan_sample>;

    scoria_vulkan_view share(scoria_world world, const View& view,
                             std::span<const LiquidFinish> table, Sparks& sparks);
    void upload(Gpu& gpu, scoria_world world, const View& view, std::span<const LiquidFinish> table,
                Sparks& sparks);
    void sort_out(const std::array<bool, 256>& is_used, std::span<const LiquidFinish> table);

    /// Of the particles that glow, this is how many stand for all in the light that they give.
    std::uint32_t one_in() const { return count / 20'000 + 1; }
};

} // namespace scoria::render
