#pragma once

#include "body/motion.h"
#include "core/handle.h"

namespace scoria {

// These two match scoria_event_type and scoria_budget.
enum class EventType : std::uint8_t {
    enter = 1,
    leave,
    sleep,
    wake,
    budget,
    impact,
    broke,
    melt,
    freeze,
    gone,
    ignite,
    burn_out
};
enum class Budget : std::uint8_t { none, particles, substeps, speed, debris, contacts, water };

/// As scoria_event_detail.
struct EventDetail {
    Handle other{}, origin{};
    double impulse = 0, speed = 0;
    Vec3 normal{};

    friend bool operator==(const EventDetail&, const EventDetail&) = default;
};

struct Event {
    EventType type = EventType::enter;
    Budget budget = Budget::none;
    Handle subject{};
    std::uint64_t user_data = 0;
    std::uint64_t count = 0;
    Vec3 position{};
    EventDetail detail{};
    double energy = 0;
};

/// The events of the latest step.
class EventLog {
public:
    explicit EventLog(Memory& memory) : events_(&memory) {}

    const Vector<Event>& events() const { return events_; }

    /// Starts a step, with room for as many events as it may well raise.
    void restart(std::size_t room);
    void raise(const Event& event) { events_.push_back(event); }

    /// Raises a budget's event, unless that budget has bitten within the last second.
    void bite(const Event& event, Moment now);

    /// A budget is still full, though nothing was held back in this step.
    void keep_biting(Budget budget, Moment now);

    void visit(Archive& archive);

private:
    std::uint64_t& quiet_until(Budget budget) {
        return quiet_until_[static_cast<std::size_t>(budget) - 1];
    }

    Vector<Event> events_;
    std::array<std::uint64_t, 6> quiet_until_{}; // A step, for each budget.
};

} // namespace scoria
