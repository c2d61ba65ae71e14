#pragma once

#include "water/sheet.h"
#include "world/waters.h"

namespace scoria {

/// The surfaces of a world's grid water, kept so that only what has changed is meshed again.
class WaterSurface {
public:
    struct Part {
        std::uint64_t key;
        MaterialIndex material;
        std::shared_ptr<water::Sheet> sheet;
    };

    explicit WaterSurface(Memory& memory)
        : parts_(&memory), before_(&memory), places_(&memory), states_(&memory) {}

    /// Some of the parts have no triangles.
    std::span<const Part> update(const State& state, Waters& waters, Vec3 eye);

private:
    /// Returns the sheet to fill, or null if the last one of that key will do.
    water::Sheet* add(std::uint64_t key, MaterialIndex material);
    void list_places(const water::Water& liquid, std::span<const Waters::Berth> berths);
    void add_liquid(const water::Water& liquid, Waters& waters, std::uint64_t land_key, Vec3 eye);
    void add_room(const water::Water& liquid, Waters& waters, const Waters::Berth& berth,
                  std::size_t room);

    Vector<Part> parts_, before_;
    Vector<water::Place> places_;
    Vector<std::uint64_t> states_; // Of the bricks at those places.
};

} // namespace scoria
