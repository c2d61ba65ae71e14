#pragma once

#include "render/device.h"
#include "render/image.h"

#include <optional>

struct SDL_Window;

namespace scoria::sandbox {

/// SDL, and its one window. Failures are std::runtime_errors that say what to do.
class Window {
public:
    /// With no size, it takes one that suits the display.
    explicit Window(std::optional<render::Size> size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    const render::WindowHooks& hooks() const { return hooks_; }
    render::Size pixels() const;

    /// Pixels for each unit in which SDL places the mouse.
    float density() const;

    /// How much larger than usual the user wants text.
    float text_scale() const;
    double refresh_rate() const;
    bool is_minimized() const;
    void set_title(const std::string& title);

private:
    void open(std::optional<render::Size> size);

    SDL_Window* window_ = nullptr;
    render::WindowHooks hooks_;
};

} // namespace scoria::sandbox
