#pragma once

#include <filesystem>
#include <optional>

namespace scoria::sandbox {

/// Notices when a file has been written or replaced.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path path) : path_(std::move(path)), known_(stamp()) {}

    /// True once for each change, when two calls running have found the file the same: an editor
    /// may take it away, or leave it half written, for a moment.
    bool has_changed() {
        const Stamp now = stamp();
        const bool is_settled = now == latest_;
        latest_ = now;
        if (!now || !is_settled || now == known_) {
            return false;
        }
        known_ = now;
        return true;
    }

    const std::filesystem::path& path() const { return path_; }

private:
    using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamp stamp() const {
        std::error_code no_size, no_time;
        const std::uintmax_t size = std::filesystem::file_size(path_, no_size);
        const auto time = std::filesystem::last_write_time(path_, no_time);
        return no_size || no_time ? Stamp() : Stamp({time, size});
    }

    std::filesystem::path path_;
    Stamp known_, latest_;
};

} // namespace scoria::sandbox
