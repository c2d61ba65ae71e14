#include "body/cells.h"
#include "core/archives.h"
#include "core/error.h"
#include "core/host_memory.h"
#include "core/random.h"
#include "geometry/surface.h"
#include "geometry/triangle_distance.h"

#include <gtest/gtest.h>

#include <set>

namespace scoria {
namespace {

constexpr double density = 1000;
constexpr double cell = 0.025;
constexpr double cell_volume = cell * cell * cell;

Memory& heap() {
    return *std::pmr::new_delete_resource();
}

ShapeSource box(Vec3 size, Vec3 position = {}, Quat rotation = {}) {
    ShapeSource source;
    source.size = size;
    source.pose = {position, rotation};
    return source;
}

ShapeSource ball(double radius, double thickness = 0) {
    ShapeSource source;
    source.kind = ShapeKind::sphere;
    source.radius = radius;
    source.thickness = thickness;
    return source;
}

ShapeRef build(const ShapeSource& source) {
    return make_shape(source, heap(), SimdTarget{});
}

CellsRef cells_of(const ShapeSource& source, Memory& memory = heap()) {
    const ShapeRef shape = build(source);
    return make_cells(*shape, cell, {to_quanta(density * shape->solidity().volume), 0}, 100,
                      memory);
}

double volume_by_mass(const Cells& cells) {
    return cells.amount().mass.kilograms() / density;
}

Vec3 random_point(const Bounds& bounds, std::uint64_t seed) {
    return bounds.min + times(bounds.size(), {random_share(seed, 0), random_share(seed, 1),
                                              random_share(seed, 2)});
}

/// Calls `visit(cell, centre, brick, index in the brick)` for each cell with mass.
template <class Visit>
void for_each_cell(Cells& cells, const Visit& visit) {
    CellIndex index = 0;
    for (Brick& brick : cells.bricks_to_heat()) {
        for (int own = 0; own < 64; ++own, ++index) {
            const CellPlace place = brick.place * 4 + CellPlace{own % 4, own / 4 % 4, own / 16};
            if (brick.mass[index % 64] > 0) {
                visit(index, cells.origin() + (place.as<double>() + Vec3{0.5, 0.5, 0.5}) * cell,
                      brick, index % 64);
            }
        }
    }
}

/// Melts the surface back by `depth(point)` cells, and returns what that took.
template <class Depth>
Amount melt(Cells& cells, const Depth& depth) {
    Amount taken;
    CellIndex first = 0;
    for (const Brick& brick : cells.bricks()) {
        for (const SurfacePatch& patch : brick.patches()) {
            const Mass mass =
                std::min(brick.mass[patch.cell],
                         to_quanta(density * patch.area * cell * depth(patch.point.as<double>())));
            taken.add(mass, brick.enthalpy[patch.cell]);
            cells.take(first + patch.cell, mass);
        }
        first += 64;
    }
    return taken;
}

Surface surface_of(const Cells& cells) {
    TriangleMesh mesh(heap());
    cells.shape().tessellate(mesh);
    Surface surface(heap());
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
        surface.vertices.push_back({mesh.vertices[i], mesh.vertices[i + 1], mesh.vertices[i + 2]});
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        surface.triangles.push_back({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
    }
    return surface;
}

bool is_watertight(const Surface& surface) {
    std::vector<std::uint64_t> edges;
    std::vector<std::uint64_t> reversed;
    for (const Corners& corners : surface.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            edges.push_back(std::uint64_t{corners[i]} << 32U | corners[(i + 1) % 3]);
            reversed.push_back(std::uint64_t{corners[(i + 1) % 3]} << 32U | corners[i]);
        }
    }
    std::ranges::sort(edges);
    std::ranges::sort(reversed);
    return edges == reversed && std::ranges::adjacent_find(edges) == edges.end();
}

double area_of(const Cells& cells) {
    double area = 0;
    for (const Brick& brick : cells.bricks()) {
        for (const SurfacePatch& patch : brick.patches()) {
            area += patch.area;
        }
    }
    return area;
}

std::vector<std::byte> saved(Cells& cells) {
    SizeArchive size;
    cells.visit(size);
    std::vector<std::byte> bytes(size.size());
    BufferArchive archive(bytes);
    cells.visit(archive);
    return bytes;
}

CellsRef loaded(std::span<const std::byte> bytes) {
    CellsRef cells = make_empty_cells(1, 1, heap());
    InputArchive archive(bytes);
    cells->visit(archive);
    return cells;
}

void expect_same(const Cells& a, const Cells& b) {
    ASSERT_EQ(a.key(), b.key());
    ASSERT_EQ(a.bricks().size(), b.bricks().size());
    for (std::size_t index = 0; index < a.bricks().size(); ++index) {
        const Brick& one = a.bricks()[index];
        const Brick& other = b.bricks()[index];
        ASSERT_TRUE(one.mass == other.mass && one.enthalpy == other.enthalpy &&
                    one.beside == other.beside && one.kilograms == other.kilograms);
        ASSERT_TRUE(one.openings == other.openings);
        ASSERT_TRUE(
            std::ranges::equal(std::as_bytes(one.patches()), std::as_bytes(other.patches())));
    }
    ASSERT_TRUE(a.inertia().per_kilogram == b.inertia().per_kilogram);
    ASSERT_TRUE(surface_of(a).vertices == surface_of(b).vertices);
}

std::size_t count_parts(Cells& cells) {
    Vector<CellsRef> pieces(&heap());
    Amount crumbs;
    loaded(saved(cells))->split(0, pieces, crumbs);
    return pieces.size() + 1;
}

FreeSpace inside(const Bounds& vessel) {
    return {[](const void* context, Vec3 point) {
                return static_cast<const Bounds*>(context)->contains(point);
            },
            &vessel};
}

TEST(Cells, ABoxOfWholeCellsIsExact) {
    const CellsRef cells = cells_of(box({0.2, 0.3, 0.1}, {1, 2, 3}));
    EXPECT_EQ(cells->amount().mass, (MassTotal{to_quanta(6), 0}));
    EXPECT_FALSE(cells->reshaped());
    for_each_cell(*cells, [](CellIndex, Vec3 at, const Brick& brick, std::size_t own) {
        EXPECT_NEAR(brick.kilograms[own], density * cell_volume, 1e-8);
        EXPECT_EQ(brick.openings[1][own], at.y < 2.13 ? 1 : 0);
    });
    EXPECT_NEAR(area_of(*cells), 0.22, 1e-6);
    EXPECT_NEAR(length(cells->inertia().center - Vec3{1, 2, 3}), 0, 1e-7);
    EXPECT_NEAR(cells->inertia().per_kilogram.diagonal.x, (0.09 + 0.01) / 12, 1e-8);
    EXPECT_EQ(cells->hulls().size(), 3U);
}

TEST(Cells, ShapesKeepTheirVolumeAreaAndSurface) {
    const Quat turn = normalized(Quat{0.3, 0.1, 0.2, 0.9});
    const std::array<std::pair<ShapeSource, double>, 5> shapes{
        {{ball(0.15), 4 * pi * 0.0225},
         {ball(0.15, 0.4 * cell), 8 * pi * 0.0225},
         {box({0.21, 0.13, 0.17}), 0.1702},
         {box({0.3, 0.2, 0.25}, {}, turn), 0.37},
         {box({0.3, 0.3 * cell, 0.3}, {}, turn), 0.189}}};
    for (const auto& [source, area] : shapes) {
        const CellsRef cells = cells_of(source);
        const ShapeRef shape = build(source);
        const Surface surface = surface_of(*cells);
        EXPECT_TRUE(is_watertight(surface));
        EXPECT_NEAR(surface.enclosed().volume / shape->solidity().volume, 1, 0.05) << area;
        EXPECT_NEAR(area_of(*cells) / area, 1, 0.05) << area;
        EXPECT_EQ(count_parts(*cells), 1U);
        for (const Vec3 vertex : surface.vertices) {
            ASSERT_LT(std::abs(shape->nearest(vertex, 1).distance), 0.2 * cell) << area;
        }
        for_each_cell(*cells, [](CellIndex, Vec3, const Brick& brick, std::size_t own) {
            ASSERT_LT(brick.kilograms[own], 1.01 * density * cell_volume);
        });
    }
}

TEST(Cells, TheSurfaceRecedesSteadilyAndHoldsTheVolume) {
    for (const ShapeSource& source : {box({0.25, 0.25, 0.25}), ball(0.14)}) {
        const CellsRef cells = cells_of(source);
        double distance = 1 - build(source)->bounds().max.y;
        while (volume_by_mass(*cells) > 2 * cell_volume) {
            melt(*cells, [](Vec3) { return 0.06; });
            cells->refresh();
            const double now = cells->shape().nearest({0, 1, 0}, 2).distance;
            const double volume = volume_by_mass(*cells);
            // The tip of what is only a few cells across is one cell, and goes in a jump.
            ASSERT_NEAR(now - distance, 0.06 * cell,
                        (volume > 100 * cell_volume ? 0.2 : 0.5) * cell);
            distance = now;
            ASSERT_NEAR(cells->shape().solidity().volume, volume,
                        1e-3 * volume); // It follows the mass in steps.
            ASSERT_NEAR(surface_of(*cells).enclosed().volume, volume,
                        0.1 * volume + 6 * cell_volume);
        }
    }
}

TEST(Cells, APitLeavesTheRestAsItWas) {
    const CellsRef cells = cells_of(box({0.41, 0.31, 0.41}));
    std::set<std::uint64_t> keys;
    for (int step = 0; step < 60; ++step) {
        melt(*cells, [](Vec3 at) {
            return at.y > 0 ? std::max(0.07 - 7 * (at.x * at.x + at.z * at.z), 0.0) : 0;
        });
        EXPECT_GT(cells->refresh().bounds.min.y, -0.06);
        for (const CellHull& hull : cells->hulls()) {
            keys.insert(hull.key);
        }
    }
    EXPECT_LT(keys.size(), 400U);
    EXPECT_NEAR(cells->shape().nearest({0.205, -0.155, 0.205}, 1).distance, 0, 1e-5);
    EXPECT_NEAR(cells->shape().nearest({0, 0.1, 0}, 1).distance, 0.035, 0.02);
    float base = 0;
    for (const CellHull& hull : cells->hulls()) {
        base = std::min(base, std::ranges::min(hull.points, {}, &Vec3f::y).y);
    }
    EXPECT_NEAR(base, -0.155, 1e-6);

    const std::uint64_t key = cells->key();
    cells->take(0, 1);
    EXPECT_TRUE(cells->refresh().bounds.empty());
    EXPECT_EQ(cells->key(), key);
}

TEST(Cells, QueriesAgreeWithTheMesh) {
    const CellsRef cells = cells_of(ball(0.12));
    for (std::uint64_t step = 0; step < 20; ++step) {
        melt(*cells,
             [](Vec3 at) { return std::max(0.2 - 3 * length(at - Vec3{0, at.y, 0.03}), 0.0); });
        cells->refresh();
    }
    const Surface surface = surface_of(*cells);
    const Shape& shape = cells->shape();
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const Vec3 point = random_point(shape.bounds().grown(seed % 4 == 0 ? 0.4 : 0), seed);
        double distance = infinity;
        for (std::size_t index = 0; index < surface.triangles.size(); ++index) {
            distance = std::min(distance, length(offset_from(surface.triangle(index), point)));
        }
        const Nearest found = shape.nearest(point, 1);
        ASSERT_NEAR(std::abs(found.distance), distance - 5e-4 * cell, 5e-4 * cell);
        ASSERT_EQ(found.distance < 0, shape.contains(point));
        ASSERT_EQ(shape.nearest(point, 0.9 * distance - 1e-3 * cell).distance, infinity);
        const Vec3 other = random_point(shape.bounds(), seed + 1000);
        const std::optional<Hit> hit = shape.sweep(point, other);
        if (shape.contains(point) || shape.contains(other)) {
            ASSERT_EQ(hit.has_value(), !shape.contains(point));
        }
        ASSERT_FALSE(hit && shape.contains(point + (other - point) * (0.999 * hit->share)));
    }
}

TEST(Cells, FrozenLiquidFillsItsVesselWithoutPores) {
    const Bounds vessel{{-0.007, -0.011, -0.013}, {0.193, 1, 0.187}};
    for (const double particle : {0.9, 1.1}) {
        const CellsRef cells = make_empty_cells(cell, density, heap());
        for (std::uint64_t index = 0; index < 384; ++index) {
            const Vec3 place =
                Vector3<std::uint64_t>{index % 8, index / 64, index / 8 % 8}.as<double>();
            const Vec3 jitter = random_point({{0.3, 0.3, 0.3}, {0.7, 0.7, 0.7}}, index);
            cells->deposit(vessel.min + (place + jitter) * cell,
                           to_quanta(particle * density * cell_volume), 5, inside(vessel));
            cells->refresh();
        }
        const Shape& shape = cells->shape();
        EXPECT_EQ(count_parts(*cells), 1U);
        EXPECT_NEAR(surface_of(*cells).enclosed().volume / volume_by_mass(*cells), 1, 0.05);
        EXPECT_EQ(shape.bounds().clipped(vessel.grown(0.01 * cell)), shape.bounds());
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            const Vec3 point = random_point({{0.02, 0, 0.02}, {0.17, 0.09, 0.16}}, seed);
            ASSERT_TRUE(shape.contains(point));
            const Vec3 above{point.x, 1, point.z};
            const Vec3 below{point.x, -1, point.z};
            ASSERT_NEAR(1 - 2 * shape.sweep(above, below)->share,
                        vessel.min.y + 6 * cell * particle, 2 * cell);
            ASSERT_NEAR(2 * shape.sweep(below, above)->share - 1, vessel.min.y, 0.05 * cell);
        }
    }
}

