#pragma once

#include "scene/output/step_log.h"

namespace scoria::scene {

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// The text of report.json.
std::string report_text(const Simulation& simulation, const StepLog& log);

/// The lines of events.jsonl for the latest step.
std::string event_lines(const Simulation& simulation);

} // namespace scoria::scene
