#pragma once

#include <scoria/scoria.h>

#include <stdexcept>
#include <string_view>

namespace scoria::scene {

/// A fault in what the user gave us. The message names the place, the cause and what would work.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws std::runtime_error with the engine's message if a call failed.
void check(scoria_status status);

/// For a call made with the user's values: a refusal is an InputError that begins with `where`.
void check(scoria_status status, std::string_view where);

} // namespace scoria::scene