TEST(Cells, ADropOfAnySizeShowsItsVolumeAndJoinsWhatItTouches) {
    for (const double side : {0.3, 1.0, 3.7}) {
        const Mass mass = to_quanta(density * cell_volume * side * side * side);
        const CellsRef drop = make_empty_cells(cell, density, heap());
        drop->deposit({0.004, 0.01, 0}, mass, 0, {});
        drop->refresh();
        EXPECT_NEAR(drop->shape().solidity().volume / volume_by_mass(*drop), 1, 0.25) << side;
        EXPECT_LT(length(drop->inertia().center - Vec3{0.004, 0.01, 0}), 0.1 * cell);

        const CellsRef host = cells_of(box({0.2, 0.11, 0.2}));
        host->deposit({0, 0.055 + 0.9 * side * cell, 0}, mass, 0, {});
        EXPECT_FALSE(host->refresh().may_have_parted);
        EXPECT_EQ(count_parts(*host), 1U);
    }
}

TEST(Cells, ARodPartsAtAWeakNeck) {
    const CellsRef cells = cells_of(box({10 * cell, cell, cell}));
    Vector<CellsRef> pieces(&heap());
    Amount crumbs;
    for (int step = 0; step < 19 && pieces.empty(); ++step) {
        cells->take(3, to_quanta(density * cell_volume / 20));
        if (cells->refresh().may_have_parted) {
            cells->split(1000, pieces, crumbs);
        }
    }
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_NEAR(volume_by_mass(*pieces[0]) / cell_volume, 3, 0.08);
    EXPECT_NEAR(volume_by_mass(*cells) / cell_volume, 6, 0.08);
    EXPECT_NEAR(pieces[0]->shape().bounds().min.x, -5 * cell, 1e-5);
    EXPECT_EQ(crumbs, Amount{});
}

