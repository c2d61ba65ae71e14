#include "body/cells.h"

#include "body/cell_archive.h"
#include "body/cell_flow.h"
#include "body/cell_lumps.h"
#include "body/cell_parts.h"
#include "body/cell_refresh.h"
#include "body/cell_voxels.h"
#include "core/check.h"
#include "core/random.h"

namespace scoria {
namespace {

class GridCells final : public Cells {
public:
    explicit GridCells(Memory& memory)
        : grid_(memory), surface_(grid_), hulls_(grid_), caster_(grid_), parts_(memory) {}

    void fill(const Shape& shape, double size, MassTotal mass, double enthalpy) {
        voxelise(grid_, shape, size, mass, enthalpy);
        reshaped_ = false;
        build(&hulls_);
    }

    void start_empty(double size, double whole, Vec3 origin) {
        grid_.size = size;
        grid_.whole = whole;
        grid_.origin = origin;
        build(&hulls_);
    }

    double size() const override { return grid_.size; }
    Vec3 origin() const override { return grid_.origin; }
    std::span<Brick> bricks_to_heat() override { return edit().bricks; }
    std::span<const Brick> bricks() const override { return grid_.bricks; }
    std::uint32_t brick_at(CellPlace place) const override { return grid_.brick_at(place); }

    Amount amount() const override {
        Amount total;
        for (const Brick& brick : grid_.bricks) {
            for (std::size_t cell = 0; cell < brick_cells; ++cell) {
                total.add(brick.mass[cell], brick.enthalpy[cell]);
            }
        }
        return total;
    }

    MassTotal mass() const override {
        MassTotal total;
        for (const Brick& brick : grid_.bricks) {
            for (const Mass mass : brick.mass) {
                total += mass;
            }
        }
        return total;
    }

    void take(CellIndex cell, Mass mass) override {
        edit().remove(cell, std::min(mass, grid_.mass(cell)));
        // The source may have had several parts.
        grid_.may_have_parted |= mass > 0 && !std::exchange(has_lost_matter_, true);
    }

    void deposit(Vec3 point, Mass mass, double enthalpy, FreeSpace is_free) override {
        edit();
        caster_.deposit(point, mass, enthalpy, is_free);
    }

    void absorb(const Cells& other, const Pose& pose, FreeSpace is_free) override {
        edit();
        caster_.absorb(dynamic_cast<const GridCells&>(other).grid_, pose, is_free);
    }

    void creep(Vec3 down, double soft_from, double soft_until, double distance,
               FreeSpace is_free) override {
        scoria::creep(edit(), down, soft_from, soft_until, distance, is_free, ++creeps_);
    }

    Change refresh() override {
        if (!grid_.mass_moved) {
            return {};
        }
        settle(edit());
        Change change = refresh_geometry(grid_, surface_, &hulls_);
        change.may_have_parted = grid_.may_have_parted;
        reshaped_ = reshaped_ || !change.bounds.empty();
        finish();
        return change;
    }

    void split(Mass least, Vector<CellsRef>& pieces, Amount& crumbs) override {
        refresh();
        parts_.find(grid_);
        if (parts_.count() < 2) {
            return;
        }
        std::size_t heaviest = 0;
        double most = 0;
        for (std::size_t part = 0; part < parts_.count(); ++part) {
            if (const double own = amount_of(part).mass.kilograms(); own > most) {
                heaviest = part;
                most = own;
            }
        }
        for (std::size_t part = 0; part < parts_.count(); ++part) {
            if (part == heaviest) {
                continue;
            }
            if (const Amount own = amount_of(part); own.mass.high == 0 && own.mass.low < least) {
                crumbs += own;
            } else {
                pieces.push_back(copy_of(part));
            }
            grid_.may_have_parted = true; // Which spares each cell the question.
            for_each_cell(part, [&](CellIndex cell) { grid_.remove(cell, grid_.mass(cell)); });
        }
        refresh();
    }

    bool reshaped() const override { return reshaped_; }
    const Shape& shape() const override { return surface_; }
    std::uint64_t key() const override { return key_; }
    std::span<const CellHull> hulls() const override { return hulls_.all(); }
    Inertia inertia() const override { return inertia_; }

    void visit(Archive& archive) override {
        archive.seldom(imprint_, [this](Archive& part) {
            part.values(reshaped_, has_lost_matter_, creeps_);
            visit_cells(part, grid_, hulls_);
            if (part.loading()) {
                surface_.clear();
                build(nullptr);
            }
        });
    }

private:
    CellGrid& edit() {
        imprint_.spoil();
        return grid_;
    }

