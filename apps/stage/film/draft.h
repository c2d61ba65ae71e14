#pragma once

#include <filesystem>
#include <string>

namespace scoria::stage {

/// Throws std::runtime_error unless a file can be written there. It leaves nothing behind.
void check_writable(const std::filesystem::path& path);

/// A file with no name, on the same disk as `path`. However the program ends, it leaves no trace.
class Draft {
public:
    explicit Draft(std::filesystem::path path);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    int descriptor() const { return descriptor_; }
    void append(std::string_view bytes) const;

    /// Up to `most` bytes; none at the end.
    std::string read(std::size_t offset, std::size_t most) const;

    /// Copies it to the path, whole or not at all.
    void publish() const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    int descriptor_ = -1;
};

} // namespace scoria::stage
