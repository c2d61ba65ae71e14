#include "interrupts.h"

#include <atomic>
#include <csignal>

namespace scoria::cli {
namespace {

std::atomic<bool> interrupted = false;

} // namespace

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);

    // Under nohup it is ignored, and must stay so.
    struct sigaction on_hangup{};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
}

bool is_interrupted() {
    return interrupted;
}

} // namespace scoria::cli
