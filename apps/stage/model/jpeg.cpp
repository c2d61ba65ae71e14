#include "stage/model/jpeg.h"

#include "stage/png.h"

#include "scene/error.h"
#include "scene/text.h"

#include <array>
#include <csetjmp>
#include <cstdio>

#include <jerror.h>
#include <jpeglib.h>

namespace scoria::stage {
namespace {

class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    render::Image read(std::string_view bytes) {
        if (!decode(bytes)) {
            throw scene::InputError(
                scene::concat("it is not a whole JPEG (", message_.data(), ")"));
        }
        return std::move(image_);
    }

private:
    // libjpeg's errors end in a long jump, so nothing here may have a destructor.
    bool decode(std::string_view bytes) {
        if (setjmp(escape_) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            return false;
        }
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_read_header(&jpeg_, TRUE);
        image_.size = {jpeg_.image_width, jpeg_.image_height};
        check_image_size(image_.size);
        jpeg_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        const std::size_t stride = std::size_t{4} * image_.size.width;
        image_.rgba.resize(stride * image_.size.height);
        while (jpeg_.output_scanline < jpeg_.output_height) {
            JSAMPROW row = &image_.rgba[stride * jpeg_.output_scanline];
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        return true;
    }

    static void on_error(j_common_ptr jpeg) {
        JpegReader& reader = *static_cast<JpegReader*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, reader.message_.data());
        std::longjmp(reader.escape_, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
    }

    // To libjpeg lost pixels are only a warning, and it would fill them with grey.
    static void on_message(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                          code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
            on_error(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
    render::Image image_;
};

} // namespace

render::Image decode_jpeg(std::string_view bytes) {
    return JpegReader().read(bytes);
}

} // namespace scoria::stage
