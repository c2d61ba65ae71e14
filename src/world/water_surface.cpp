#include "world/water_surface.h"

#include "core/matrix.h"
#include "core/random.h"
#include "geometry/form.h"

namespace scoria {
namespace {

using water::Place;

constexpr double most_about_a_hull = 2000; // Bricks.

template <class T>
std::uint64_t mixed(std::uint64_t key, const T& value) {
    for (const std::uint64_t word :
         std::bit_cast<std::array<std::uint64_t, sizeof(T) / 8>>(value)) {
        key = random_bits(key, word);
    }
    return key;
}

// A brick's digest knows only its mass, but its surface shows its warmth and its speed too.
std::uint64_t mixed_with_state(std::uint64_t key, const water::Brick& brick) {
    constexpr double joules_that_show = 500; // A kilogram.
    double enthalpy = 0;
    for (int cell = 0; cell < water::cell_count; ++cell) {
        enthalpy += brick.mass[cell] > 0 ? brick.enthalpy[cell] : 0;
    }
    enthalpy /= joules_that_show * std::max<int>(brick.wet_cells, 1);
    return mixed(key, std::array{std::floor(enthalpy), std::floor(20.0 * brick.speed)});
}

} // namespace

water::Sheet* WaterSurface::add(std::uint64_t key, MaterialIndex material) {
    const auto known = std::ranges::lower_bound(before_, key, {}, &Part::key);
    if (known != before_.end() && known->key == key) {
        parts_.push_back(*known);
        return nullptr;
    }
    Memory& memory = *parts_.get_allocator().resource();
    parts_.push_back(
        {key, material,
         std::allocate_shared<water::Sheet>(std::pmr::polymorphic_allocator<>(&memory), memory)});
    return parts_.back().sheet.get();
}

void WaterSurface::list_places(const water::Water& liquid, std::span<const Waters::Berth> berths) {
    // A brick's cubes reach into the next ones, so those below it have a part in its surface.
    places_.clear();
    for (const auto& [place, brick] : liquid.bricks()) {
        for (int corner = 0; corner < 27; ++corner) {
            const Place step{corner % 3 - 1, corner / 3 % 3 - 1, corner / 9 - 1};
            const bool is_below = max(step, Place{}) == Place{};
            if (step == Place{} || (is_below && (brick.wet_cells > 0 || brick.sea > 0)) ||
                (brick.wet_cells > 0 && brick.is(water::Brick::has_own))) {
                places_.push_back(place + step);
            }
        }
    }
    for (const Waters::Berth& berth : liquid.seas().empty() ? berths.first(0) : berths) {
        liquid.for_each_place(berth.bounds.grown(liquid.cell()), most_about_a_hull,
                              [&](Place place) { places_.push_back(place); });
    }
    std::ranges::sort(places_, water::PlaceOrder());
    places_.erase(std::ranges::unique(places_).begin(), places_.end());
}

void WaterSurface::add_liquid(const water::Water& liquid, Waters& waters, std::uint64_t land_key,
                              Vec3 eye) {
    const water::Land& land = waters.land();
    const std::span<const Waters::Berth> berths = waters.berths();
    list_places(liquid, berths);

    std::uint64_t levels = random_bits(land_key, liquid.material());
    for (const water::Sea& sea : liquid.seas()) {
        levels = mixed(levels, std::floor(100 * liquid.level_of(sea, land.potential)));
    }
    states_.clear();
    for (const Place place : places_) {
        const water::Brick* brick = liquid.find(place);
        states_.push_back(brick != nullptr ? mixed_with_state(brick->digest, *brick) : 0);
    }
    const auto state_of = [&](Place place) -> std::uint64_t {
        const auto found = std::ranges::lower_bound(places_, place, water::PlaceOrder());
        return found != places_.end() && *found == place
                   ? states_[static_cast<std::size_t>(found - places_.begin())]
                   : 0;
    };
    std::uint64_t outline = mixed(levels, water::brick_of(liquid.place_of(eye)));
    for (const Place place : places_) {
        outline = mixed(outline, place);
        std::uint64_t key = mixed(levels, place);
        for (int corner = 0; corner < 27; ++corner) {
            key = random_bits(
                key, state_of(place + Place{corner % 3 - 1, corner / 3 % 3 - 1, corner / 9 - 1}));
        }
        bool meets_hull = false;
        for (const Waters::Berth& berth : berths) {
            if (berth.bounds.overlaps(liquid.bounds_of(place).grown(liquid.cell()))) {
                key = mixed(mixed(key, berth.body->motion.pose()), berth.bilges[0].hull);
                meets_hull = true;
            }
        }
        if (water::Sheet* sheet = add(key, liquid.material())) {
            mesh_brick(liquid, place, land, *sheet);
            if (meets_hull) {
                sheet->clip(waters.hulls());
            }
        }
    }
    for (const water::Sea& sea : liquid.seas()) {
        if (water::Sheet* sheet = add(outline = mixed(outline, sea.top), liquid.material())) {
            mesh_sea(liquid, sea, places_, eye, land, *sheet);
        }
    }
}

void WaterSurface::add_room(const water::Water& liquid, Waters& waters, const Waters::Berth& berth,
                            std::size_t room) {
    const Bilge& bilge = berth.bilges[room];
    const Pose& pose = berth.body->motion.pose();
    water::Sheet* sheet = add(mixed(mixed(room, bilge), pose), liquid.material());
    const Vec3 gravity = waters.land().potential.gravity(pose.position);
    if (sheet == nullptr || gravity == Vec3{}) {
        return;
    }
    const Bounds box = berth.hull->rooms[room].bounds();
    const Vec3 middle = pose.to_world(box.center());
    const Vec3 up = normalized(-gravity);
    const Vec3 east = across(up);
    const double step = 1.5 * largest(berth.hull->step());
    const auto half = static_cast<std::uint32_t>(length(box.size()) / (2 * step) + 2);
    const std::uint32_t wide = 2 * half + 1;
    sheet->origin =
        middle + up * ((bilge.depth + dot(gravity, middle - pose.position)) / length(gravity));
    for (std::uint32_t index = 0; index < wide * wide; ++index) {
        const std::uint32_t row = index / wide;
        const Vec3 offset =
            east * (1.0 * (index % wide) - half) + cross(up, east) * (1.0 * row - half);
        sheet->vertices.push_back({(offset * step).as<float>(),
                                   up.as<float>(),
                                   {},
                                   static_cast<float>(bilge.liquid.enthalpy)});
        if (row > 0 && index % wide > 0) {
            sheet->indices.insert(sheet->indices.end(), {index - wide - 1, index - wide, index,
                                                         index - wide - 1, index, index - 1});
        }
    }
    const std::pair context(&waters, &bilge);
    sheet->clip({[](const void* given, Vec3 point) {
                     const auto [own, wanted] =
                         *static_cast<const std::pair<Waters*, const Bilge*>*>(given);
                     return own->bilge_at(point) != wanted;
                 },
                 &context});
}

std::span<const WaterSurface::Part> WaterSurface::update(const State& state, Waters& waters,
                                                         Vec3 eye) {
    std::swap(parts_, before_);
    parts_.clear();
    Tentative half_made([this] { parts_.clear(); });
    std::ranges::sort(before_, {}, &Part::key);
    for (const water::Water& liquid : state.waters.liquids) {
        add_liquid(liquid, waters, state.waters.land_key, eye);
    }
    for (const Waters::Berth& berth : waters.berths()) {
        for (std::size_t room = 0; room < berth.bilges.size(); ++room) {
            if (berth.bilges[room].liquid.mass > 0) {
                add_room(state.waters.liquids[berth.bilges[room].water], waters, berth, room);
            }
        }
    }
    // A sheet is made with enthalpies, and shown with temperatures.
    for (const auto& [key, material, sheet] : parts_) {
        const HeatCurve curve = HeatCurve::of_liquid(state.materials[material]);
        for (water::Sheet::Vertex& vertex : sheet.use_count() == 1
                                                ? std::span(sheet->vertices)
                                                : std::span<water::Sheet::Vertex>()) {
            vertex.warmth = static_cast<float>(curve.temperature(vertex.warmth));
        }
    }
    half_made.keep();
    before_.clear();
    return parts_;
}

} // namespace scoria
