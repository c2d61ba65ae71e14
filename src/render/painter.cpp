#include "render/painter.h"

namespace scoria::render {

void Painter::paint(Gpu& gpu, scoria_world world, const Looks& looks, const View& view) {
    Frame frame(world, view);
    gpu.set_constants(bytes_of(frame));
    targets_.fit(gpu, frame);
    sky_.bake(gpu, view.mood, frame.has_floor != 0);
    glow_.begin();
    solids_.load(gpu, world, looks, view, glow_);
    const auto shared = particles_.load(gpu, world, looks, view, frame, glow_);
    water_.load(gpu, world, looks, view, glow_);
    spray_.load(gpu, world, view, shared);
    steam_.load(gpu, world, frame, view);
    flames_.load(gpu, world, frame, view, glow_);
    gpu.lap("upload");

    glow_.spread(gpu, frame);
    solids_.draw_shadows(gpu, frame, targets_);
    solids_.draw_clear_shadows(gpu, targets_);
    light_volume_.measure(gpu, frame, light_volume_lens, particles_, particles_.all(),
                          targets_.shadow_map);

    for (std::uint32_t sample = 0; sample < view.samples; ++sample) {
        frame.choose_sample(sample, view.samples);
        gpu.set_constants(bytes_of(frame));
        solids_.draw_opaque(gpu, frame, glow_, targets_);
        if (sample == 0) {
            fit_ellipsoids(gpu);
        }
        light_opaque(gpu, frame);
        add_water(gpu, frame);
        add_clear(gpu, frame, sample);
    }
    darkroom_.develop(gpu, targets_.mean, view.samples == 1);
}

void Painter::fit_ellipsoids(Gpu& gpu) {
    surfaces_.fit_ellipsoids(gpu, particles_, particles_.all(), targets_.solid_nearness);
    if (particles_.has_guests) {
        guest_surfaces_.fit_ellipsoids(gpu, particles_,
                                       particles_.choose(Particles::Selection::guests),
                                       targets_.solid_nearness);
    }
}

void Painter::light_opaque(Gpu& gpu, const Frame& frame) {
    const Targets& to = targets_;
    gpu.for_pixels(
        "ground.comp", frame.size(),
        {gpu.exact(to.solid_nearness), to.depths, to.albedo_metallic, to.normal_roughness, to.lit});
    gpu.lap("floor");
    water_.draw_opaque(gpu, frame, to);
    surfaces_.draw_opaque(gpu, frame, particles_, to);
    gpu.for_pixels("occlusion.comp", frame.size(),
                   {gpu.exact(to.shadow_map), to.depths, gpu.exact(to.normal_roughness),
                    to.occlusion, gpu.smooth(to.glass_shade)},
                   bytes_of(solids_.has_clear() ? 1U : 0U));
    gpu.lap("shadows");
    gpu.for_pixels("light.comp", frame.size(),
                   {sky_.sharp(gpu), sky_.blurred(gpu), to.depths, gpu.exact(to.albedo_metallic),
                    gpu.exact(to.normal_roughness), to.occlusion,
                    light_volume_.absorbed_thickness(gpu), light_volume_.haze_ripple_front(gpu),
                    to.lit, glow_.field(gpu)});
    gpu.lap("lighting");
}

void Painter::add_water(Gpu& gpu, const Frame& frame) {
    if (!water_.has_clear()) {
        return;
    }
    water_.find_clear(gpu, frame);
    if (solids_.has_clear()) {
        const Buffer& nearness = water_.nearness(gpu, frame);
        solids_.measure_ice(gpu, targets_, nearness);
        solids_.draw_clear(gpu, targets_, sky_, glow_, nearness, Solids::Side::behind_liquid,
                           targets_.lit);
    }
    water_.draw_clear(gpu, frame, sky_, glow_, targets_);
}

void Painter::add_liquid(Gpu& gpu, const Frame& frame, const Buffer& nearness,
                         std::uint32_t sample) {
    const Targets& to = targets_;
    const bool has_guests = particles_.has_guests;
    const auto measure = [&](Volume& volume, Particles::Selection selection) {
        volume.measure(gpu, frame, eye_volume_lens, particles_, particles_.choose(selection),
                       to.solid_nearness);
    };
    if (sample == 0) {
        measure(host_volume_, Particles::Selection::host);
    }
    if (sample == 0 && has_guests) {
        measure(guest_volume_, Particles::Selection::guests);
    }
    // Without guests, the host stands in at their bindings and is not read there.
    const Volume& guests = has_guests ? guest_volume_ : host_volume_;
    const Buffer& guest_nearness =
        has_guests ? guest_surfaces_.find_clear(gpu, frame, particles_) : nearness;
    gpu.for_pixels("clear_liquid.comp", frame.size(),
                   {sky_.sharp(gpu), sky_.blurred(gpu), to.depths, nearness,
                    host_volume_.absorbed_thickness(gpu), host_volume_.haze_ripple_front(gpu),
                    guest_nearness, guests.absorbed_thickness(gpu), guests.haze_ripple_front(gpu),
                    gpu.exact(to.shadow_map), spray_.covers(), gpu.smooth(to.lit), to.scene,
                    host_volume_.sums(), glow_.field(gpu)},
                   bytes_of(std::array{spray_.is_present() ? 1U : 0U, has_guests ? 1U : 0U}));
    gpu.lap("clear liquid");
}

void Painter::add_clear(Gpu& gpu, const Frame& frame, std::uint32_t sample) {
    const Targets& to = targets_;
    const Buffer& nearness = surfaces_.find_clear(gpu, frame, particles_);
    spray_.draw(gpu, frame, to, nearness);
    solids_.measure_ice(gpu, to, nearness);

    if (particles_.has_clear) {
        solids_.draw_clear(gpu, to, sky_, glow_, nearness, Solids::Side::behind_liquid, to.lit);
        add_liquid(gpu, frame, nearness, sample);
    }
    const Texture& scene = particles_.has_clear ? to.scene : to.lit;
    solids_.draw_clear(gpu, to, sky_, glow_, nearness, Solids::Side::before_liquid, scene);
    if (sample == 0) {
        steam_.draw(gpu, to, sky_, glow_, nearness, solids_.has_ice());
    }
    flames_.draw(gpu, to, steam_);
    // Without flames, the scene stands in at their binding and is not read there.
    const bool has_flames = flames_.is_present();
    gpu.for_pixels("gather.comp", frame.size(),
                   {sky_.sharp(gpu), sky_.blurred(gpu), to.depths, spray_.covers(),
                    gpu.exact(scene), to.mean, steam_.picture(gpu),
                    has_flames ? flames_.picture(gpu) : gpu.exact(scene)},
                   bytes_of(std::array{sample, spray_.is_present() ? 1U : 0U, steam_.shrink(),
                                       has_flames ? 1U : 0U}));
    gpu.lap("glass");
}

} // namespace scoria::render
