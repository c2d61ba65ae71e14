#pragma once

#include "render/device.h"
#include "render/looks.h"
#include "render/view.h"

#include <span>

namespace scoria::render {

struct PassTime {
    const char* name;
    double milliseconds;
};

/// Draws worlds through Scoria's public API. A picture depends only on the world, the looks and the
/// view, never on earlier pictures or the clock. Failures are std::runtime_errors.
class Renderer {
public:
    explicit Renderer(const Device& device);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Submits a picture to the device's queue. The world may change as soon as this returns.
    void draw(scoria_world world, const Looks& looks, const View& view);

    /// The latest picture, for commands submitted after draw() and finished before the next one.
    /// It is R8G8B8A8_UNORM, already encoded as sRGB, in the general layout, ready to be blitted.
    VkImage image() const;

    /// Waits for the latest picture, and copies it.
    Image read();

    /// Waits for the latest picture.
    void wait();

    /// What each pass of the latest finished picture took on the device.
    std::span<const PassTime> pass_times() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace scoria::render
