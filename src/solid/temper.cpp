#include "solid/temper.h"

#include "body/cells.h"
#include "body/flight.h"
#include "body/fuel.h"
#include "body/hardening.h"
#include "geometry/form.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr double most_slender = 400;           // Past this, elements cannot follow its turns.
constexpr double highest_poisson = 0.45;       // Nearer a half, it would take far shorter substeps.
constexpr double least_breakable = 0.01;       // m
constexpr double stiff_modulus = 1e9;          // Pa
constexpr std::uint32_t most_burnt_pieces = 3; // In one break.
constexpr double least_share_of_vigour = 1.0 / 64;
constexpr double usual_elongation = 0.3, usual_fracture_energy = 100;

// A beam that has burnt back must still be judged by what it bears, and a casting is no shard.
bool is_unbroken(const Body& body) {
    return ((body.fuel && body.fuel->course.is_thick) || has_hardened(body)) &&
           body.frailty.broken_at == 0;
}

std::uint32_t usual_pieces(Pattern pattern) {
    return pattern == Pattern::radial ? 120 : (pattern == Pattern::splinters ? 20 : 32);
}

// Each stiffness needs its own matrices.
double in_steps(double vigour) {
    return std::max(std::floor(vigour / least_share_of_vigour + 0.5), 1.0) * least_share_of_vigour;
}

// As a beam on two supports, and as a block.
double compliance_of(const Temper& temper) {
    const auto [length, width, thickness, volume, size, curve, depth] = temper.build;
    const double slenderness = length / thickness;
    return (slenderness * slenderness * length * length / (4 * volume) + 1 / thickness) /
           (temper.modulus * temper.vigour);
}

double stress_under(const Build& build, double force) {
    return 3 * force * build.length * build.length / (build.volume * build.thickness);
}

void choose_strengths(Temper& temper, const Mettle& mettle, std::uint32_t can) {
    const double yield = mettle.yield_strength * mettle.toughness_scale;
    const double tensile = mettle.tensile_strength * mettle.toughness_scale;
    const bool is_ductile = yield > 0 && (yield < tensile || tensile == 0);
    // Wood is rated by its strength in bending, and is soft across the grain. Griffith's flaws make
    // the rest eight times as strong in compression, and hardness is three times that.
    const bool has_grain = mettle.pattern == Pattern::splinters;
    temper.crush_ratio = has_grain || is_ductile ? 1 : 10;
    if (is_ductile || tensile > 0) {
        temper.hardness = temper.vigour * (is_ductile ? 3 * yield : (has_grain ? 1 : 24) * tensile);
    }
    const bool may_break = (can & can_break) != 0 && tensile > 0 && temper.pieces >= 2 &&
                           temper.build.width > least_breakable;
    if (is_ductile && (can & can_dent) != 0) {
        temper.yield = yield;
        temper.tearing = mettle.elongation > 0 ? mettle.elongation : usual_elongation;
        temper.tearing = may_break ? temper.tearing : infinity;
    } else if (may_break) {
        temper.strength = tensile;
    }
}

} // namespace

Build Build::of(const Body& body) {
    const Vec3 moments = Principal::of(body.spread(), 1).moments;
    const double half = (moments.x + moments.y + moments.z) / 2;
    std::array<double, 3> sides{};
    for (int axis = 0; axis < 3; ++axis) {
        sides[static_cast<std::size_t>(axis)] =
            std::sqrt(std::max(12 * (half - moments[axis]), 1e-12));
    }
    std::ranges::sort(sides);
    const double volume = std::max(body.shape().solidity().volume, 1e-18);
    const double size = cube_root(volume);
    const ShapeSource& source = body.shape().source();
    // What is hollow or has legs is thinner than it is spread.
    return {sides[2],
            sides[1],
            std::min(sides[0], 1.5 * volume / (sides[1] * sides[2])),
            volume,
            size,
            source.kind == ShapeKind::sphere ? source.radius * largest(source.scale) : size / 10,
            sides[0]};
}

