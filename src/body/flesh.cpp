#include "body/flesh.h"

#include "core/check.h"
#include "core/hash.h"
#include "geometry/built_shape.h"
#include "geometry/scraps.h"

#include <algorithm>

namespace scoria {
namespace {

template <class T>
void check_numbers(const char* field, std::span<const T> items) {
    for (const T& item : items) {
        for (const double number :
             std::bit_cast<std::array<double, sizeof(T) / sizeof(double)>>(item)) {
            check_range(field, number, -1e30, 1e30);
        }
    }
}

} // namespace

void Flesh::lay_over(const Lattice& lattice) {
    warp.lay_over(lattice);
    speeds.assign(lattice.node_count(), {});
    scars.clear();
    basis.clear();
    gauges = {};
    flexing = false;
}

double substep_near(double seconds) {
    constexpr double longest = 1.0 / 120, shortest = 5e-6;
    double rung = longest;
    while (rung > std::max(1.4 * seconds, shortest)) {
        rung /= 2;
    }
    return rung;
}

void Flesh::Gauges::hasten(double step, double seconds) {
    const double rung = substep_near(step);
    if (haste == 0 || rung <= haste_step) {
        haste = std::max(
            {haste * (haste > 0 ? rung / haste_step : 0), std::min(seconds, 100 * rung), 2 * rung});
        haste_step = rung;
    }
}

void Flesh::keep_form(Vec3 drift) {
    std::ranges::fill(speeds, Vec3{});
    gauges = {.plastic_strain = gauges.plastic_strain,
              .drift = drift,
              .shift_of_cells = gauges.shift_of_cells};
    flexing = false;
}

void Flesh::visit(Archive& archive) {
    warp.lattice.visit(archive);
    archive.array(warp.shifts);
    archive.array(speeds);
    archive.array(scars);
    archive.array(basis);
    archive.values(gauges, flexing);
    if (!archive.loading()) {
        return;
    }
    if (!archive.trusted()) {
        check();
    }
    warp.refresh();
}

void Flesh::check() const {
    const std::size_t nodes = warp.lattice.node_count();
    if (warp.shifts.size() != nodes || speeds.size() != nodes ||
        (!basis.empty() && basis.size() != nodes) ||
        (!scars.empty() && scars.size() != warp.lattice.element_count())) {
        refuse("a body's bends do not fit its lattice");
    }
    for (const Vector<Vec3>* field : {&warp.shifts, &speeds, &basis}) {
        check_numbers<Vec3>("a body's bend", *field);
    }
    check_numbers<Scar>("a body's dent", scars);
    check_numbers<Gauges>("a body's strain", {&gauges, 1});
    check_range("a body's substep", gauges.haste_step, gauges.haste > 0 ? 1e-6 : 0, 1, "s");
    check_range("a body's pace", gauges.pace, gauges.pace != 0 ? 1e-6 : 0, 1, "s");
    check_range("a body's tautness", gauges.tautness, 0, infinity);
}

void BentShape::refresh(const ShapeRef& rest, std::uint64_t digest) {
    restamp();
    rest_ = rest;
    // Those who ask want to know only whether it is made of sheets.
    const ShapeSource& source = rest->source();
    const bool has_sheets = source.kind == ShapeKind::mesh || source.kind == ShapeKind::parts;
    source_.kind = has_sheets && source.thickness == 0 ? ShapeKind::mesh : ShapeKind::fragment;
    bounds_ = flesh.warp.bounds().clipped(rest->bounds().grown(2 * flesh.warp.longest_shift()));
    Hash hash;
    hash.add(&digest, sizeof digest);
    hash.add(flesh.warp.shifts.data(), flesh.warp.shifts.size() * sizeof(Vec3));
    key_ = hash.value();
}

bool BentShape::differs() const {
    return flesh.warp.longest_shift() > 0.003 * largest(rest_->bounds().size());
}

Vector<Vector<Vec3>> BentShape::hulls() const {
    Memory& memory = *flesh.speeds.get_allocator().resource();
    const Lattice& lattice = flesh.warp.lattice;
    const Blocks& blocks = blocks_of(*rest_);
    Vector<Vector<Vec3>> hulls(&memory);
    Block part(memory);
    Block spare(memory);
    for (std::size_t element = 0; element < lattice.element_count(); ++element) {
        const Bounds box = lattice.box_of(lattice.place_of(element));
        for (const Block& block : blocks) {
            part = block;
            for (const auto& [axis, low, high] :
                 {std::tuple(lattice.axes.x, box.min.x, box.max.x),
                  std::tuple(lattice.axes.y, box.min.y, box.max.y),
                  std::tuple(lattice.axes.z, box.min.z, box.max.z)}) {
                part.clip({axis, high}, seam_side, spare);
                part.clip({-axis, -low}, seam_side, spare);
            }
            if (part.empty()) {
                continue;
            }
            Vector<Vec3>& points = hulls.emplace_back();
            for (const Block::Face& face : part.faces) {
                Vec3 middle;
                for (const Vec3 corner : part.polygon(face)) {
                    middle += corner / static_cast<double>(face.count);
                    points.push_back(corner);
                }
                points.push_back(middle);
            }
            std::ranges::sort(points, {}, [](Vec3 at) { return std::tuple(at.x, at.y, at.z); });
            points.erase(std::unique(points.begin(), points.end()), points.end());
            for (Vec3& point : points) {
                point = flesh.warp.position_of(point);
            }
        }
    }
    return hulls;
}

void BentShape::nearest(std::span<const Vec3> points, double reach,
                        std::span<Nearest> results) const {
    for (std::size_t index = 0; index < points.size(); ++index) {
        results[index] = flesh.warp.nearest(*rest_, points[index], reach);
    }
}

bool BentShape::contains(Vec3 point) const {
    return bounds_.contains(point) && rest_->contains(flesh.warp.find(point).rest);
}

std::optional<Hit> BentShape::sweep(Vec3 from, Vec3 to) const {
    const Passage passage =
        passage_through(bounds_.grown(1e-3 * largest(bounds_.size())), from, to - from);
    if (!passage.touched()) {
        return std::nullopt;
    }
    // A straight path is curved in the material, so a long one is followed in parts.
    const double first = std::max(passage.enter, 0.0);
    const double span = std::min(passage.leave, 1.0) - first;
    const int parts = 1 + static_cast<int>(8 * span * length(to - from) / length(bounds_.size()));
    Warp::Spot start = flesh.warp.find(from + (to - from) * first);
    for (int part = 0; part < parts; ++part) {
        const Warp::Spot end =
            flesh.warp.find(from + (to - from) * (first + span * (part + 1) / parts));
        if (const std::optional<Hit> hit = rest_->sweep(start.rest, end.rest)) {
            return Hit{first + span * (part + hit->share) / parts,
                       normalized(end.gradient.cofactors() * hit->normal)};
        }
        start = end;
    }
    return std::nullopt;
}

Solidity BentShape::solidity() const {
    const Solidity at_rest = rest_->solidity();
    return {at_rest.volume, at_rest.center + flesh.gauges.drift};
}

void BentShape::tessellate(TriangleMesh& mesh) const {
    Memory& memory = *mesh.vertices.get_allocator().resource();
    Scraps scraps(memory);
    scraps.add_whole(skin_of(*rest_, memory));
    slice_for(flesh.warp.lattice, scraps);
    scraps.for_each_triangle([&](const Scraps::Scrap&, const auto&... corners) {
        for (const Vec3 rest : {corners.position...}) {
            const Vec3f position = flesh.warp.position_of(rest).as<float>();
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size() / 3));
            mesh.vertices.insert(mesh.vertices.end(), {position.x, position.y, position.z});
        }
    });
}

void slice_for(const Lattice& lattice, Scraps& scraps) {
    constexpr int finest = 4;
    const double longest = largest(lattice.bounds().size());
    const std::array axes{lattice.axes.x, lattice.axes.y, lattice.axes.z};
    for (int axis = 0; axis < 3; ++axis) {
        std::array<double, finest * Lattice::most_cells + 1> distances{};
        std::size_t count = 0;
        for (int cell = 0; cell < lattice.cells[axis]; ++cell) {
            const double width = lattice.knot(axis, cell + 1) - lattice.knot(axis, cell);
            const int parts = std::clamp(static_cast<int>(28 * width / longest), 1, finest);
            for (int part = 0; part < parts; ++part) {
                distances[count++] = lattice.knot(axis, cell) + width * part / parts;
            }
        }
        scraps.slice(axes[static_cast<std::size_t>(axis)],
                     std::span(distances).first(count).subspan(1));
    }
}

} // namespace scoria
