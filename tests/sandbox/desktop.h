#pragma once

#include "scene/scratch_folder.h"

#include <sys/types.h>

struct xcb_connection_t;

namespace scoria::sandbox {

/// An X server of its own, whose keyboard and mouse the test works. While it lives, this process
/// has it for a display, a scratch folder to work in and to keep settings in, and Vulkan's
/// validation layer.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// False if Xvfb is not installed.
    bool is_up() const { return connection_ != nullptr; }

    /// By Linux's code for the key's place.
    void set_key(int code, bool is_down);
    void set_button(int button, bool is_down);
    void move_pointer(int x, int y);

    /// All that the validation layer has said since the latest Vulkan instance was made.
    std::string validation_log() const { return folder.read("validation.log"); }

    testing::ScratchFolder folder;

private:
    void start_server();
    void send(int type, int detail, int x = 0, int y = 0);

    std::filesystem::path former_folder_ = std::filesystem::current_path();
    pid_t server_ = 0;
    xcb_connection_t* connection_ = nullptr;
};

} // namespace scoria::sandbox
