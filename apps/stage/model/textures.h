#pragma once

#include "render/image.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>

struct aiScene; // NOLINT(readability-identifier-naming)

namespace scoria::stage {

/// The images of one model, in its file or beside it. Each is read once, and shrunk if it is large.
class Textures {
public:
    Textures(const aiScene& source, std::filesystem::path file, std::vector<std::string>& warnings)
        : source_(source), file_(std::move(file)), warnings_(warnings) {}

    /// Null, with a warning, if it cannot be read.
    std::shared_ptr<const render::Image> find(const std::string& name);

    /// Warns that the model is drawn without this one.
    void leave_out(const std::string& name, std::string_view cause);

private:
    render::Image read(const std::string& name) const;
    std::filesystem::path locate(std::string name) const;

    const aiScene& source_;
    std::filesystem::path file_;
    std::vector<std::string>& warnings_;
    std::map<std::string, std::shared_ptr<const render::Image>> images_;
    std::size_t bytes_ = 0;
};

} // namespace scoria::stage
