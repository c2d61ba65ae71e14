#include "stage/png.h"

#include "scene/error.h"
#include "scene/files.h"
#include "scene/text.h"

#include <png.h>

namespace scoria::stage {
namespace {

using scene::concat;
using scene::InputError;

struct Png : png_image {
    Png() : png_image{} { version = PNG_IMAGE_VERSION; }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;
    ~Png() { png_image_free(this); }
};

} // namespace

void check_image_size(render::Size size) {
    constexpr std::uint64_t side = 8192;
    if (std::uint64_t{size.width} * size.height > side * side) {
        throw InputError(concat("it is ", size.width, " by ", size.height,
                                " pixels, and the limit is ", side, " by ", side));
    }
}

std::string encode_png(const render::Image& image) {
    const std::size_t pixels = std::size_t{image.size.width} * image.size.height;
    if (pixels == 0 || image.rgba.size() != 4 * pixels) {
        throw std::runtime_error("cannot make a PNG: the picture is empty, or not of its own size");
    }
    std::vector<std::uint8_t> rgb(3 * pixels);
    for (std::size_t index = 0; index < rgb.size(); ++index) {
        rgb[index] = image.rgba[index / 3 * 4 + index % 3];
    }
    Png png;
    png.width = image.size.width;
    png.height = image.size.height;
    png.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
        throw std::runtime_error(concat("cannot make a PNG: ", png.message));
    }
    bytes.resize(size);
    return bytes;
}

render::Image decode_png(std::string_view bytes) {
    Png png;
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {
        render::Image image{{png.width, png.height}, {}};
        check_image_size(image.size);
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // Or 16 bits would be taken to mean linear light.
        image.rgba.resize(std::size_t{4} * png.width * png.height);
        if (png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr) != 0) {
            return image;
        }
    }
    throw InputError(concat("it is not a whole PNG (", png.message, ")"));
}

void write_png(const std::filesystem::path& path, const render::Image& image) {
    scene::OutputFile file(path);
    file.write(encode_png(image));
    file.commit();
}

render::Image read_png(const std::filesystem::path& path) {
    const std::string bytes = scene::read_file(path, std::size_t{512} << 20);
    try {
        return decode_png(bytes);
    } catch (const InputError& error) {
        throw InputError(concat(path.string(), ": ", error.what()));
    }
}

} // namespace scoria::stage
