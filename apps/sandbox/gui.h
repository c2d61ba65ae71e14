#pragma once

#include "render/device.h"
#include "render/image.h"

union SDL_Event;

namespace scoria::sandbox {

/// Dear ImGui, in pixels. It is told only of the mouse: keys and pads go through Panel.
class Gui {
public:
    Gui(const render::Device& device, VkFormat format);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// `density` is the pixels for each of the event's units.
    static void take(const SDL_Event& event, float density);

    /// The size of text follows the window's, up to `text_scale` times the usual.
    static void begin_frame(render::Size size, float text_scale, double seconds);
    static void end_frame();
    static void draw(VkCommandBuffer commands);

private:
    const render::Device& device_;
    VkFormat format_;
};

} // namespace scoria::sandbox
