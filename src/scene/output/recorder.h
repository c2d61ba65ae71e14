#pragma once

#include "scene/files.h"
#include "scene/output/frame_folder.h"
#include "scene/output/step_log.h"

namespace scoria::scene {

/// Writes what `run --out` writes. What the folder held stays untouched until finish().
class Recorder {
public:
    static constexpr const char* sensors_name = "sensors.csv";
    static constexpr const char* events_name = "events.jsonl";
    static constexpr const char* report_name = "report.json";

    /// Records the state at the start. `frame_interval` is in seconds; none for no frames.
    Recorder(const Simulation& simulation, const std::filesystem::path& folder,
             std::optional<double> frame_interval);

    void record_step();
    void finish(const StepLog& log);

private:
    const Simulation& simulation_;
    OutputFile sensors_, events_, report_;
    FrameFolder frames_;
};

/// Writes the world's save. The file is left for the caller to commit.
void write_save(const Simulation& simulation, OutputFile& file);

} // namespace scoria::scene
