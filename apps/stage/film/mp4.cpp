// MP4 through ffmpeg, which is given descriptors and never sees the file's name.

#include "stage/film/draft.h"
#include "stage/film/film.h"
#include "stage/film/soundtrack.h"

#include "scene/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scoria::stage {
namespace {

using scene::concat;
using Words = std::vector<std::string>;

constexpr std::string_view how_to_get_ffmpeg =
    "install it (`sudo apt install ffmpeg`, or `conda install -c conda-forge ffmpeg`), or write "
    "a .gif or a .png, which do not need it";

// The descriptor under which ffmpeg finds a draft. Only as another number is it sure to stay open.
int lent_descriptor(const Draft& draft) {
    return draft.descriptor() + 1;
}

// One run of the program. What is fed to it is its standard input.
class Ffmpeg {
public:
    Ffmpeg(Words arguments, const Draft& output, const std::filesystem::path& path,
           const Draft* lent = nullptr)
        : path_(path), complaints_(path) {
        arguments.insert(arguments.begin(), {"ffmpeg", "-hide_banner", "-loglevel", "error"});
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(),
                               [](std::string& word) { return word.data(); });

        // Unlike a pipe, a socket can lose its reader without raising SIGPIPE.
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot start ffmpeg");
        }
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, complaints_.descriptor(), STDERR_FILENO);
        if (lent != nullptr) {
            posix_spawn_file_actions_adddup2(&actions, lent->descriptor(), lent_descriptor(*lent));
        }
        // In a group of its own it misses Ctrl-C, which would pass for its own failure.
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error =
            posix_spawnp(&process_, "ffmpeg", &actions, &attributes, pointers.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
        input_ = ends[1];
        if (error != 0) {
            close(input_);
            const std::string cause =
                error == ENOENT ? "there is none on PATH"
                                : "it cannot be run: " + std::generic_category().message(error);
            throw std::runtime_error(concat(path_.string(), ": an MP4 needs ffmpeg, and ", cause,
                                            "; ", how_to_get_ffmpeg));
        }
    }
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    ~Ffmpeg() {
        if (process_ != 0) {
            kill(process_, SIGKILL);
            wait();
        }
    }

    void feed(std::span<const std::byte> bytes) {
        for (std::size_t sent = 0; sent < bytes.size();) {
            const ssize_t count = send(input_, &bytes[sent], bytes.size() - sent, MSG_NOSIGNAL);
            if (count >= 0) {
                sent += static_cast<std::size_t>(count);
            } else if (errno != EINTR) {
                finish();
                fail("stopped reading");
            }
        }
    }

    void finish() {
        const int status = wait();
        if (status != 0) {
            fail(WIFEXITED(status) ? concat("failed with status ", WEXITSTATUS(status))
                                   : concat("was ended by signal ", WTERMSIG(status)));
        }
    }

    [[noreturn]] void fail(std::string_view how) const {
        std::string said = complaints_.read(0, 2000);
        said.erase(said.find_last_not_of("\r\n ") + 1);
        throw std::runtime_error(concat(path_.string(), ": ffmpeg ", how,
                                        "; mend or reinstall it, or write a .gif",
                                        said.empty() ? "" : ". It said:\n", said));
    }

private:
    int wait() {
        close(input_);
        int status = 0;
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        process_ = 0;
        return status;
    }

    std::filesystem::path path_;
    Draft complaints_;
    pid_t process_ = 0;
    int input_ = -1;
};

// Builds of ffmpeg that avoid the GPL lack x264.
Words choose_encoder(const std::filesystem::path& path, double pixels_a_second) {
    const Draft list(path);
    Ffmpeg ffmpeg({"-encoders"}, list, path);
    ffmpeg.finish();
    const std::string encoders = list.read(0, std::size_t{1} << 18);
    if (encoders.find(" libx264 ") != std::string::npos) {
        return {"-c:v", "libx264", "-crf", "17"};
    }
    if (encoders.find(" libopenh264 ") != std::string::npos) {
        const auto kilobits = static_cast<std::uint64_t>(200 + pixels_a_second * 0.3 / 1000);
        return {"-c:v", "libopenh264", "-b:v", concat(kilobits, "k")};
    }
    return {"-c:v", "mpeg4", "-q:v", "2"};
}

void add(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

// By this name, unlike pipe:1, it can seek in its output.
void add_output(Words& words) {
    add(words,
        {"-fflags", "+bitexact", "-movflags", "+faststart", "-f", "mp4", "-y", "/dev/stdout"});
}

Words picture_arguments(const std::filesystem::path& path, render::Size size, FrameRate rate) {
    Words words;
    add(words, {"-f", "rawvideo", "-pixel_format", "rgba"});
    add(words, {"-video_size", concat(size.width, "x", size.height)});
    add(words,
        {"-framerate", concat(scene::to_text(rate.steps_a_second, 12), "/", rate.steps_a_frame)});
    add(words, {"-i", "pipe:0"});
    // Left alone it would convert by BT.601, and players would assume BT.709.
    add(words,
        {"-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact,"
                "format=yuv420p,"
                "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"});
    add(words, choose_encoder(path, rate.frames_a_second() * size.width * size.height));
    // The bytes depend on the number of threads, which must therefore not be the machine's.
    add(words, {"-threads", "4", "-flags:v", "+bitexact"});
    add_output(words);
    return words;
}

Words sound_arguments(const Draft& pictures) {
    Words words{"-i", concat("/dev/fd/", lent_descriptor(pictures))};
    add(words, {"-f", "s16le", "-ar", concat(sound::sample_rate), "-ac", "2", "-i", "pipe:0"});
    add(words, {"-c:v", "copy", "-c:a", "aac", "-b:a", "192k", "-flags:a", "+bitexact"});
    add_output(words);
    return words;
}

// The sound is joined on in a second run: one ffmpeg that is fed two streams may wait for either.
class Mp4Film final : public Film {
public:
    Mp4Film(const std::filesystem::path& path, render::Size size, FrameRate rate)
        : path_(path), pictures_(path), soundtrack_(path),
          ffmpeg_(picture_arguments(path, size, rate), pictures_, path) {}

    void add(const render::Image& frame) override {
        ffmpeg_.feed(std::as_bytes(std::span(frame.rgba)));
    }

    void add_sound(std::span<const sound::Frame> frames) override { soundtrack_.add(frames); }

    void finish() override {
        complete(ffmpeg_, pictures_);
        if (soundtrack_.is_empty()) {
            pictures_.publish();
            return;
        }
        const Draft whole(path_);
        Ffmpeg joiner(sound_arguments(pictures_), whole, path_, &pictures_);
        soundtrack_.read(
            [&](std::string_view bytes) { joiner.feed(std::as_bytes(std::span(bytes))); });
        complete(joiner, whole);
        whole.publish();
    }

private:
    static void complete(Ffmpeg& ffmpeg, const Draft& output) {
        ffmpeg.finish();
        if (output.read(0, 1).empty()) {
            ffmpeg.fail("wrote nothing");
        }
    }

    std::filesystem::path path_;
    Draft pictures_;
    Soundtrack soundtrack_;
    Ffmpeg ffmpeg_;
};

} // namespace

std::unique_ptr<Film> open_mp4(const std::filesystem::path& path, render::Size size,
                               FrameRate rate) {
    return std::make_unique<Mp4Film>(path, size, rate);
}

} // namespace scoria::stage
