#pragma once

#include "rigid/deputy.h"
#include "solid/flexing.h"

namespace scoria {

/// The solver of solids, as the rigid one's deputy. Nothing in it is state.
class Solids final : public Deputy {
public:
    Solids(Memory& memory, SimdTarget simd);

    /// What they refer to must last through the step.
    void begin_step(const Circumstances& circumstances);
    Aftermath& aftermath() { return aftermath_; }
    Judge& judge() { return judge_; }
    Library& library() { return library_; }

    Claim claim(const Actor& actor, bool alone) const override;
    void begin_attempt() override;
    void solve(const Zone& zone, Vector<Touch>& touches) override;
    void review(const Zone& zone, std::span<const Touch> touches, Vector<Handle>& claimed) override;

private:
    struct Meeting {
        std::array<std::uint32_t, 2> parties{};
        double speed = 0, energy = 0;
    };

    void list_meetings(const Zone& zone, std::span<const Touch> touches);
    void review_blows(const Zone& zone, std::span<Party> parties, Vector<Handle>& claimed);
    void review_weights(std::span<const Party> parties, Vector<Handle>& claimed);

    Circumstances circumstances_;
    Library library_;
    Judge judge_;
    Aftermath aftermath_;
    Flexing flexing_;
    Arena arena_;
    Vector<Meeting> meetings_;
    Vector<std::uint32_t> party_of_slot_;
};

} // namespace scoria
