// Heat between grid water and what is in it or over it.

#include "body/cells.h"
#include "body/fuel.h"
#include "core/random.h"
#include "world/fires.h"
#include "world/waters.h"

namespace scoria {
namespace {

using water::cell_count;
using water::Water;

constexpr double passes_a_second = 10;
constexpr double body_transfer = 600; // W/(m² K), as in gently moving water.
constexpr double mixing_time = 30;    // s, in which eddies too small for cells even a brick out.
constexpr double boils_past = 30; // K over the boiling point, from which a surface raises steam.
constexpr double share_as_steam = 0.5;                  // Of the heat from such a surface.
constexpr double even_within = 0.02, worth_cells = 0.5; // K
constexpr float least_contact = 0.05F;                  // Of a cell.

} // namespace

void Waters::boil(Water& liquid, const water::Parcel& parcel, Vec3 point) {
    state_.ledger.book(Cause::boiled, parcel.amount());
    state_.boiled.resize(state_.materials.slot_count());
    state_.boiled[liquid.material()] += parcel.mass;
    const std::optional<water::Sounding> over = liquid.sound(point, 20 * liquid.cell(), land_);
    const double gravity = length(land_.potential.gravity(point)) + 1e-9;
    const double depth = over ? std::clamp((over->level - land_.potential.at(point)) / gravity, 0.0,
                                           20 * liquid.cell())
                              : 0;
    state_.steam.release(point + land_.potential.up(point) * depth, to_kilograms(parcel.mass),
                         liquid.material(), liquid.cell() / 2,
                         random_bits(state_.laws.seed + state_.steps,
                                     std::bit_cast<std::uint64_t>(point.x + point.y + point.z)));
}

void Waters::warm(Water& liquid, Vec3 point, double joules, double celsius) {
    const Material& material = state_.materials[liquid.material()];
    const HeatCurve curve = HeatCurve::of_liquid(material);
    ++revision_;
    if (material.boils && celsius > material.boiling_point + boils_past && joules > 0) {
        const double steam = curve.boils_from + curve.latent_vaporisation;
        const water::Parcel taken = liquid.take(
            to_quanta(share_as_steam * joules / (steam - curve.liquid_from)), point, land_);
        joules -= to_kilograms(taken.mass) * (steam - taken.enthalpy);
        boil(liquid, {taken.mass, steam}, point);
    }
    liquid.add_heat(point, joules, land_.potential);
}

void Waters::quench(Handle handle, double seconds) {
    Body& body = state_.bodies.at(handle);
    const HeatCurve curve = body.curve(state_.materials[body.material]);
    const double share = seconds / (seconds + 2);
    for (Patch& patch : body.fuel->patches) {
        const Vec3 point = body.motion.pose().to_world(
            patch.point.as<double>() +
            patch.normal.as<double>() * (body.wash.blocks ? 0.6 * waters_.laws.cell : 0));
        const auto [dip, found] = patch.mass() > 0 ? dip_here(point) : Found{};
        if (found == nullptr) {
            continue;
        }
        Water& liquid = waters_.liquids[static_cast<std::size_t>(found - waters_.liquids.data())];
        const Material& material = state_.materials[liquid.material()];
        const double celsius = HeatCurve::of_liquid(material).temperature(dip.enthalpy);
        const double before = patch.heat(body.fuel->density);
        const double skin = curve.temperature(patch.enthalpy[0]);
        for (float& enthalpy : std::span(patch.enthalpy).first(2)) {
            enthalpy += static_cast<float>((curve.enthalpy(celsius) - enthalpy) * share);
        }
        warm(liquid, point, before - patch.heat(body.fuel->density), skin);
        patch.wet = celsius < 110 && !burns_as_liquid(material) ? 1 : patch.wet;
        body.fuel->course.is_safe = false;
        world_.fires_->enlist(handle);
    }
}

void Waters::heat_body(Handle handle, double seconds) {
    Body& body = state_.bodies.at(handle);
    const Pose& pose = body.motion.pose();
    const Material& material = state_.materials[body.material];
    const HeatCurve curve = body.curve(material);
    const auto celsius_of = [&](const Found& found) {
        return HeatCurve::of_liquid(state_.materials[found.liquid->material()])
            .temperature(found.dip.enthalpy);
    };
    const double aside = body.wash.blocks ? 0.6 * waters_.laws.cell : 0;
    for (int corner = 0; corner < 9 && !body.cells; ++corner) {
        const Bounds box = body.shape().bounds();
        const Found found =
            dip_here(pose.to_world(corner < 8 ? box.grown(aside).corner(corner) : box.center()));
        if (found.liquid != nullptr &&
            std::abs(celsius_of(found) - curve.temperature(body.enthalpy)) > worth_cells) {
            body.cells = make_cells(
                body.shape(),
                body.cell_size > 0 ? body.cell_size
                                   : usual_cell_size(body.shape(), state_.laws.particle_spacing),
                body.mass, body.enthalpy, world_.memory_);
        }
    }
    const std::span<const Brick> bricks = body.cells ? body.cells->bricks() : std::span<Brick>();
    for (std::size_t number = 0; number < bricks.size(); ++number) {
        const Brick& brick = bricks[number];
        if (brick.patch_count == 0) {
            continue;
        }
        // Its cells are far finer than the water's, so one look serves a quarter of a brick's.
        Found found;
        Vec3 point;
        double joules = 0, hottest = absolute_zero;
        const auto hand_over = [&] {
            if (joules != 0) {
                warm(waters_
                         .liquids[static_cast<std::size_t>(found.liquid - waters_.liquids.data())],
                     point, std::exchange(joules, 0), std::exchange(hottest, absolute_zero));
                world_.note_warmth();
            }
        };
        for (std::size_t index = 0; index < brick.patch_count; ++index) {
            const SurfacePatch& patch = brick.patches()[index];
            if (index % 4 == 0) {
                hand_over();
                found = dip_here(point = pose.to_world(patch.point.as<double>() +
                                                       patch.normal.as<double>() * aside));
            }
            const double own = curve.temperature(brick.enthalpy[patch.cell]);
            const double kilograms = to_kilograms(brick.mass[patch.cell]);
            if (found.liquid == nullptr || std::abs(own - celsius_of(found)) < even_within ||
                kilograms == 0 || patch.area == 0) {
                continue;
            }
            const double capacity =
                curve.solid_share(brick.enthalpy[patch.cell]) < 1 ? 20 : 1; // Latent heat holds it.
            const double water = 0.2 * found.liquid->density() * waters_.laws.cell *
                                 waters_.laws.cell * waters_.laws.cell * 2000;
            const double lost =
                (own - celsius_of(found)) /
                (1 / (body_transfer * patch.area * seconds) +
                 1 / (kilograms * capacity * curve.least_specific_heat()) + 1 / water);
            body.cells->bricks_to_heat()[number].enthalpy[patch.cell] -= lost / kilograms;
            joules += lost;
            hottest = std::max(hottest, own);
        }
        hand_over();
    }
}

// Where two liquids share a cell or a face, across as much of that as the lesser fills.
void Waters::chill(Water& hot, Water& cold, double seconds) {
    const HeatCurve curve = HeatCurve::of_liquid(state_.materials[hot.material()]);
    const HeatCurve cold_curve = HeatCurve::of_liquid(state_.materials[cold.material()]);
    for (auto& [place, brick] : hot.bricks()) {
        const bool meets =
            brick.wet_cells > 0 &&
            cold.touches(hot.bounds_of(place).grown(hot.cell() / 2), land_.potential);
        for (int cell = 0; cell < cell_count && meets; ++cell) {
            // Grid water does not freeze.
            const double spare = brick.enthalpy[cell] - curve.liquid_from;
            if (brick.mass[cell] == 0 || spare <= 0) {
                continue;
            }
            const water::Place own = water::cell_in(place, cell);
            water::Place across = own;
            Water::Glimpse other = cold.glimpse(own, land_);
            const bool is_bare = other.fill < least_contact;
            for (int face = 0; is_bare && face < water::face_count; ++face) {
                const water::Place next = own + water::toward(face);
                if (!hot.is_open(own, face)) {
                    continue;
                }
                if (const Water::Glimpse there = cold.glimpse(next, land_);
                    there.fill > other.fill) {
                    across = next;
                    other = there;
                }
            }
            const double celsius = curve.temperature(brick.enthalpy[cell]);
            const double excess = celsius - cold_curve.temperature(other.enthalpy);
            if (other.fill < least_contact || excess < even_within) {
                continue;
            }
            const double area = hot.cell() * hot.cell() * std::min(brick.fill(cell), other.fill);
            const double kilograms = to_kilograms(hot.unit()) * brick.mass[cell];
            const double others = to_kilograms(cold.unit()) * water::full * other.fill * other.room;
            const double joules =
                std::min(excess / (1 / (body_transfer * area * seconds) +
                                   curve.hot_slope / kilograms + cold_curve.hot_slope / others),
                         spare * kilograms);
            hot.add_heat(hot.center_of(own), -joules, land_.potential);
            warm(cold, hot.center_of(across), joules, celsius);
        }
    }
}

void Waters::even_out(Water& liquid, water::Brick& brick, double seconds) {
    const Material& material = state_.materials[liquid.material()];
    const HeatCurve curve = HeatCurve::of_liquid(material);
    const double unit = to_kilograms(liquid.unit());
    double mass = 1e-9, heat = 0;
    for (int cell = 0; cell < cell_count; ++cell) {
        mass += brick.mass[cell];
        heat += static_cast<double>(brick.mass[cell]) * brick.enthalpy[cell];
    }
    const double air = state_.laws.air_temperature - absolute_zero;
    const double calm = std::max(curve.enthalpy(state_.laws.air_temperature), curve.liquid_from);
    double to_air = 0, change = 0, most = 0;
    for (int cell = 0; cell < cell_count; ++cell) {
        if (brick.mass[cell] == 0) {
            continue;
        }
        const double kilograms = unit * brick.mass[cell];
        const float before = brick.enthalpy[cell];
        double enthalpy = before + (heat / mass - before) * seconds / (seconds + mixing_time);
        most = std::max(most, std::abs(heat / mass - before));
        if (const water::Place place = water::cell_in(brick.place, cell);
            state_.laws.air_cooling && liquid.is_surface(place, land_)) {
            const double hot = curve.temperature(enthalpy) - absolute_zero;
            const double transfer =
                state_.laws.convection() +
                material.emissivity * stefan_boltzmann * (hot * hot + air * air) * (hot + air);
            const double reach =
                transfer * liquid.cell() * liquid.cell() * seconds * curve.hot_slope;
            const double lost = (enthalpy - calm) * reach / (reach + kilograms);
            most = std::max(most, std::abs(enthalpy - calm));
            enthalpy -= lost;
            to_air += lost * kilograms;
        }
        brick.enthalpy[cell] = static_cast<float>(enthalpy);
        liquid.note_enthalpy(brick, enthalpy);
        change += (double{brick.enthalpy[cell]} - before) * kilograms;
        if (enthalpy > curve.boils_from + 1e-3 * curve.latent_vaporisation) {
            const double steam = curve.boils_from + curve.latent_vaporisation;
            const double share =
                std::min((enthalpy - curve.boils_from) / curve.latent_vaporisation, 1.0);
            const water::Parcel taken = liquid.take_from(
                {&brick, cell}, static_cast<std::int32_t>(share * brick.mass[cell]));
            const Vec3 point = liquid.center_of(water::cell_in(brick.place, cell));
            const double leaving = std::max(steam, taken.enthalpy);
            liquid.add_heat(point, to_kilograms(taken.mass) * (taken.enthalpy - leaving),
                            land_.potential);
            boil(liquid, {taken.mass, leaving}, point);
            liquid.stir(brick);
        }
    }
    liquid.keep_heat(-to_air - change);
    state_.ledger.book(to_air > 0 ? Cause::cooled_by_air : Cause::warmed_by_air,
                       {{}, std::abs(to_air)});
    brick.mark(water::Brick::uneven, most * curve.hot_slope > even_within);
    ++revision_;
}

void Waters::trade_heat(double seconds) {
    const auto turns =
        static_cast<std::uint64_t>(std::max(state_.laws.rate / passes_a_second, 1.0));
    const double heat_seconds = seconds * static_cast<double>(turns) * state_.laws.heat_time_scale;
    if (heat_seconds == 0) {
        return;
    }
    state_.bodies.for_each([&](Handle handle, const Body& body) {
        if (body.inert || (state_.steps + handle.index()) % turns != 0 || body.mass.high != 0 ||
            body.mass.low == 0 || (body.mask & 1U) == 0 ||
            !is_wet_near(body.region().bounds().grown(waters_.laws.cell))) {
            return;
        }
        body.fuel ? quench(handle, heat_seconds) : heat_body(handle, heat_seconds);
    });
    for (Water& liquid :
         state_.steps % turns == 0 ? std::span(waters_.liquids) : std::span<Water>()) {
        const HeatCurve curve = HeatCurve::of_liquid(state_.materials[liquid.material()]);
        const bool is_as_air =
            !liquid.is_mixed() && std::abs(curve.temperature(liquid.usual_enthalpy()) -
                                           state_.laws.air_temperature) < even_within;
        if (is_as_air) {
            continue;
        }
        for (Water& other : waters_.liquids) {
            if (&other != &liquid) {
                chill(liquid, other, heat_seconds);
            }
        }
        for (auto& [place, brick] : liquid.bricks()) {
            if (brick.wet_cells > 0 && brick.sea == 0 && brick.is(water::Brick::awake)) {
                brick.mark(water::Brick::uneven);
            }
            if (brick.is(water::Brick::uneven)) {
                even_out(liquid, brick, heat_seconds);
            }
        }
    }
}

} // namespace scoria
