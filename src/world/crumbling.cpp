// A burning body's shape follows its patches, now and then: it thins, loses parts and falls apart.

#include "fire/remains.h"
#include "world/breaking.h"
#include "world/fires.h"

namespace scoria {
namespace {

constexpr double lost_for_a_cut = 0.15;                  // Of its patches.
constexpr double left_for_a_cut = 0.8;                   // Of the mass of a thick body.
constexpr double shortest_wait = 0.25, longest_wait = 2; // s
constexpr double heaviest_crumb = 0.02;                  // Of its mass.
constexpr std::size_t fewest_patches = 4;

struct Weight {
    Mass mass = 0, sound = 0;
    std::size_t patches = 0;
};

Vector<Weight> weigh_parts(const Fuel& fuel, std::span<const std::uint32_t> parts,
                           std::uint32_t count) {
    Vector<Weight> weights(count, &fuel.memory());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index] != no_part) {
            Weight& weight = weights[parts[index]];
            weight = {weight.mass + fuel.patches[index].mass(),
                      weight.sound + fuel.patches[index].sound, weight.patches + 1};
        }
    }
    return weights;
}

} // namespace

void Fires::crumble(Handle handle) {
    Body& body = state_.bodies.at(handle);
    Fuel& fuel = *body.fuel;
    Fuel::Course& course = fuel.course;
    const double now = state_.now().seconds();
    const bool has_thinned =
        course.is_thick && static_cast<double>(body.mass.low) <
                               left_for_a_cut * static_cast<double>(course.mass_at_cut);
    const bool must = body.mass.low == 0 || (course.lost > 0 && course.burning == 0);
    if (!must && ((course.lost == 0 && !has_thinned) || now < course.cut_at + shortest_wait)) {
        return;
    }
    const std::uint32_t count = find_parts(fuel, numbers_);
    Vector<Weight> weights = weigh_parts(fuel, numbers_, count);
    // Crumbs, and flakes of char, go up as they fall.
    FireBooks books;
    Burning burning = burning_of(body, books);
    const auto consume = [&](std::uint32_t part) {
        for (std::size_t index = 0; index < numbers_.size(); ++index) {
            if (numbers_[index] == part) {
                burning.consume(fuel.patches[index]);
                numbers_[index] = no_part;
            }
        }
        weights[part] = {};
    };
    std::size_t kept = count;
    for (std::uint32_t part = 1; part < count; ++part) {
        const auto [mass, sound, patches] = weights[part];
        if ((sound == 0 && !course.is_thick) ||
            (patches < fewest_patches &&
             static_cast<double>(mass) <
                 heaviest_crumb * static_cast<double>(course.mass_at_cut))) {
            consume(part);
            --kept;
        }
    }
    const bool cuts = must || has_thinned || kept > 1 || now > course.cut_at + longest_wait ||
                      course.lost > lost_for_a_cut * static_cast<double>(fuel.patches.size());
    Vector<Blocks> carved =
        cuts ? carve_parts(fuel, numbers_, count) : Vector<Blocks>(&world_.memory_);
    for (std::uint32_t part = 0; part < carved.size(); ++part) {
        if (carved[part].empty()) {
            consume(part);
        }
    }
    if (books.burnt.mass != MassTotal{}) {
        burning.finish();
        book(body.material, books);
        body.mass -= books.burnt.mass;
        world_.setting_.update_motion(state_, handle);
        tell(handle);
    }
    if (body.mass.low == 0) {
        state_.log.raise(world_.event_about(handle, EventType::gone));
        world_.erase_body(handle);
        return;
    }
    if (!cuts) {
        return;
    }
    course.cut_at = now;
    Vector<FuelRef> fuels(&world_.memory_);
    Vector<Mass> masses(numbers_.size(), &world_.memory_);
    for (std::uint32_t part = 0; part < count; ++part) {
        for (std::size_t index = 0; index < masses.size(); ++index) {
            masses[index] = numbers_[index] == part ? fuel.patches[index].mass() : 0;
        }
        if (!carved[part].empty()) {
            fuels.push_back(fuel.portion(masses));
        }
    }
    std::erase_if(carved, [](const Blocks& blocks) { return blocks.empty(); });
    const Rupture rupture{.body = handle};
    Breaking(world_, rupture).crumble(carved, fuels);
}

} // namespace scoria
