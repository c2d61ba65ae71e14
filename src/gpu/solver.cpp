#include "gpu/solver.h"

#include "gpu/checker.h"

namespace scoria::gpu {
namespace {

constexpr uint least_viscous_iterations = 6;

uint share_of(double duration, double seconds) {
    return static_cast<uint>(std::ceil(whole_share * std::min(duration / seconds, 1.0)));
}

} // namespace

Status Solver::advance(Substep& substep, FreeBodies& bodies, const Bounds& reach,
                       const Order& order) {
    const float unit = substep.speed_unit();
    params_.seconds = static_cast<float>(substep.duration);
    params_.carried_share = kernel::carried_pressure(substep.planned_iterations) * unit * unit /
                            kernel::reference_density;
    params_.ceiling = substep.ceiling;
    for (;;) {
        pieces_.clear();
        parties_.cast(substep, bodies, reach, pieces_);
        pieces_.add_drains_and_forces(substep.surroundings);
        variant_ = pieces_.upload();
        if (params_.body_end > 0) {
            const std::size_t usual =
                std::min(3 * std::size_t{store_.count()}, std::size_t{store_.count()} / 16 + 65536);
            batch_.reserve(contacts_, std::max(contacts_wanted_, usual) * sizeof(Contact));
            params_.contacts = contacts_.address();
            params_.contact_room = static_cast<uint>(contacts_.size() / sizeof(Contact));
        }
        const auto rewind = [&] {
            if (std::exchange(is_midway_, false)) {
                batch_.run("rewind.comp", params_.count);
            }
        };
        Status status;
        try {
            status = attempt(substep, order);
        } catch (...) {
            rewind();
            throw;
        }
        rewind();
        contacts_wanted_ = status.contacts + status.contacts / 4;
        if (status.halt == 0) {
            parties_.book();
            return status;
        }
    }
}

// It gives up only for lack of room for the contacts.
Status Solver::attempt(Substep& substep, const Order& order) {
    store_.need_spares(order.churns || tiles_.is_mixed() ? 2 : 0);
    batch_.lap(Stage::device);
    batch_.clear_status();
    store_.sort((params_.force_end > params_.drain_end ? variant_ & ~with_parties : 0) |
                with_option);
    is_midway_ = true;
    batch_.lap(Stage::sort);
    batch_.run("search.comp", params_.count, with_option);
    batch_.lap(Stage::neighbours);
    if (order.checker != nullptr) {
        order.checker->check_lists(batch_, store_);
    }
    if (params_.body_end > 0) {
        batch_.run("contacts.comp", params_.count, variant_);
        if (const Status status = parties_.empty() ? Status{} : parties_.find_touches();
            (status.halt & halt_for_room) != 0) {
            return status;
        }
        batch_.lap(Stage::contacts);
    }
    record_forces(substep, order);
    substep.iterations = 0;
    record_pressure(substep, substep.planned_iterations, order.may_go_on);
    for (bool is_solving = false;;) {
        if (viscous_iterations_ > 0) {
            record_viscosity(!std::exchange(is_solving, true));
        }
        record_end(substep, order);
        const Status status = batch_.finish();
        if (status.halt == 0 || (status.halt & halt_for_room) != 0) {
            is_midway_ = status.halt != 0;
            viscous_iterations_ = status.thick != 0 ? status.viscous_iterations + 2 : 0;
            return status;
        }
        batch_.lap(Stage::device);
        viscous_iterations_ =
            status.thick != 0 ? std::max(viscous_iterations_ / 2, least_viscous_iterations) : 0;
        if ((status.halt & halt_for_pressure) != 0) {
            is_solving = false;
            batch_.set_status(offsetof(Status, halt), status.halt & ~halt_for_pressure);
            record_pressure(substep, substep.iterations + 1 + substep.iterations / 4, true);
        }
    }
}

void Solver::record_forces(const Substep& substep, const Order& order) {
    const Surroundings& surroundings = substep.surroundings;
    const double gravity = surroundings.point_gravities.empty() ? length(surroundings.gravity) : 0;
    uint nudges = 0;
    for (const uint mode : {0U, 1U}) {
        if (mode == 0 ? tiles_.capillary() > kernel::least_shaping * gravity
                      : order.vorticity > 0) {
            const Arguments arguments{.count = std::exchange(nudges, 1),
                                      .mode = mode,
                                      .a = static_cast<float>(order.vorticity) * kernel::spacing /
                                           2};
            batch_.run("nudge.comp", params_.count, variant_ & with_pieces, arguments);
            batch_.run("nudge.comp", params_.count, with_option, arguments);
        }
    }
    batch_.run("forces.comp", params_.count, variant_ & ~with_meshes, {.mode = nudges});
    parties_.answer(after_forces);
    batch_.lap(Stage::forces);
}

void Solver::record_pressure(Substep& substep, std::uint32_t until, bool may_go_on) {
    while (substep.iterations < until) {
        const auto k = static_cast<float>(++substep.iterations);
        const uint at_the_last = may_go_on && until < kernel::most_iterations_in_alarm ? 2 : 1;
        batch_.run("weigh.comp", params_.count,
                   (variant_ & with_pieces) | (k == 1 ? with_option : 0),
                   {.mode = substep.iterations == until ? at_the_last : 0,
                    .a = kernel::chebyshev_gain(k),
                    .b = kernel::chebyshev_momentum(k)});
        batch_.run("push.comp", params_.count, variant_ & ~with_meshes);
        parties_.answer(after_pressure);
    }
    batch_.lap(Stage::pressure);
}

void Solver::record_descent(uint part) {
    batch_.run("descend.comp", params_.count, variant_ & with_parties, {.mode = part});
    if (part != descent_prepares && part != descent_turns) {
        batch_.run("descend.comp", 1, with_option, {.mode = part});
    }
}

void Solver::record_viscosity(bool begins) {
    store_.need_viscous();
    store_.need_spares(3);
    if (begins) {
        record_descent(descent_prepares);
        batch_.run("shear.comp", params_.count, variant_ & ~with_meshes, {.mode = 1});
        parties_.answer(shear_begins);
        record_descent(descent_starts);
    }
    for (uint iteration = 0; iteration < viscous_iterations_; ++iteration) {
        record_descent(descent_turns);
        batch_.run("shear.comp", params_.count, variant_ & ~with_meshes);
        parties_.answer(shear_goes_on);
        record_descent(descent_probes);
        record_descent(descent_advances);
    }
    parties_.answer(shear_ends);
    batch_.lap(Stage::viscosity);
}

// None of it does anything while the status has a halt.
void Solver::record_end(const Substep& substep, const Order& order) {
    tiles_.reserve(); // The move cannot be taken back, so nothing after it may fail.
    if (order.churns) {
        batch_.run("churn.comp", params_.count, variant_ & with_pieces);
        batch_.lap(Stage::spray);
    }
    batch_.run("move.comp", params_.count, variant_,
               {.count = share_of(substep.duration,
                                  kernel::settling_time(length(substep.surroundings.gravity))),
                .mode = share_of(substep.duration, kernel::flowing_memory)});
    parties_.answer(after_strikes);
    if (tiles_.is_mixed()) {
        // The churn has the first spare, and the first quarter of the second.
        const Buffer& room = store_.spare(1);
        const Arguments arguments{room.address() + room.size() / 4,
                                  room.address() + room.size() / 2};
        batch_.run("rise.comp", params_.count, 0, {arguments.first, arguments.second, 0, 0, 1});
        batch_.run("rise.comp", params_.count, 0, arguments);
        batch_.run("rise.comp", params_.count, with_option, arguments);
    }
    batch_.lap(Stage::move);
    if (order.survey) {
        const bool may_disturb = params_.some_move != 0 || params_.force_end > params_.body_end;
        tiles_.record(*order.survey, may_disturb ? variant_ : 0);
        batch_.lap(Stage::sleep);
    }
    parties_.fetch();
}

} // namespace scoria::gpu
