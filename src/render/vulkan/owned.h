#pragma once

#include "render/device.h"

#include <utility>

namespace scoria::render {

/// Owns an object of a device, and passes for its handle.
template <class Handle, auto destroy>
class Owned {
public:
    Owned() = default;

    /// Calls a function of the form of vkCreateFence.
    template <class Create, class Info>
    Owned(VkDevice device, Create create, const Info& info) : device_(device) {
        check(create(device, &info, nullptr, &handle_), "set up the renderer");
    }

    Owned(Owned&& other) noexcept
        : device_(other.device_), handle_(std::exchange(other.handle_, {})) {}
    Owned& operator=(Owned other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) {
            destroy(device_, handle_, nullptr);
        }
    }

    operator Handle() const { return handle_; }

private:
    VkDevice device_{};
    Handle handle_{};
};

} // namespace scoria::render
