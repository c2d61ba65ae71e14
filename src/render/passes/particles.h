#pragma once

#include "render/finishes.h"
#include "render/passes/glow_field.h"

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
    void load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view,
              const Frame& frame, GlowField& glow);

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
    void sort_out(std::span<const std::uint8_t> rows, std::span<const LiquidFinish> table);
};

} // namespace scoria::render
