#include "world/events.h"

#include "core/check.h"
#include "core/host_memory.h"

namespace scoria {
namespace {

std::uint64_t a_second_after(Moment now) {
    return now.step + static_cast<std::uint64_t>(std::ceil(now.rate)) + 1;
}

} // namespace

void EventLog::restart(std::size_t room) {
    make_room(events_, room);
    events_.clear();
}

void EventLog::bite(const Event& event, Moment now) {
    if (now.step >= quiet_until(event.budget)) {
        raise(event);
    }
    quiet_until(event.budget) = a_second_after(now);
}

void EventLog::keep_biting(Budget budget, Moment now) {
    if (now.step < quiet_until(budget)) {
        quiet_until(budget) = a_second_after(now);
    }
}

void EventLog::visit(Archive& archive) {
    archive.chunk("EVNT", 1);
    archive.values(quiet_until(Budget::particles), quiet_until(Budget::substeps),
                   quiet_until(Budget::speed), quiet_until(Budget::debris),
                   quiet_until(Budget::contacts), quiet_until(Budget::water));
    events_.resize(archive.count(events_.size(), sizeof(Event::position)));
    for (Event& event : events_) {
        archive.values(event.type, event.budget, event.subject, event.count, event.position,
                       event.detail, event.energy);
        archive.user_data(event.user_data);
        if (archive.loading()) {
            check_range("an event's type", static_cast<int>(event.type),
                        static_cast<int>(EventType::enter), static_cast<int>(EventType::burn_out));
            check_range("an event's budget", static_cast<int>(event.budget), 0,
                        static_cast<int>(Budget::water));
            check_finite("an event's position", length(event.position));
            check_finite("an event's detail", event.energy + event.detail.impulse +
                                                  event.detail.speed + length(event.detail.normal));
        }
    }
}

} // namespace scoria
