#include "geometry/sampled_volume.h"

#include "core/random.h"

namespace scoria {
namespace {

constexpr int first_cells = 32; // Along each axis.
constexpr std::size_t most_cells = 600'000;
constexpr double wanted_error = 0.004; // One standard deviation.

struct Tally {
    double volume = 0;
    Vec3 moment;
    Spread spread; // About the middle of the bounds, and times the volume.

    void add(Vec3 point, Vec3 middle, double weight) {
        volume += weight;
        moment += point * weight;
        spread.add(point - middle, weight);
    }
};

Vec3 jitter(std::uint64_t sample) {
    return Vec3{random_share(0, 3 * sample), random_share(0, 3 * sample + 1),
                random_share(0, 3 * sample + 2)} -
           Vec3{0.5, 0.5, 0.5};
}

Vector<Vec3> first_centers(const Bounds& bounds, Vec3 cell, Memory& memory) {
    Vector<Vec3> centers(&memory);
    for (int z = 0; z < first_cells; ++z) {
        for (int y = 0; y < first_cells; ++y) {
            for (int x = 0; x < first_cells; ++x) {
                centers.push_back(bounds.min + times(cell, {x + 0.5, y + 0.5, z + 0.5}));
            }
        }
    }
    return centers;
}

// One jittered sample a cell. Nearly all of the error comes from the cells that the surface
// crosses, so only those are split, until enough of their samples fall inside: thin walls get the
// depth that they need.
Tally sample_inside(const Form& form, Memory& memory) {
    const Bounds bounds = form.bounds();
    Vec3 cell = bounds.size() / double{first_cells};
    if (!(cell.x * cell.y * cell.z > 0)) {
        return {};
    }
    Vector<Vec3> centers = first_centers(bounds, cell, memory);
    Vector<Vec3> crossed(&memory);
    Tally settled;
    for (std::uint64_t sample = 0;; cell = cell / 2.0) {
        const double weight = cell.x * cell.y * cell.z;
        const double radius = length(cell) / 2;
        Tally unsettled;
        for (const Vec3 center : centers) {
            const bool near = std::abs(form.nearest_to(center, radius).distance) < radius;
            if (near) {
                crossed.push_back(center);
            }
            const Vec3 point = center + times(cell, jitter(sample++));
            if (form.contains(point)) {
                (near ? unsettled : settled).add(point, bounds.center(), weight);
            }
        }

        const double volume = settled.volume + unsettled.volume;
        const bool enough = std::sqrt(unsettled.volume * weight) < wanted_error * volume;
        if (enough || crossed.empty() || 8 * crossed.size() > most_cells || radius < 1e-12) {
            return {volume,
                    settled.moment + unsettled.moment,
                    {settled.spread.squares + unsettled.spread.squares,
                     settled.spread.products + unsettled.spread.products}};
        }
        centers.clear();
        for (const Vec3 center : crossed) {
            const Bounds children{center - cell / 4.0, center + cell / 4.0};
            for (int corner = 0; corner < 8; ++corner) {
                centers.push_back(children.corner(corner));
            }
        }
        crossed.clear();
    }
}

} // namespace

Solidity sample_solidity(const Form& form, Memory& memory) {
    const Tally tally = sample_inside(form, memory);
    return {tally.volume, tally.volume > 0 ? tally.moment / tally.volume : form.bounds().center()};
}

Spread sample_spread(const Form& form, Memory& memory) {
    const Tally tally = sample_inside(form, memory);
    if (tally.volume <= 0) {
        return {};
    }
    Spread spread = tally.spread * (1 / tally.volume);
    spread.add(tally.moment / tally.volume - form.bounds().center(), -1);
    return spread;
}

} // namespace scoria
