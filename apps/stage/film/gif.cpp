// The only file that sees giflib.

#include "stage/film/draft.h"
#include "stage/film/film.h"
#include "stage/film/gif_screen.h"

#include "scene/text.h"

#include <gif_lib.h>

#include <algorithm>
#include <cmath>

namespace scoria::stage {
namespace {

struct GifCloser {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
};

class GifFilm final : public Film {
public:
    GifFilm(const std::filesystem::path& path, render::Size size, FrameRate rate)
        : draft_(path), screen_(size), rate_(rate), gif_(EGifOpen(this, on_write, nullptr)) {
        if (!gif_) {
            throw std::bad_alloc();
        }
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), static_cast<int>(size.width),
                                static_cast<int>(size.height), 8, 0, nullptr));
        constexpr std::string_view looping = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
        check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void add(const render::Image& frame) override {
        GifScreen::Patch patch = screen_.update(frame);

        // A delay is whole hundredths of a second. Rounding the times keeps their sum true.
        const auto delay = static_cast<int>(start_of(frames_ + 1) - start_of(frames_));
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, GifScreen::transparent};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
        ++frames_;

        std::array<GifColorType, 256> colors{};
        std::ranges::transform(patch.colors, colors.begin(), [](Rgb color) {
            return GifColorType{color[0], color[1], color[2]};
        });
        const ColorMapObject map{colors.size(), 8, false, colors.data()};
        check(EGifPutImageDesc(gif_.get(), static_cast<int>(patch.left),
                               static_cast<int>(patch.top), static_cast<int>(patch.width),
                               static_cast<int>(patch.height), false, &map));
        check(
            EGifPutLine(gif_.get(), patch.indices.data(), static_cast<int>(patch.indices.size())));
        flush();
    }

    void finish() override {
        gif_.reset();
        flush();
        draft_.publish();
    }

private:
    std::int64_t start_of(std::uint64_t frame) const {
        return std::llround(100 * static_cast<double>(frame * rate_.steps_a_frame) /
                            rate_.steps_a_second);
    }

    // No exception may pass through giflib, so the disk is left to flush().
    static int on_write(GifFileType* gif, const GifByteType* bytes, int count) {
        try {
            static_cast<GifFilm*>(gif->UserData)->unwritten_.append(bytes, bytes + count);
            return count;
        } catch (const std::bad_alloc&) {
            return 0;
        }
    }

    void flush() {
        draft_.append(unwritten_);
        unwritten_.clear();
    }

    void check(int result) const {
        if (result != GIF_OK) {
            const char* cause = GifErrorString(gif_->Error);
            throw std::runtime_error(
                scene::concat("cannot make a GIF: ", cause != nullptr ? cause : "giflib failed"));
        }
    }

    Draft draft_;
    GifScreen screen_;
    FrameRate rate_;
    std::uint64_t frames_ = 0;
    std::string unwritten_;
    std::unique_ptr<GifFileType, GifCloser> gif_;
};

} // namespace

std::unique_ptr<Film> open_gif(const std::filesystem::path& path, render::Size size,
                               FrameRate rate) {
    return std::make_unique<GifFilm>(path, size, rate);
}

} // namespace scoria::stage