    template <class Visit>
    void for_each_cell(std::size_t part, const Visit& visit) const {
        for (const PartFinder::Share& share : parts_.part(part)) {
            for_each_bit(share.cells, [&](std::uint32_t index) {
                visit(CellGrid::cell_in(share.brick, index));
            });
        }
    }

    Amount amount_of(std::size_t part) const {
        Amount total;
        for_each_cell(part,
                      [&](CellIndex cell) { total.add(grid_.mass(cell), grid_.enthalpy(cell)); });
        return total;
    }

    CellsRef copy_of(std::size_t part) const {
        auto piece = std::allocate_shared<GridCells>(
            std::pmr::polymorphic_allocator<GridCells>(&grid_.memory()), grid_.memory());
        CellGrid& grid = piece->grid_;
        for_each_cell(part, [&](CellIndex cell) {
            const CellIndex copy = grid.make_cell(grid_.place_of(cell));
            if (grid.detail(copy).occupied == 0) {
                grid.detail(copy).anchors = grid_.detail(cell).anchors;
                grid.detail(copy).anchored = grid_.detail(cell).anchored;
            }
            grid.remould(copy, grid_.mould(cell));
            grid.add(copy, grid_.mass(cell), grid_.enthalpy(cell));
        });
        piece->has_lost_matter_ = true;
        piece->start_empty(grid_.size, grid_.whole, grid_.origin);
        return piece;
    }

    /// Works out all that follows from the state.
    void build(CellHulls* hulls) {
        // Room for a surface that melting has made rough. Of a large body, few bricks have any.
        const std::size_t likely = std::min(grid_.bricks.size(), 200 + grid_.bricks.size() / 8);
        surface_.reserve(likely);
        hulls_.reserve(likely);
        parts_.reserve(grid_.bricks.size());
        mark_all_stale(grid_);
        refresh_geometry(grid_, surface_, hulls);
        finish();
    }

    void finish() {
        grid_.drop_empty_bricks();
        grid_.mass_moved = grid_.may_have_parted = false;
        surface_.join();
        hulls_.gather();
        inertia_ = inertia_of(grid_);
        surface_.set_solidity({volume_of(grid_), inertia_.center});
        key_ = hulls_.key();
        for (const double value : {grid_.size, grid_.origin.x, grid_.origin.y, grid_.origin.z}) {
            key_ = random_bits(key_, std::bit_cast<std::uint64_t>(value));
        }
        for (BrickDetail& detail : grid_.details) {
            key_ += detail.surface_key;
            detail.unsettled = 0;
        }
    }

    CellGrid grid_;
    CellSurface surface_;
    CellHulls hulls_;
    Caster caster_;
    PartFinder parts_;
    bool reshaped_ = true, has_lost_matter_ = false;
    std::uint64_t creeps_ = 0;
    std::uint64_t key_ = 0;
    Inertia inertia_;
    Imprint imprint_;
};

std::shared_ptr<GridCells> make_grid_cells(Memory& memory) {
    return std::allocate_shared<GridCells>(std::pmr::polymorphic_allocator<GridCells>(&memory),
                                           memory);
}

} // namespace

double usual_cell_size(const Shape& shape, double particle_spacing) {
    const Vec3 extent = shape.bounds().size();
    const double longest = std::max({extent.x, extent.y, extent.z});
    const double shortest = std::min({extent.x, extent.y, extent.z});
    const double middle = extent.x + extent.y + extent.z - longest - shortest;
    // A plate or a rod gets about as many cells on its surface as a cube does.
    const double across_faces =
        std::sqrt((longest * middle + longest * shortest + middle * shortest) / 1200);
    const double usual = std::max(across_faces, longest / 200);
    return std::max(usual, std::min(particle_spacing / 2, middle / 8));
}

CellsRef make_cells(const Shape& shape, double size, MassTotal mass, double enthalpy,
                    Memory& memory) {
    check_positive("a cell's size", size, max_coordinate, "m");
    const auto cells = make_grid_cells(memory);
    cells->fill(shape, size, mass, enthalpy);
    return cells;
}

CellsRef make_empty_cells(double size, double density, Memory& memory) {
    const auto cells = make_grid_cells(memory);
    // A drop at the frame's origin then needs only one brick.
    cells->start_empty(size, density * size * size * size * quanta_per_kilogram,
                       all_axes(-2 * size));
    return cells;
}

} // namespace scoria
