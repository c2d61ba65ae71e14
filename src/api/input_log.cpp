#include "api/input_log.h"

#include "api/instance.h"
#include "core/hash.h"

namespace scoria::api {

std::uint32_t code_of(std::string_view function) {
    return static_cast<std::uint32_t>(checksum_of(std::as_bytes(std::span(function))));
}

std::uint64_t checksum_of(std::span<const std::byte> header_and_calls) {
    Hash hash;
    hash.add(header_and_calls.data(), header_and_calls.size());
    return hash.value();
}

void InputLog::put_bytes(const void* bytes, std::size_t size) {
    if (size > UINT32_MAX - calls_.size()) {
        throw Error(Fault::over_budget,
                    "the log of inputs holds at most 4 GiB; call scoria_inputs_take more often");
    }
    const auto* first = static_cast<const std::byte*>(bytes);
    calls_.insert(calls_.end(), first, first + size);
}

std::span<const std::byte> InputLog::take() {
    if (calls_.empty()) {
        return {};
    }
    const BatchHeader header{.size = static_cast<std::uint32_t>(calls_.size())};
    const std::size_t end = sizeof header + calls_.size();
    make_room(taken_, end + sizeof(std::uint64_t));
    taken_.resize(end + sizeof(std::uint64_t));
    std::memcpy(taken_.data(), &header, sizeof header);
    std::ranges::copy(calls_, &taken_[sizeof header]);
    const std::uint64_t checksum = checksum_of(std::span(taken_).first(end));
    std::memcpy(&taken_[end], &checksum, sizeof checksum);
    calls_.clear();
    return taken_;
}

} // namespace scoria::api

using namespace scoria;
using namespace scoria::api;

scoria_status scoria_inputs_record(scoria_world world, bool on) {
    return with_world(world, [&](World&, Instance& instance) { instance.inputs.is_on = on; });
}

scoria_status scoria_inputs_take(scoria_world world, const void** bytes, size_t* size) {
    return with_world(world, [&](World&, Instance& instance) {
        const void*& first = required("bytes", bytes);
        size_t& length = required("size", size);
        const std::span<const std::byte> batch = instance.inputs.take();
        first = batch.data();
        length = batch.size();
    });
}
