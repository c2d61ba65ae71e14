#include "scene/output/frame_folder.h"

#include "scene/output/ply.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

namespace fs = std::filesystem;

// Only our own names are ever removed, as the folder may hold the user's files too.
bool is_frame(const fs::path& path) {
    const std::string stem = path.stem().string();
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    const std::string kind = stem.substr(0, digits);
    return path.extension() == ".ply" && stem.size() - digits >= 4 &&
           (kind == "particles_" || kind == "bodies_" || kind == "water_");
}

std::vector<fs::path> frames_in(const fs::path& folder) {
    std::vector<fs::path> frames;
    if (fs::is_directory(folder)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (is_frame(entry.path())) {
                frames.push_back(entry.path());
            }
        }
    }
    return frames;
}

} // namespace

FrameFolder::FrameFolder(fs::path folder, std::optional<double> interval)
    : folder_(std::move(folder)), interval_(interval) {
    if (interval_) {
        // Inside the folder, the frames are sure to be on its own disk, where renaming works.
        partial_ = temporary_beside(folder_ / "frames");
        make_folder(partial_);
    }
}

FrameFolder::~FrameFolder() {
    if (!partial_.empty()) {
        std::error_code ignored;
        fs::remove_all(partial_, ignored);
    }
}

void FrameFolder::record(const Simulation& simulation, bool is_last) {
    if (!interval_) {
        return;
    }
    const Specs& specs = simulation.specs();
    const double nearest = std::round(simulation.time() / *interval_) * *interval_;
    const bool is_due = is_last || specs.step_at(nearest) == simulation.steps();
    if (count_ > 0 && (!is_due || simulation.steps() == latest_step_)) {
        return;
    }
    std::string number = to_text(count_);
    number.insert(0, 4 - std::min<std::size_t>(number.size(), 4), '0');
    OutputFile particles(partial_ / concat("particles_", number, ".ply"));
    OutputFile bodies(partial_ / concat("bodies_", number, ".ply"));
    OutputFile water(partial_ / concat("water_", number, ".ply"));
    write_particles(simulation, particles);
    write_mesh(bodies_mesh(simulation), bodies);
    write_mesh(water_mesh(simulation), water);
    for (OutputFile* file : {&particles, &bodies, &water}) {
        file->commit();
    }
    ++count_;
    latest_step_ = simulation.steps();
}

void FrameFolder::commit() {
    for (const fs::path& stale : frames_in(folder_)) {
        fs::remove(stale);
    }
    for (const fs::path& fresh : frames_in(partial_)) {
        fs::rename(fresh, folder_ / fresh.filename());
    }
}

} // namespace scoria::scene
