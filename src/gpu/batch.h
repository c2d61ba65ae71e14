#pragma once

#include "gpu/device.h"
#include "gpu/layout.h"

namespace scoria::gpu {

/// Memory that both the host and shaders reach. It lasts until the batch after its own is begun.
template <class T>
struct Staged {
    std::span<T> items;
    std::uint64_t address = 0;
};

/// One world's commands. Each sees the results of all before it, and none runs until finish().
class Batch {
public:
    Batch(std::shared_ptr<Device> device, Memory& memory);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch() { destroy(); }

    Device& device() const { return *device_; }
    std::uint64_t bytes_held() const { return held_; }

    Buffer make_buffer(std::size_t size) { return {*device_, size, false, held_}; }

    /// Makes it at least this large, with room to spare. Only its first `kept` bytes stay.
    void reserve(Buffer& buffer, std::size_t size, std::size_t kept = 0);

    /// Frees it once the commands that may use it have run.
    void retire(Buffer& buffer);

    template <class T>
    Staged<T> stage(std::size_t count) {
        const std::size_t offset = stage_bytes(count * sizeof(T));
        return {{reinterpret_cast<T*>(staging_.mapped() + offset), count},
                staging_.address() + offset};
    }

    /// Makes room to stage this much more, so that staging it cannot fail.
    void expect_staging(std::size_t size);

    /// How much of `size` it can stage at once. That is all, unless the device's memory is short.
    std::size_t stageable(std::size_t size);

    /// Returns the address of a copy, for a shader to read once.
    template <class T>
    std::uint64_t hand_over(std::span<const T> items) {
        const Staged<T> staged = stage<T>(items.size());
        std::ranges::copy(items, staged.items.begin());
        return staged.address;
    }

    /// For what many threads read. Returns its address.
    template <class T>
    std::uint64_t upload(Buffer& buffer, std::span<const T> items, std::size_t offset = 0) {
        upload_bytes(buffer, std::as_bytes(items), offset);
        return buffer.address() + offset;
    }

    /// It holds the buffer's first items once the batch has finished.
    template <class T>
    std::span<const T> download(const Buffer& buffer, std::size_t count) {
        const Staged<T> staged = stage<T>(count);
        copy(buffer, 0, staging_, staged.address - staging_.address(), count * sizeof(T));
        return staged.items;
    }

    void zero(const Buffer& buffer, std::size_t size);
    void copy(const Buffer& from, std::size_t from_offset, const Buffer& to, std::size_t to_offset,
              std::size_t size);
    void clear_status() { zero(status_, sizeof(Status)); }
    void set_status(std::size_t offset, std::uint32_t value) {
        upload<std::uint32_t>(status_, {&value, 1}, offset);
    }

    /// @param shader  A literal: pipelines keep it.
    void run(std::string_view shader, std::size_t threads, std::uint32_t variant = 0,
             const Arguments& arguments = {});

    /// Books the GPU's time since the batch's last lap, while there is a clock.
    void lap(Stage stage);

    /// Runs the commands, and waits for them.
    Status finish();
    const Status& status() const { return latest_; }

    /// Throws Fault::device_lost if commands have ever failed to run.
    void check_alive() const;

    Params params{};             // Each run() sees them as they are then.
    StageClock* clock = nullptr; // May be null.

private:
    static constexpr std::uint32_t most_laps = 32;

    /// What a barrier orders.
    enum class Scope : std::uint8_t { shaders, transfers_too, everything };

    void create();
    void destroy();
    void begin();
    void barrier(Scope scope);
    void before_transfer(VkBuffer from, VkBuffer to);
    VkResult wait();
    void book_laps();
    std::size_t stage_bytes(std::size_t size);
    void upload_bytes(Buffer& buffer, std::span<const std::byte> bytes, std::size_t offset);

    std::shared_ptr<Device> device_;
    std::uint64_t held_ = 0;
    Buffer uniforms_, status_, staging_;
    Vector<Buffer> retired_, spent_; // In this batch, and in the one before.
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkFence done_{};
    VkDescriptorPool descriptors_{};
    VkDescriptorSet set_{};
    VkQueryPool stamps_{};
    std::array<Stage, most_laps> laps_{};
    std::uint32_t stamp_count_ = 0;
    std::size_t staged_ = 0;
    Status latest_{};
    std::array<std::byte, sizeof(Params)> uploaded_{};
    bool is_recording_ = false, is_lost_ = false;

    // What has been recorded since the last barrier. Transfers that follow each other seldom need
    // one.
    bool has_dispatch_ = false;
    Vector<VkBuffer> transferred_;
};

} // namespace scoria::gpu
