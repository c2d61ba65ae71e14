#include "scene/output/recorder.h"

#include "scene/error.h"
#include "scene/output/report.h"
#include "scene/output/sensor_table.h"

#include <exception>

namespace scoria::scene {

Recorder::Recorder(const Simulation& simulation, const std::filesystem::path& folder,
                   std::optional<double> frame_interval)
    : simulation_(simulation), sensors_(make_folder(folder) / sensors_name),
      events_(folder / events_name), report_(folder / report_name),
      frames_(folder / "frames", frame_interval) {
    sensors_.write(sensor_header(simulation_.specs()));
    sensors_.write(sensor_row(simulation_));
    frames_.record(simulation_, false);
}

void Recorder::record_step() {
    sensors_.write(sensor_row(simulation_));
    events_.write(event_lines(simulation_));
    frames_.record(simulation_, false);
}

void Recorder::finish(const StepLog& log) {
    frames_.record(simulation_, true);
    report_.write(report_text(simulation_, log));
    const auto files = {&sensors_, &events_, &report_};
    for (OutputFile* file : files) {
        file->close();
    }
    frames_.commit();
    for (OutputFile* file : files) {
        file->commit();
    }
}

void write_save(const Simulation& simulation, OutputFile& file) {
    // An exception may not cross the C API, so it waits here.
    struct Writer {
        OutputFile& file;
        std::exception_ptr failure;
    } writer{file, nullptr};
    const auto write = [](void* context, const void* bytes, std::size_t size) {
        Writer& self = *static_cast<Writer*>(context);
        try {
            self.file.write({static_cast<const char*>(bytes), size});
        } catch (...) {
            self.failure = std::current_exception();
        }
        return !self.failure;
    };
    const scoria_status status = scoria_world_save(simulation.world(), write, &writer);
    if (writer.failure) {
        std::rethrow_exception(writer.failure);
    }
    check(status);
    file.close();
}

} // namespace scoria::scene
