#include "sandbox/notices.h"

#include <algorithm>
#include <cstdio>
#include <limits>

namespace scoria::sandbox {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();

} // namespace

void Notices::note(std::string topic, std::string text) {
    post({Level::note, std::move(topic), std::move(text), 4});
}

void Notices::warn(std::string topic, std::string text) {
    post({Level::warning, std::move(topic), std::move(text), 10});
}

void Notices::warn_until_dismissed(std::string topic, std::string text) {
    post({Level::warning, std::move(topic), std::move(text), for_ever});
}

void Notices::fail(std::string topic, std::string text) {
    post({Level::error, std::move(topic), std::move(text), for_ever});
}

void Notices::post(Notice notice) {
    // A slider that is being dragged may fail in the same way every frame.
    const bool is_repeat = std::ranges::find(shown_, notice.text, &Notice::text) != shown_.end();
    if (notice.level != Level::note && !is_repeat) {
        std::fprintf(stderr, "%s%s\n", notice.level == Level::warning ? "warning: " : "",
                     notice.text.c_str());
    }
    withdraw(notice.topic);
    shown_.push_back(std::move(notice));

    constexpr std::size_t most_shown = 5;
    if (shown_.size() > most_shown) {
        shown_.erase(std::ranges::min_element(shown_, {}, &Notice::seconds_left));
    }
}

void Notices::withdraw(const std::string& topic) {
    std::erase_if(shown_, [&](const Notice& notice) { return notice.topic == topic; });
}

void Notices::age(double seconds) {
    for (Notice& notice : shown_) {
        notice.seconds_left -= seconds;
    }
    std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

bool Notices::has_lasting() const {
    return std::ranges::find(shown_, for_ever, &Notice::seconds_left) != shown_.end();
}

} // namespace scoria::sandbox
