#include "scene/files.h"

#include "scene/error.h"
#include "scene/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <memory>
#include <utility>

#include <unistd.h>

namespace scoria::scene {
namespace {

std::string describe(int error) {
    return std::generic_category().message(error);
}

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::filesystem::path in_any_case(const std::filesystem::path& folder,
                                  const std::filesystem::path& name) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / name, ignored)) {
        return folder / name;
    }
    std::filesystem::path found;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::filesystem::path other = entry.path().filename();
        if (lower_case(other.string()) != lower_case(name.string())) {
            continue;
        }
        if (!found.empty()) {
            throw InputError(concat((folder / name).string(), ": there is no such file, and both ",
                                    found.string(), " and ", other.string(),
                                    " differ from it only in letter case; name one exactly"));
        }
        found = other;
    }
    return folder / (found.empty() ? name : found);
}

} // namespace

std::filesystem::path find_file(const std::filesystem::path& folder, std::string written) {
    if (std::error_code ignored; std::filesystem::exists(folder / written, ignored)) {
        return folder / written;
    }
    std::ranges::replace(written, '\\', '/');
    std::filesystem::path path = folder;
    for (const std::filesystem::path& part : std::filesystem::path(written)) {
        path = in_any_case(path, part);
    }
    return path;
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
    const auto failure = [&](std::string_view cause) {
        return InputError(concat(path.string(), ": cannot read it: ", cause));
    };
    const std::string too_large = concat("it is over the limit of ", limit >> 20, " MiB");
    const std::unique_ptr<std::FILE, Closer> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        throw failure(describe(errno));
    }
    std::string bytes;
    std::error_code has_no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
        if (size > limit) {
            throw failure(too_large);
        }
        bytes.reserve(size);
    }
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > limit) {
            throw failure(too_large);
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        throw failure(describe(errno));
    }
    return bytes;
}

std::string without_percent_codes(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        const char* end = digits.data() + digits.size();
        unsigned char byte = 0;
        const bool is_code = uri[at] == '%' && digits.size() == 2 &&
                             std::from_chars(digits.data(), end, byte, 16).ptr == end;
        path += is_code ? static_cast<char>(byte) : uri[at];
        at += is_code ? 2 : 0;
    }
    return path;
}

std::filesystem::path make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw std::runtime_error(
            concat(folder.string(), ": cannot make this folder: ", error.message()));
    }
    return folder;
}

std::filesystem::path temporary_beside(const std::filesystem::path& path) {
    return path.parent_path() / concat(".", path.filename().string(), ".", getpid(), ".partial");
}

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (std::filesystem::is_regular_file(status)) {
        // A link stays a link, and a file that is write-protected is not replaced.
        replaces_ = true;
        path_ = std::filesystem::canonical(path);
        if (access(path_.c_str(), W_OK) != 0) {
            fail(errno);
        }
    }
    // A pipe or a device is written to, never replaced. Opening a folder fails, as it should.
    if (std::filesystem::is_regular_file(status) || !std::filesystem::exists(status)) {
        temporary_ = temporary_beside(path_);
    }
    file_ = std::fopen((temporary_.empty() ? path_ : temporary_).c_str(), "wb");
    if (file_ == nullptr) {
        fail(errno);
    }
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (!temporary_.empty()) {
        std::error_code ignored;
        std::filesystem::remove(temporary_, ignored);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        fail(errno);
    }
}

void OutputFile::close() {
    // Or else a power cut just after the rename could leave neither the old file nor the new.
    if (file_ != nullptr && replaces_ && (std::fflush(file_) != 0 || fsync(fileno(file_)) != 0)) {
        fail(errno);
    }
    if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) {
        fail(errno);
    }
}

void OutputFile::commit() {
    close();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0) {
        fail(errno);
    }
    temporary_.clear();
}

void OutputFile::fail(int error) const {
    throw std::runtime_error(concat(path_.string(), ": cannot write it: ", describe(error)));
}

} // namespace scoria::scene
