#include "render/renderer.h"

#include "render/painter.h"

#include <cstring>
#include <stdexcept>

namespace scoria::render {

struct Renderer::State {
    explicit State(const Device& on) : device(on), gpu(on, sizeof(Frame)) {}

    const Device& device;
    Gpu gpu;
    Painter painter;
    Buffer copy;
};

Renderer::Renderer(const Device& device) : state_(std::make_unique<State>(device)) {}

Renderer::~Renderer() {
    vkQueueWaitIdle(state_->device.queue());
}

void Renderer::draw(scoria_world world, const Looks& looks, const View& view) {
    if (view.size.width == 0 || view.size.height == 0 || view.samples == 0) {
        throw std::runtime_error("cannot draw: a picture needs at least one pixel and one sample");
    }
    Gpu& gpu = state_->gpu;
    gpu.begin();
    try {
        state_->painter.paint(gpu, world, looks, view);
        gpu.submit();
    } catch (...) {
        // What it made counts on commands that will now never run.
        state_->painter = {};
        throw;
    }
}

VkImage Renderer::image() const {
    return state_->painter.picture().handle;
}

Image Renderer::read() {
    const Texture& picture = state_->painter.picture();
    if (picture.handle == VK_NULL_HANDLE) {
        throw std::runtime_error("cannot read a picture: none has been drawn");
    }
    Image image{picture.size, std::vector<std::uint8_t>(std::size_t{4} * picture.size.width *
                                                        picture.size.height)};
    Gpu& gpu = state_->gpu;
    gpu.begin();
    if (state_->copy.size != image.rgba.size()) {
        state_->copy = gpu.memory().buffer(image.rgba.size(), HostUse::mapped);
    }
    gpu.download(picture, state_->copy);
    gpu.submit();
    gpu.wait();
    std::memcpy(image.rgba.data(), state_->copy.mapped, image.rgba.size());
    return image;
}

void Renderer::wait() {
    state_->gpu.wait();
}

std::span<const PassTime> Renderer::pass_times() const {
    return state_->gpu.pass_times();
}

} // namespace scoria::render
