#pragma once

// Where fire meets the rest of matter, just after a pass of heat: flames warm what does not burn,
// liquid and hot bodies trade heat with patches, and liquid burns.

#include "coupling/heat_flow.h"
#include "fire/burning.h"
#include "fire/exposure.h"
#include "fire/pool_fire.h"
#include "fire/steam.h"

namespace scoria {

class FireHeat {
public:
    struct Pass {
        HeatFlow& flow;
        const MaterialTable& materials;
        std::span<const Blaze> blazes;
        Draught air;
        double seconds = 0, game_seconds = 0;
        std::uint64_t seed = 0;
    };

    explicit FireHeat(Memory& memory);

    // ---- fire_heat.cpp
    void run(const Pass& pass, Steam& steam);

    // ---- fire_liquid.cpp
    /// Call it after run(), and after boiling.
    void burn_liquid(const Pass& pass, PoolFire& fire);

    // These tell of the latest pass.
    FireBooks books;
    Vector<Handle>
        stirred; // Bodies whose patches were touched, or that are hot enough to need some.
    Vector<DropIndex> burnt; // They are not in the books.
    bool is_dousing = false;

private:
    // ---- fire_heat.cpp
    void gather_near(const Pass& pass, const Bounds& bounds, Handle except);
    Glare glare_at(Vec3 place, Quat frame) const;
    void irradiate(const Pass& pass, const Solid& solid);
    void meet_drops(const Pass& pass, std::span<const Wetting> touches, Steam& steam);
    void spray(const Pass& pass, Vec3 center, double radius, MaterialIndex water, Steam& steam);
    void meet_body(const Pass& pass, const Solid& hot, const Solid& fuelled);

    // ---- fire_liquid.cpp
    struct Skin {
        DropIndex drop;
        Wick wick;
        float open = 0; // The share of its top that is open to the air.
        std::uint32_t lit_beside = 0;
    };
    void list_skins(const Pass& pass, const PoolFire& fire);
    void heat_skins(const Pass& pass);
    void burn_skins(const Pass& pass, PoolFire& fire);
    void gather_flames(const Pass& pass, PoolFire& fire);

    Vector<const Blaze*> near_;
    Vector<Screen> screens_;
    Vector<Skin> skins_;
};

} // namespace scoria
