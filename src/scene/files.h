#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace scoria::scene {

/// The whole file. Throws InputError if it cannot be read, or is larger than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

/// The file that a scene in `folder` means. Where none is there as written, backslashes part
/// folders and letter case does not count, as on Windows. Throws InputError if that leaves two to
/// choose from.
std::filesystem::path find_file(const std::filesystem::path& folder, std::string written);

/// glTF names its files by URI, where a space is %20.
std::string without_percent_codes(std::string_view uri);

/// Makes the folder and those above it, if they are not there, and returns it.
std::filesystem::path make_folder(const std::filesystem::path& folder);

/// A hidden name beside `path` that no other running process uses.
std::filesystem::path temporary_beside(const std::filesystem::path& path);

/// A file that is written whole or not at all: what was there stays until commit().
/// Failures are std::runtime_errors, and one that can be foreseen comes from the constructor.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);

    /// Ends the writing. Files that belong together are all closed before any is committed.
    void close();
    void commit();

private:
    [[noreturn]] void fail(int error) const;

    std::filesystem::path path_, temporary_;
    std::FILE* file_ = nullptr;
    bool replaces_ = false;
};

} // namespace scoria::scene