Temper Temper::of(const Body& body, const MaterialTable& materials, double now) {
    const Material& material = materials[body.material];
    const Mettle& mettle = material.mettle;
    const ShapeKind kind = body.surface.shape->source().kind;
    std::uint32_t can = body.can & material.habits.can & (can_bend | can_dent | can_break);
    if (body.inert || body.reshaped() || can == 0 || mettle.youngs_modulus == 0 ||
        kind == ShapeKind::callback || kind == ShapeKind::heights || body.mass.high != 0 ||
        body.mass.low == 0 || !(body.surface.shape->solidity().volume > 0)) {
        return {};
    }
    Temper temper{.build = Build::of(body),
                  .modulus = mettle.youngs_modulus,
                  .poisson = std::min(mettle.poisson, highest_poisson),
                  .damping = mettle.damping,
                  .fracture_energy =
                      mettle.fracture_energy > 0 ? mettle.fracture_energy : usual_fracture_energy,
                  .vigour = least_vigour(body, material),
                  .pattern = body.frailty.pattern != Pattern::usual ? body.frailty.pattern
                                                                    : mettle.pattern,
                  .is_piece = kind == ShapeKind::fragment && !is_unbroken(body)};
    // Charred wood snaps short.
    temper.pattern = body.fuel && temper.vigour < 0.8 ? Pattern::voronoi : temper.pattern;
    temper.density = body.mass.kilograms() / temper.build.volume;
    temper.fracture_energy *= mettle.toughness_scale * mettle.toughness_scale;
    const std::uint32_t usual = usual_pieces(temper.pattern);
    temper.pieces = body.frailty.pieces != 0 ? body.frailty.pieces : 4 * usual;
    temper.pieces_at_once = body.frailty.pieces != 0 && !temper.is_piece
                                ? temper.pieces
                                : std::min(temper.pieces, usual);
    temper.pieces_at_once =
        body.fuel ? std::min(temper.pieces_at_once, most_burnt_pieces) : temper.pieces_at_once;
    if (body.frailty.is_fresh(now)) {
        can &= ~can_break;
    }
    choose_strengths(temper, mettle, can);
    const bool can_move =
        body.motion.dynamic() && temper.build.length < most_slender * temper.build.thickness;
    // Splinters and shards would show no bend, and to follow their ringing would cost much.
    const bool is_charred_sheet = body.fuel && !body.fuel->course.is_thick && temper.vigour < 0.5;
    const bool is_rubble =
        (temper.is_piece || is_charred_sheet) && temper.modulus > stiff_modulus && !temper.dents();
    temper.bends = (can & can_bend) != 0 && can_move && !is_rubble;
    temper.yield = can_move ? temper.yield : infinity;
    return temper;
}

bool Temper::is_soft() const {
    return bends && density * 9.81 * build.size > 1.5e-3 * modulus * vigour;
}

bool Temper::may_sag_under(double force) const {
    const bool is_slender = build.length > 6 * build.depth && !is_piece;
    return bends && force * compliance_of(*this) > (is_slender ? 3e-5 : 5e-3) * build.length;
}

bool Temper::may_fail_under(double force) const {
    const bool is_cloth = build.length > most_slender * build.thickness;
    return responds() && !is_cloth &&
           stress_under(build, force) > std::min(yield, strength) * vigour;
}

bool Temper::may_suffer_from(double mass, double speed) const {
    if (!responds()) {
        return false;
    }
    const double limit = std::min(yield, strength) * vigour;
    const double bending = compliance_of(*this);
    const double force =
        speed * std::sqrt(mass / (bending / 4 + 1 / (2 * pi * build.curve * hardness)));
    const double flat =
        speed * std::sqrt(mass / build.volume * std::min(100 * hardness, 3 * modulus));
    return stress_under(build, force) > limit || flat > limit * std::min(crush_ratio, 4.0) ||
           (bends && force * bending > 0.01 * build.length);
}

// It fits the yield of structural steel in EN 1993-1-2, which halves at 600 °C and is an eighth at
// 800.
double vigour_at(const Material& material, double celsius) {
    constexpr double cool = 20;
    const double half_at = material.mettle.weakening_point;
    if (half_at <= cool || celsius <= cool) {
        return 1;
    }
    const double share = (celsius - cool) / (half_at - cool);
    const double cube = share * share * share;
    return in_steps(1 / (1 + cube * cube));
}

// Char bears nothing, and the heat under it weakens what is still sound.
double vigour_near(const Fuel& fuel, const Material& material, Vec3 rest, double radius) {
    double sound = 0;
    double whole = 0;
    double heat = 0;
    const auto count = [&](std::uint32_t index) {
        const Patch& patch = fuel.patches[index];
        sound += static_cast<double>(patch.sound);
        whole += static_cast<double>(patch.whole);
        heat += static_cast<double>(patch.sound) * patch.enthalpy.back();
    };
    const Vec3f point = rest.as<float>();
    fuel.for_each_near(point,
                       length(fuel.patches[fuel.nearest(point)].point - point) +
                           static_cast<float>(radius + fuel.size),
                       count);
    const double left = whole > 0 ? sound / whole : 1;
    return in_steps(left * std::sqrt(left) *
                    vigour_at(material, material.temperature(Phase::solid, heat / (sound + 1))));
}

double least_vigour(const Body& body, const Material& material) {
    if (body.fuel) {
        return body.fuel->course.vigour;
    }
    const HeatCurve curve = body.curve(material);
    if (!body.cells || material.mettle.weakening_point == 0) {
        return vigour_at(material, curve.temperature(body.enthalpy));
    }
    double most = -infinity;
    for (const Brick& brick : body.cells->bricks()) {
        double heat = 0;
        double mass = 1e-30;
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            heat += brick.kilograms[cell] * brick.enthalpy[cell];
            mass += brick.kilograms[cell];
        }
        most = std::max(most, heat / mass);
    }
    return vigour_at(material, curve.temperature(most));
}

} // namespace scoria
