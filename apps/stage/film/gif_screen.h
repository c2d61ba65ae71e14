#pragma once

#include "stage/film/palette.h"

#include "render/image.h"

namespace scoria::stage {

/// What a GIF's viewer shows so far, and how to bring it close to the next picture in few bytes.
/// What stands still is painted once, with care, and so cannot flicker. What moves may be a little
/// off, where that lets it repeat a run of pixels that the GIF's compressor has met before.
class GifScreen {
public:
    /// The index that leaves a pixel as it is.
    static constexpr std::uint8_t transparent = 255;

    /// A rectangle to paint over the screen, with a palette of its own.
    struct Patch {
        std::uint32_t left = 0, top = 0, width = 1, height = 1;
        std::vector<Rgb> colors;
        std::vector<std::uint8_t> indices;
    };

    explicit GifScreen(render::Size size);

    Patch update(const render::Image& picture);

private:
    struct Pixel {
        Rgb shown{}, wanted{};
        Rgb settled_on{};        ///< What was wanted when it last came to rest.
        bool is_settled = false; ///< It has not moved since.
        bool is_due = false;     ///< It needs paint in this frame.
        int tolerance = 0;       ///< The difference that may pass in this frame.
    };

    void judge(const render::Image& picture);
    Patch bound_what_is_due() const;
    Palette choose_palette() const;
    Pixel& pixel_of(const Patch& patch, std::size_t index);
    void favour_known_runs(Patch& patch);

    render::Size size_;
    std::vector<Pixel> pixels_;
    bool is_blank_ = true;
};

} // namespace scoria::stage
