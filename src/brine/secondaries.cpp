#include "brine/secondaries.h"

#include <algorithm>
#include <utility>

namespace scoria::brine {

void Secondaries::reserve(std::size_t most, std::size_t budget) {
    positions.reserve(most);
    ages.reserve(most);
    types.reserve(most);
    chosen_.reserve(budget);
}

void Secondaries::clear() {
    positions.clear();
    ages.clear();
    types.clear();
}

void Secondaries::read(const scoria_spray_view& view, std::size_t most) {
    chosen_.clear();
    for (uint32_t index = 0; index < view.count; ++index) {
        if (view.age[index] < (view.kind[index] == SCORIA_SPRAY ? spray_lifetime : foam_lifetime)) {
            chosen_.push_back(index);
        }
    }
    if (chosen_.size() > most) {
        // Choosing by seed keeps the same ones from step to step, so that none flickers.
        std::ranges::sort(chosen_, {},
                          [&](uint32_t index) { return std::pair(view.seed[index], index); });
        chosen_.resize(most);
    }
    clear();
    for (const std::size_t index : chosen_) {
        const float* position = view.position + 3 * index;
        positions.push_back({position[0], position[1], position[2]});
        ages.push_back(view.age[index]);
        types.push_back(view.kind[index] == SCORIA_SPRAY ? BRINE_SPRAY : BRINE_FOAM);
    }
}

} // namespace scoria::brine
