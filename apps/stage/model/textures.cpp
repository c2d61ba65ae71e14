#include "stage/model/textures.h"

#include "stage/model/jpeg.h"
#include "stage/png.h"

#include "scene/error.h"
#include "scene/files.h"
#include "scene/text.h"

#include <assimp/scene.h>

#include <algorithm>

namespace scoria::stage {
namespace {

using scene::concat;
using scene::InputError;

render::Image decode(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png(bytes);
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return decode_jpeg(bytes);
    }
    throw InputError("it is neither a PNG nor a JPEG");
}

render::Image halved(const render::Image& image) {
    const std::size_t width = image.size.width, height = image.size.height;
    render::Image half{{(image.size.width + 1) / 2, (image.size.height + 1) / 2}, {}};
    half.rgba.reserve(std::size_t{4} * half.size.width * half.size.height);
    for (std::size_t y = 0; y < height; y += 2) {
        const std::uint8_t* upper = &image.rgba[4 * width * y];
        const std::uint8_t* lower = &image.rgba[4 * width * std::min(y + 1, height - 1)];
        for (std::size_t x = 0; x < width; x += 2) {
            for (std::size_t left = 4 * x; left < 4 * x + 4; ++left) {
                const std::size_t right = x + 1 < width ? left + 4 : left;
                half.rgba.push_back(static_cast<std::uint8_t>(
                    (upper[left] + upper[right] + lower[left] + lower[right] + 2) / 4));
            }
        }
    }
    return half;
}

} // namespace

// Exporters write URIs, Windows' backslashes, and whole paths of the artist's machine.
std::filesystem::path Textures::locate(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path folder = file_.parent_path();
    const std::filesystem::path last = std::filesystem::path(name).filename();
    for (const std::filesystem::path& path :
         {folder / name, folder / scene::without_percent_codes(name), folder / last,
          folder / "textures" / last}) {
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            return path;
        }
    }
    throw InputError("there is no such file beside the model");
}

render::Image Textures::read(const std::string& name) const {
    const aiTexture* inner = source_.GetEmbeddedTexture(name.c_str());
    if (inner == nullptr) {
        return decode(scene::read_file(locate(name), std::size_t{256} << 20));
    }
    // These formats hold images as whole files, whose length assimp gives as the width.
    const bool is_file = inner->mHeight == 0 && inner->pcData != nullptr;
    return decode({reinterpret_cast<const char*>(inner->pcData), is_file ? inner->mWidth : 0});
}

std::shared_ptr<const render::Image> Textures::find(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name);
    if (!is_new) {
        return entry->second;
    }
    try {
        render::Image image = read(name);
        const std::uint32_t longest = bytes_ < std::size_t{256} << 20 ? 2048 : 256;
        while (std::max(image.size.width, image.size.height) > longest) {
            image = halved(image);
        }
        bytes_ += image.rgba.size();
        entry->second = std::make_shared<const render::Image>(std::move(image));
    } catch (const InputError& error) {
        leave_out(name, error.what());
    }
    return entry->second;
}

void Textures::leave_out(const std::string& name, std::string_view cause) {
    std::string label = scene::in_quotes(name);
    if (const auto [inner, index] = source_.GetEmbeddedTextureAndIndex(name.c_str()); inner) {
        label = inner->mFilename.length > 0 ? scene::in_quotes(inner->mFilename.C_Str())
                                            : concat("number ", index);
    }
    warnings_.push_back(concat(file_.string(), ": its texture ", label, " is left out: ", cause));
}

} // namespace scoria::stage
