#pragma once

#include "world/setting.h"

namespace scoria {

/// Turns the emitters' flows into the births of one step.
class Sources {
public:
    explicit Sources(Memory& memory)
        : sites_(memory), orders_(&memory), due_(&memory), births_(&memory) {}

    /// Moves the emitters on by a step. If they want more than `room` they share it in proportion,
    /// and what they cannot emit is never made up for.
    /// @param rate  One over the length of the step.
    /// @return The births in order of time; valid until the next call.
    std::span<const Birth> emit(State& state, const Setting& setting, std::uint32_t room,
                                double rate);

private:
    /// What one emitter does in this step.
    struct Order {
        Handle emitter;
        Nozzle nozzle;
        Proxy frame;      // Of the body that it rides on, if any.
        double first = 0; // When the first particle is due, in seconds into the step.
        double carry = 0; // The emitter's next.
        std::uint64_t wanted = 0;
        std::uint32_t granted = 0;
    };

    void take_orders(State& state, const Setting& setting, double rate);
    void share_room(State& state, std::uint32_t room);
    void fulfil(const Order& order, State& state, double rate);
    void sort_by_time();

    struct Due {
        Birth birth;
        std::size_t rank = 0; // Settles ties in time.
    };

    SiteTable sites_;
    Vector<Order> orders_;
    Vector<Due> due_;
    Vector<Birth> births_;
};

} // namespace scoria