TEST(Cells, OnlySoftMatterSlumpsAndItStaysAboveTheFloor) {
    const Bounds room{{-1, -0.1, -1}, {1, 1, 1}};
    const CellsRef cells = cells_of(box({0.1, 0.2, 0.1}));
    cells->creep({0, -1, 0}, 100, 200, cell, inside(room));
    EXPECT_TRUE(cells->refresh().bounds.empty());
    for (int step = 0; step < 150; ++step) {
        cells->creep({0, -1, 0}, 0, 100, cell / 8, inside(room));
        cells->refresh();
    }
    EXPECT_LT(cells->shape().bounds().max.y, 0);
    EXPECT_GT(cells->shape().bounds().min.y, -0.1 - 0.02 * cell);
    EXPECT_EQ(count_parts(*cells), 1U);
}

/// One of everything, by lot. Returns what it added and what it took.
std::array<Amount, 2> stir(Cells& cells, std::uint64_t seed) {
    static const Bounds room{{-1, -0.08, -1}, {1, 1, 1}};
    Amount added;
    Amount taken = melt(cells, [&](Vec3 at) {
        const double lot = random_share(seed, std::bit_cast<std::uint64_t>(at.x + at.y + at.z));
        return seed % 3 == 0 && lot < 0.1 ? 6 * lot : 0;
    });
    for (std::uint64_t drop = 0; drop < seed % 5; ++drop) {
        const Mass mass = to_quanta(2 * density * cell_volume * random_share(seed, drop));
        const double enthalpy = 200 * random_share(seed, drop + 10);
        cells.deposit(random_point(room.clipped(Bounds{{}, {}}.grown(0.1)), seed + drop), mass,
                      enthalpy, inside(room));
        added.add(mass, enthalpy);
    }
    if (seed % 7 == 0) {
        const CellsRef other = cells_of(box({0.04, 0.05, 0.06}));
        cells.absorb(*other,
                     {random_point(cells.shape().bounds(), seed), normalized(Quat{1, 2, 3, 4})});
        added += other->amount();
    }
    cells.creep(normalized(Vec3{0.3, -1, 0}), 90, 150, seed % 2 == 0 ? 0 : cell / 8, inside(room));
    if (cells.refresh().may_have_parted) {
        Vector<CellsRef> pieces(&heap());
        cells.split(to_quanta(density * cell_volume / 4), pieces, taken);
        for (const CellsRef& piece : pieces) {
            taken += piece->amount();
            EXPECT_TRUE(is_watertight(surface_of(*piece)));
            EXPECT_FALSE(piece->hulls().empty());
        }
    }
    return {added, taken};
}

