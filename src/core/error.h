#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace scoria {

enum class Fault : std::uint8_t {
    bad_argument,
    stale_handle,
    over_budget,
    bad_save,
    not_found,
    unsupported,
    out_of_device_memory,
    device_lost
};

/// A refusal, thrown before anything has changed. The C boundary turns it into a status.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
    Fault fault() const { return fault_; }

private:
    Fault fault_;
};

} // namespace scoria
