#include "api/boundary.h"

#include "core/float_mode.h"
#include "core/simd.h"

#include <array>
#include <cstdio>

namespace scoria::api {
namespace {

// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

scoria_status fail(const Caller& caller, scoria_status status, const char* cause) {
    const std::string_view name = bare_name(caller);
    std::snprintf(last_error.data(), last_error.size(), "%.*s: %s", static_cast<int>(name.size()),
                  name.data(), cause);
    return status;
}

scoria_status status_of(Fault fault) {
    switch (fault) {
    case Fault::bad_argument:
        return SCORIA_BAD_ARGUMENT;
    case Fault::stale_handle:
        return SCORIA_STALE_HANDLE;
    case Fault::over_budget:
        return SCORIA_OVER_BUDGET;
    case Fault::bad_save:
        return SCORIA_BAD_SAVE;
    case Fault::not_found:
        return SCORIA_NOT_FOUND;
    case Fault::unsupported:
        return SCORIA_UNSUPPORTED;
    case Fault::out_of_device_memory:
        return SCORIA_OUT_OF_MEMORY;
    case Fault::device_lost:
        return SCORIA_DEVICE_LOST;
    }
    return SCORIA_INTERNAL_ERROR;
}

} // namespace

// Compilers give anything from the bare name to the whole declaration.
std::string_view bare_name(const Caller& caller) {
    std::string_view function = caller.function_name();
    function = function.substr(0, function.find('('));
    return function.substr(function.find_last_of(' ') + 1);
}

scoria_status run_guarded(const Caller& caller, void (*work)(const void*),
                          const void* context) noexcept {
    const FloatMode mode;
    try {
        work(context);
        return SCORIA_OK;
    } catch (const Error& error) {
        return fail(caller, status_of(error.fault()), error.what());
    } catch (const std::bad_alloc&) {
        return fail(caller, SCORIA_OUT_OF_MEMORY, "the allocator has no more memory");
    } catch (const std::exception& error) {
        return fail(caller, SCORIA_INTERNAL_ERROR, error.what());
    } catch (...) {
        return fail(caller, SCORIA_INTERNAL_ERROR, "something threw an unknown exception");
    }
}

void refuse_null(const char* field) {
    refuse(std::string(field) + " is NULL");
}

void check_struct_size(const char* field, std::size_t size, std::size_t ours, bool is_def) {
    if (size < sizeof(std::size_t) || size > ours || size % 4 != 0) {
        refuse(std::string(field) + "->struct_size is " + std::to_string(size) + ", not " +
               std::to_string(ours) +
               (is_def ? "; call the def's _init macro first" : "; declare it with SCORIA_SIZED") +
               (size > ours ? ", and use a header no newer than the library" : ""));
    }
}

} // namespace scoria::api

#define SCORIA_TEXT(number) #number
#define SCORIA_VERSION_TEXT(major, minor, patch) \
    SCORIA_TEXT(major) "." SCORIA_TEXT(minor) "." SCORIA_TEXT(patch)

const char* scoria_version() {
    return SCORIA_VERSION_TEXT(SCORIA_VERSION_MAJOR, SCORIA_VERSION_MINOR, SCORIA_VERSION_PATCH);
}

const char* scoria_last_error() {
    return scoria::api::last_error.data();
}

const char* scoria_simd_target(uint32_t index) {
    const auto targets = scoria::simd_targets();
    return index < targets.size() ? targets[index].name : nullptr;
}