TEST(Cells, AnyHistoryKeepsMassAndHeatAndLoadsAsItWas) {
    for (std::uint64_t run = 0; run < 2; ++run) {
        const CellsRef cells = cells_of(run == 0 ? box({0.17, 0.16, 0.15}) : ball(0.07, 0.01));
        Amount came = cells->amount();
        Amount went;
        for (std::uint64_t step = 0; step < 60; ++step) {
            const CellsRef copy = loaded(saved(*cells));
            ASSERT_NO_FATAL_FAILURE(expect_same(*cells, *copy)) << step;
            const auto [added, taken] = stir(*cells, random_bits(run, step));
            stir(*copy, random_bits(run, step));
            ASSERT_TRUE(saved(*cells) == saved(*copy)) << step;
            came += added;
            went += taken;
            Amount all = cells->amount();
            all += went;
            ASSERT_EQ(all.mass, came.mass);
            ASSERT_NEAR(all.heat, came.heat, 1e-12 * came.heat);
            ASSERT_TRUE(is_watertight(surface_of(*cells))) << step;
            ASSERT_EQ(count_parts(*cells), 1U) << step;
        }
    }
}

TEST(Cells, ASpongeIsWatertight) {
    const CellsRef cells = cells_of(box({0.3, 0.3, 0.3}));
    for (std::uint64_t round = 0; round < 6; ++round) {
        for_each_cell(*cells, [&](CellIndex index, Vec3, const Brick& brick, std::size_t own) {
            cells->take(index, random_share(round, index) < 0.2 ? brick.mass[own] : 0);
        });
        cells->refresh();
        ASSERT_TRUE(is_watertight(surface_of(*cells)));
    }
}

