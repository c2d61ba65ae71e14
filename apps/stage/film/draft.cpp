#include "stage/film/draft.h"

#include "scene/files.h"
#include "scene/text.h"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace scoria::stage {

void check_writable(const std::filesystem::path& path) {
    // To open a pipe and close it would tell its reader that all is over.
    if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) {
        return;
    }
    try {
        const scene::OutputFile trial(path);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(scene::concat(
            error.what(), "; name a file in a folder that exists and that you may write to"));
    }
}

Draft::Draft(std::filesystem::path path) : path_(std::move(path)) {
    check_writable(path_);
    std::string name = path_.parent_path() / ".scoria-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) {
        fail();
    }
    unlink(name.c_str());
}

Draft::~Draft() {
    close(descriptor_);
}

void Draft::append(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
        if (count < 0) {
            fail();
        }
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

std::string Draft::read(std::size_t offset, std::size_t most) const {
    std::string bytes(most, '\0');
    const ssize_t count = pread(descriptor_, bytes.data(), most, static_cast<off_t>(offset));
    if (count < 0) {
        fail();
    }
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
}

void Draft::publish() const {
    scene::OutputFile file(path_);
    for (std::size_t offset = 0;;) {
        const std::string block = read(offset, std::size_t{1} << 20);
        if (block.empty()) {
            break;
        }
        file.write(block);
        offset += block.size();
    }
    file.commit();
}

void Draft::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(scene::concat(path_.string(), ": cannot write it: ", cause));
}

} // namespace scoria::stage
