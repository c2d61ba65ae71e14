#include "solid/failure.h"

#include <algorithm>

namespace scoria {
namespace {

using PointValues = std::array<double, element_points>;
using PointStresses = std::array<PointValues, 6>;

constexpr double to_surface = 1.7320508075688772; // In spreads.

PointStresses by_point(const ElementStress& stress) {
    PointStresses values;
    for (std::size_t part = 0; part < 6; ++part) {
        for (std::size_t point = 0; point < element_points; ++point) {
            values[part][point] = stress[point / 4][part][point % 4];
        }
    }
    return values;
}

// By Walsh's transform. The term in all three directions at once is mostly noise.
void carry_to_corners(PointValues& values) {
    const auto butterfly = [&](const auto& combine) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
            for (std::size_t low = 0; low < element_points; ++low) {
                if ((low & bit) == 0) {
                    std::tie(values[low], values[low | bit]) =
                        combine(values[low], values[low | bit]);
                }
            }
        }
    };
    butterfly([](double a, double b) { return std::pair((a + b) / 2, (b - a) / 2 * to_surface); });
    values.back() = 0;
    butterfly([](double mean, double rise) { return std::pair(mean - rise, mean + rise); });
}

Mat3 stress_at(const PointStresses& s, std::size_t at) {
    return {{s[0][at], s[5][at], s[4][at]},
            {s[5][at], s[1][at], s[3][at]},
            {s[4][at], s[3][at], s[2][at]}};
}

/// The least and the greatest. The root of the cubic is a smooth function of one number, and this
/// fit to it is within a part in a thousand.
std::pair<double, double> principal_stresses(const Mat3& stress) {
    const double mean = (stress.x.x + stress.y.y + stress.z.z) / 3;
    const Mat3 shear = stress - Mat3::diagonal(mean);
    const double radius = std::sqrt(shear.squared_norm() / 6) + 1e-100;
    const double skew = std::clamp(shear.determinant() / (2 * radius * radius * radius), -1.0, 1.0);
    const auto root = [](double of) {
        const double half = std::sqrt((1 + of) / 2);
        return 1 + half * (1.1426 + half * (-0.1777 + half * 0.0351));
    };
    return {mean - radius * root(-skew), mean + radius * root(skew)};
}

Vec3 pull_of(const Mat3& stress) {
    const auto [least, most] = principal_stresses(stress);
    const Mat3 raised = (stress - Mat3::diagonal(least)) * (1 / (most - least + 1e-100));
    Vec3 way{0.61, 0.53, 0.59};
    for (int round = 0; round < 12; ++round) {
        way = normalized(raised * way, way);
    }
    return way;
}

} // namespace

WeakSpot find_weak_spot(const Model& model, std::span<const ElementStress> stresses,
                        std::span<const double> vigours, double strength, double crush_ratio) {
    WeakSpot worst{{model.center}};
    Mat3 there = identity;
    const double sliver = model.volume / (20.0 * static_cast<double>(model.elements.size()));
    for (std::size_t index = 0; index < model.elements.size(); ++index) {
        const Element& element = model.elements[index];
        PointStresses values = by_point(stresses[index]);
        std::ranges::for_each(values, carry_to_corners);
        // A load that lands on a sliver of an element is really spread over more.
        const double trust = std::min(element.volume / sliver, 1.0);
        for (std::size_t point = 0; point < element_points; ++point) {
            const Mat3 stress = stress_at(values, point);
            const auto [least, most] = principal_stresses(stress);
            const Probe probe{element.center + element.spread * point_sides(point) * to_surface,
                              trust * std::max(most, -least / crush_ratio) /
                                  (strength * vigours[index])};
            if (probe.overload > worst.overload) {
                worst = {probe};
                there = stress;
            }
        }
    }
    worst.pull = pull_of(there);
    return worst;
}

double greatest_pull(std::span<const ElementStress> stresses) {
    double most = 0;
    for (const ElementStress& stress : stresses) {
        PointStresses mean{};
        for (std::size_t part = 0; part < 6; ++part) {
            mean[part][0] = sum_of(stress[0][part] + stress[1][part]) / element_points;
        }
        most = std::max(most, principal_stresses(stress_at(mean, 0)).second);
    }
    return most;
}

WeakSpot find_tear(const Model& model, std::span<const ElementStress> stresses,
                   std::span<const Scar> scars, double yield, double tearing) {
    WeakSpot worst{{model.center}};
    Mat3 there = identity;
    for (std::size_t index = 0; index < model.elements.size() && !scars.empty(); ++index) {
        const Element& element = model.elements[index];
        const PointStresses values = by_point(stresses[index]);
        PointStresses strains;
        std::copy_n(scars[element.index].strain.begin(), 6, strains.begin());
        for (std::size_t point = 0; point < element_points; ++point) {
            const Mat3 stress = stress_at(values, point);
            const Mat3 strain = stress_at(strains, point);
            const auto [shortening, stretch] = principal_stresses(strain);
            const bool is_pulled =
                stress.x.x + stress.y.y + stress.z.z > yield / 2 && stretch > -shortening;
            const Probe probe{element.center + element.spread * point_sides(point),
                              is_pulled ? stretch / tearing : 0};
            if (probe.overload > worst.overload) {
                worst = {probe};
                there = strain;
            }
        }
    }
    worst.pull = pull_of(there);
    return worst;
}

} // namespace scoria
