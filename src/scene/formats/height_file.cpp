// Height fields from PNG. libpng's simplified interface would apply gamma, and bend the slopes.

#include "scene/formats/formats.h"
#include "scene/text.h"

#include <png.h>

#include <cstring>

namespace scoria::scene {
namespace {

constexpr png_uint_32 longest_side = 8193;

class PngReader {
public:
    explicit PngReader(const AssetFile& file)
        : file_(file), unread_(file.bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    HeightField read() {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        if (!decode()) {
            file_.fail(concat("it is not a whole PNG of up to ", longest_side, " pixels a side (",
                              error_, "); export it again"));
        }
        HeightField field{{}, png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
        if (field.columns < 2 || field.rows < 2) {
            file_.fail("the image is too small; a height field needs 2 by 2 pixels");
        }
        const std::size_t channels = png_get_channels(png_, info_);
        const png_byte* const* rows = png_get_rows(png_, info_);
        field.samples.reserve(std::size_t{field.columns} * field.rows);
        for (std::size_t row = 0; row < field.rows; ++row) {
            const png_byte* byte = rows[row];
            for (std::size_t column = 0; column < field.columns; ++column) {
                int sum = 0;
                for (std::size_t channel = 0; channel < channels; ++channel, byte += 2) {
                    sum += byte[0] * 256 + byte[1];
                }
                field.samples.push_back(static_cast<float>(sum) /
                                        static_cast<float>(channels * 65535));
            }
        }
        return field;
    }

private:
    // libpng reports errors by a long jump, so nothing here may have a destructor.
    bool decode() {
        if (setjmp(png_jmpbuf(png_)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            return false;
        }
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, longest_side, longest_side);
        png_read_png(png_, info_,
                     PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_STRIP_ALPHA,
                     nullptr);
        return true;
    }

    static void on_read(png_structp png, png_bytep target, std::size_t size) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (size > unread.size()) {
            png_error(png, "the file is cut off");
        }
        std::memcpy(target, unread.data(), size);
        unread.remove_prefix(size);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    const AssetFile& file_;
    std::string_view unread_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

} // namespace

HeightField read_height_file(const std::filesystem::path& path) {
    const AssetFile file(path);
    return PngReader(file).read();
}

} // namespace scoria::scene
