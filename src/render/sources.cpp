#include "render/sources.h"

#include "render/lattice.h"

namespace scoria::render {

void join_sources(std::vector<Source>& sources, std::size_t most, float width, glm::vec3 anchor) {
    for (; sources.size() > most; width *= 2) {
        for (Source& source : sources) {
            source.key = cube_key(source.position + anchor, width);
        }
        std::ranges::stable_sort(sources, {}, &Source::key);
        auto last = sources.begin();
        for (auto next = last + 1; next != sources.end(); ++next) {
            if (next->key == last->key) {
                last->light += next->light;
                const float share = next->strength() / last->strength();
                last->position += (next->position - last->position) * share;
                last->radius += (next->radius - last->radius) * share;
            } else {
                *++last = *next;
            }
        }
        sources.erase(last + 1, sources.end());
    }
}

} // namespace scoria::render