TEST(Cells, DamagedStateIsRefusedOrWorks) {
    const CellsRef cells = cells_of(ball(0.04));
    const std::vector<std::byte> sound = saved(*cells);
    int refused = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        std::vector<std::byte> bytes = sound;
        bytes[seed < 80 ? seed : random_bits(seed, 0) % bytes.size()] ^=
            static_cast<std::byte>(random_bits(seed, 1) | 64U);
        try {
            const CellsRef damaged = loaded(bytes);
            ASSERT_TRUE(is_watertight(surface_of(*damaged)));
            ASSERT_TRUE(std::isfinite(damaged->shape().solidity().volume));
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(Cells, SteadyMeltingAllocatesNothing) {
    HostMemory memory;
    const CellsRef cells = cells_of(box({0.4, 0.4, 0.4}), memory);
    Vector<CellsRef> pieces(&heap());
    Amount crumbs;
    std::uint64_t warm = 0;
    for (int step = 0; step < 80; ++step) {
        melt(*cells, [](Vec3 at) { return std::max(0.08 - 4 * (at.x * at.x + at.z * at.z), 0.0); });
        cells->split(to_quanta(1), pieces, crumbs);
        warm = step == 0 ? memory.allocations() : warm;
    }
    EXPECT_EQ(memory.allocations(), warm);
}

} // namespace
} // namespace scoria
