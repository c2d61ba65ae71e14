#include "solid/library.h"

#include "body/cells.h"
#include "core/hash.h"
#include "core/random.h"
#include "geometry/form.h"
#include "solid/meshing.h"

#include <algorithm>

namespace scoria {
namespace {

// Those at rest are shared, and are wanted again at the next blow.
constexpr std::size_t factors_kept = 6;

template <class T>
std::uint64_t key_of(std::span<const T> items) {
    Hash hash;
    hash.add(items.data(), items.size_bytes());
    return items.empty() ? 0 : hash.value();
}

} // namespace

Library::Library(Memory& memory, SimdTarget simd)
    : memory_(memory), simd_(simd), lattices_(memory), outlines_(memory), shelves_(memory),
      scratch_(&memory) {}

void Library::begin_step() {
    ++step_;
    lattices_.sweep(step_);
    outlines_.sweep(step_);
    shelves_.sweep(step_);
}

const Lattice& Library::lattice(const Body& body, const Temper& temper,
                                std::span<const Bounds> grips) {
    const std::uint64_t key =
        random_bits(body.surface.digest + (temper.dents() ? 1 : 0) + (temper.is_soft() ? 2 : 0) +
                        (temper.is_piece ? 4 : 0),
                    key_of(grips));
    return lattices_.get(key, step_,
                         lattices_.has(key) ? Lattice{}
                                            : lattice_for(*body.surface.shape, temper, grips));
}

const Outline& Library::outline(const Body& body, const Lattice* lattice) {
    const std::uint64_t form = body.reshaped() ? body.cells->key() : body.surface.digest;
    return outlines_.get(random_bits(form + (body.motion.dynamic() ? 1 : 0),
                                     lattice != nullptr ? lattice->key() : 0),
                         step_, body, lattice, simd_, memory_);
}

Library::Shelf& Library::shelf(const Body& body, const Lattice& lattice, double poisson,
                               std::span<const Bounds> grips) {
    const std::uint64_t key =
        random_bits(random_bits(body.surface.digest, lattice.key()),
                    random_bits(std::bit_cast<std::uint64_t>(poisson), key_of(grips)));
    return shelves_.get(key, step_, memory_, *body.surface.shape, lattice, poisson, grips);
}

const Factor& Library::factor(Shelf& shelf, const Stiffening& stiffening) {
    const double softness = stiffening.softness;
    const std::uint64_t key =
        key_of(stiffening.basis) + std::bit_cast<std::uint64_t>(stiffening.tautness);
    auto& factors = shelf.factors_;
    auto found = std::ranges::find_if(factors, [&](const Shelf::Kept& kept) {
        return kept.softness == softness && kept.basis == key;
    });
    if (found == factors.end()) {
        found = std::ranges::min_element(factors, {}, [&](const Shelf::Kept& kept) {
            return std::tuple(kept.used + 1 >= step_, kept.basis == 0, kept.used);
        });
        if (found == factors.end() || found->used + 1 >= step_ ||
            (found->basis == 0 && factors.size() < factors_kept)) {
            found = factors.emplace(factors.end(), memory_);
        }
        found->softness = 0; // In case it throws.
        found->factor.make(shelf.model, stiffening, scratch_);
        found->softness = softness;
        found->basis = key;
    }
    found->used = step_;
    return found->factor;
}

double Library::static_softness(const Model& model) {
    const Vec3 size = model.lattice.bounds().size();
    const double thickness =
        std::min(-largest(-size), 2 * model.volume * -largest(-size) / (size.x * size.y * size.z));
    const double reach = largest(size) * largest(size) / thickness;
    return (model.is_pinned ? 30 : 3 * thickness / largest(size) + 0.5) * reach * reach;
}

// By inverse iteration.
double Library::lowest_mode(Shelf& shelf) {
    if (shelf.lowest_ > 0) {
        return shelf.lowest_;
    }
    const Model& model = shelf.model;
    const double softness = static_softness(model);
    const Factor& inverse = factor(shelf, {softness});
    Vector<Vec3> shape(model.node_count(), &memory_);
    Vector<Vec3> weighed(model.node_count(), &memory_);
    Vector<Lanes> plain(model.lanes(), &memory_);
    for (std::size_t node = 0; node < shape.size(); ++node) {
        shape[node] = {random_share(1, node), random_share(2, node), random_share(3, node)};
    }
    double gain = 1;
    for (int round = 0; round < 8; ++round) {
        model.weigh(shape, weighed);
        double inertia = 1e-300;
        for (std::size_t node = 0; node < shape.size(); ++node) {
            inertia += dot(shape[node], weighed[node]);
        }
        pack(weighed, 1 / std::sqrt(inertia), plain);
        inverse.soften(plain);
        gain = dot_of(plain.data(), plain.data(), plain.size());
        inverse.from_plain(plain, 1, shape);
    }
    return shelf.lowest_ = std::max(1 / (gain + 1e-30) - 1, 0.01) / softness;
}

} // namespace scoria
