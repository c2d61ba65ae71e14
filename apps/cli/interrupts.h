#pragma once

namespace scoria::cli {

/// From now on the first SIGINT, SIGTERM or SIGHUP only asks the command to end. A second one
/// kills.
void catch_interrupts();
bool is_interrupted();

} // namespace scoria::cli
