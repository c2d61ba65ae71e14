#include "sandbox/window.h"

#include "scene/text.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_vulkan.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace scoria::sandbox {
namespace {

using scene::concat;

std::string variable_text(const char* name) {
    const char* value = std::getenv(name);
    return concat(name, " is ", value != nullptr ? scene::in_quotes(value) : "not set");
}

// With no display SDL falls back on a driver that shows nothing, which only a user may ask for.
void start_video() {
#ifdef __linux__
    // Wayland's library prints an error of its own if it is tried where it cannot be.
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm", SDL_HINT_DEFAULT);
    }
#endif
    if (SDL_Init(SDL_INIT_VIDEO)) {
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        const char* wanted = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
        if ((driver != "offscreen" && driver != "dummy" && driver != "evdev") ||
            (wanted != nullptr && wanted == driver)) {
            return;
        }
    }
    throw std::runtime_error(
        concat("play needs a display, and none could be opened (", variable_text("DISPLAY"), ", ",
               variable_text("WAYLAND_DISPLAY"), "). Run it on a desktop or through `ssh -X`; or ",
               "use `scoria watch` or `scoria render`, which need no display."));
}

render::Size usual_size() {
    SDL_Rect room{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room);
    const double scale = std::max(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1.0F);
    return {static_cast<std::uint32_t>(std::min(1440 * scale, 0.9 * room.w)),
            static_cast<std::uint32_t>(std::min(810 * scale, 0.9 * room.h))};
}

[[noreturn]] void fail_without_vulkan() {
    throw std::runtime_error(
        concat("play needs a Vulkan driver that can draw in a window, and found none (",
               SDL_GetError(), "). Install your graphics card's Vulkan driver, or Mesa's ",
               "lavapipe, which needs no card (./scoria installs it by itself). If ",
               "VK_DRIVER_FILES or VK_ICD_FILENAMES is set, check the files that it names, or ",
               "unset it."));
}

} // namespace

Window::Window(std::optional<render::Size> size) {
    try {
        open(size);
    } catch (...) {
        SDL_Quit();
        throw;
    }
}

void Window::open(std::optional<render::Size> size) {
    SDL_SetAppMetadata("Scoria", nullptr, "scoria");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    start_video();
    SDL_InitSubSystem(SDL_INIT_GAMEPAD); // If this fails there are no pads, and the rest works.
    if (!SDL_Vulkan_LoadLibrary(nullptr)) {
        fail_without_vulkan();
    }
    const auto [width, height] = size ? *size : usual_size();
    window_ =
        SDL_CreateWindow("Scoria", static_cast<int>(width), static_cast<int>(height),
                         SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (window_ == nullptr) {
        throw std::runtime_error(concat("cannot open a window: ", SDL_GetError()));
    }
    std::uint32_t count = 0;
    const char* const* names = SDL_Vulkan_GetInstanceExtensions(&count);
    hooks_.instance_extensions.assign(names, names + count);
    hooks_.make_surface = [this](VkInstance instance) {
        VkSurfaceKHR surface{};
        if (!SDL_Vulkan_CreateSurface(window_, instance, nullptr, &surface)) {
            fail_without_vulkan();
        }
        return surface;
    };
}

Window::~Window() {
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

render::Size Window::pixels() const {
    int width = 1, height = 1;
    SDL_GetWindowSizeInPixels(window_, &width, &height);
    return {static_cast<std::uint32_t>(std::max(width, 1)),
            static_cast<std::uint32_t>(std::max(height, 1))};
}

float Window::density() const {
    const float density = SDL_GetWindowPixelDensity(window_);
    return density > 0 ? density : 1;
}

float Window::text_scale() const {
    return std::max(SDL_GetWindowDisplayScale(window_), 1.0F);
}

double Window::refresh_rate() const {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_));
    return mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
}

bool Window::is_minimized() const {
    return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) {
        SDL_SetWindowTitle(window_, title.c_str());
    }
}

} // namespace scoria::sandbox
