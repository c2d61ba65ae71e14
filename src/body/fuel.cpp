#include "body/fuel.h"

#include "geometry/form.h"

#include <numeric>

namespace scoria {
namespace {

constexpr std::size_t most_in_a_leaf = 14;
constexpr std::array layer_depths{0.00025, 0.0009, 0.0035}; // m; the last layer is the rest.

} // namespace

// A slab thins as its mass does, a log by the square root of that, and a ball by the cube root.
float Patch::recession(double density) const {
    const auto depth = static_cast<float>(to_kilograms(whole) / (density * area));
    const float left = share(mass());
    const float roundness = std::clamp(reach / depth - 1, 0.0F, 1.4F);
    return reach * (1 - left - roundness * (std::sqrt(left) - left));
}

Layers Patch::layers(double density) const {
    const double all = to_kilograms(mass()) * sides / area;
    Layers each{0, 0, 0, all};
    for (std::size_t layer = 0; layer < layer_depths.size(); ++layer) {
        each[layer] = std::min(layer_depths[layer] * density, all / layer_count);
        each.back() -= each[layer];
    }
    return each;
}

double Patch::heat(double density) const {
    const Layers each = layers(density);
    return std::inner_product(each.begin(), each.end(), enthalpy.begin(), 0.0) * area / sides;
}

void Glare::add(Vec3f direction, float flux) {
    const auto [x, y, z] = direction;
    *this += {flux, 0, direction * flux, Vec3f{x * x, y * y, z * z} * flux,
              Vec3f{y * z, z * x, x * y} * flux};
}

Glare& Glare::operator+=(const Glare& other) {
    return *this = {total + other.total, gas + other.gas, toward + other.toward,
                    squares + other.squares, products + other.products};
}

// It is exact for one source, and for any number that lie in the surface's plane.
std::array<float, 2> Glare::on(Vec3f normal) const {
    constexpr float blackest = 150e3F; // Flames hide each other, so no number of them gives more.
    const auto [x, y, z] = normal;
    const float squared =
        dot(squares, {x * x, y * y, z * z}) + 2 * dot(products, {y * z, z * x, x * y});
    const float both = std::sqrt(std::max(total * squared, 0.0F));
    const float net = dot(toward, normal);
    const float seen = 0.5F * blackest / (blackest + both);
    return {gas + std::max(both + net, 0.0F) * seen, gas + std::max(both - net, 0.0F) * seen};
}

Fuel::Fuel(Memory& memory)
    : patches(&memory), first_link(&memory), links(&memory), hearths(&memory), glares(&memory) {}

FuelRef Fuel::make(Memory& memory) {
    return std::allocate_shared<Fuel>(std::pmr::polymorphic_allocator<>(&memory), memory);
}

void Fuel::sort_below(std::size_t node, std::span<std::uint32_t> order, std::uint32_t first) {
    Hearth& hearth = hearths[node];
    hearth = {.low = patches[order[0]].point,
              .high = patches[order[0]].point,
              .seat = {},
              .first = first,
              .end = first + static_cast<std::uint32_t>(order.size())};
    for (const std::uint32_t index : order) {
        hearth.low = min(hearth.low, patches[index].point);
        hearth.high = max(hearth.high, patches[index].point);
    }
    if (node >= first_leaf()) {
        return;
    }
    const int axis = largest_axis((hearth.high - hearth.low).as<double>());
    std::ranges::sort(order, {}, [&](std::uint32_t index) {
        return std::pair(patches[index].point[axis], index);
    });
    const std::size_t half = order.size() / 2;
    sort_below(2 * node, order.first(half), first);
    sort_below(2 * node + 1, order.subspan(half), first + static_cast<std::uint32_t>(half));
}

void Fuel::arrange(Vector<PatchPair>& pairs) {
    const std::size_t count = patches.size();
    const std::size_t leaves = std::bit_ceil((count + most_in_a_leaf - 1) / most_in_a_leaf);
    hearths.assign(2 * leaves, {});
    glares.assign(leaves, {});
    Vector<std::uint32_t> order(count, &memory());
    std::iota(order.begin(), order.end(), 0U);
    sort_below(1, order, 0);

    const Vector<Patch> before(patches, &memory());
    Vector<std::uint32_t> place(count, &memory());
    for (std::uint32_t index = 0; index < count; ++index) {
        patches[index] = before[order[index]];
        place[order[index]] = index;
    }
    for (PatchPair& pair : pairs) {
        const auto [one, other] = std::minmax(place[pair.one], place[pair.other]);
        pair = {one, other, pair.is_buried};
    }
    std::ranges::sort(pairs);
    const auto ends = [](const PatchPair& pair) { return std::pair(pair.one, pair.other); };
    pairs.erase(std::ranges::unique(pairs, {}, ends).begin(), pairs.end());
    first_link.assign(count + 1, 0);
    for (const PatchPair& pair : pairs) {
        ++first_link[pair.one];
        ++first_link[pair.other];
    }
    std::partial_sum(first_link.begin(), first_link.end(), first_link.begin());
    links.resize(first_link.back());
    for (const auto& [one, other, is_buried] : pairs) {
        const std::uint32_t flag = is_buried ? Link::buried_bit : 0;
        links[--first_link[one]] = {static_cast<std::uint16_t>(other | flag)};
        links[--first_link[other]] = {static_cast<std::uint16_t>(one | flag)};
    }
}

void Fuel::gather_flames(double joules_per_kilogram) {
    course.burning = 0;
    for (Hearth& leaf : std::span(hearths).subspan(first_leaf())) {
        float rate = 0;
        float area = 0;
        Vec3f moment;
        for (const Patch& patch : std::span(patches).subspan(leaf.first, leaf.end - leaf.first)) {
            rate += patch.rate;
            moment += patch.point * patch.rate;
            area += patch.sides == 2 ? patch.alight / 2 : patch.alight;
            course.burning += patch.alight;
        }
        leaf.power = rate * static_cast<float>(joules_per_kilogram);
        leaf.seat = rate > 0 ? moment / rate : leaf.center();
        leaf.width = std::sqrt(area);
    }
    for (std::size_t node = first_leaf() - 1; node > 0; --node) {
        const Hearth& one = hearths[2 * node];
        const Hearth& other = hearths[2 * node + 1];
        Hearth& both = hearths[node];
        both.power = one.power + other.power;
        const float share = both.power > 0 ? other.power / both.power : 0.5F;
        const Vec3f apart = other.seat - one.seat;
        both.seat = one.seat + apart * share;
        both.width =
            std::sqrt((1 - share) * one.width * one.width + share * other.width * other.width +
                      6 * share * (1 - share) * dot(apart, apart));
    }
}

void Fuel::search(std::size_t node, Vec3f point, std::pair<float, std::uint32_t>& best) const {
    if (node >= first_leaf()) {
        for (std::uint32_t index = hearths[node].first; index < hearths[node].end; ++index) {
            const Vec3f away = patches[index].point - point;
            best = dot(away, away) < best.first ? std::pair(dot(away, away), index) : best;
        }
        return;
    }
    const std::array gaps{squared_gap(hearths[2 * node], point),
                          squared_gap(hearths[2 * node + 1], point)};
    const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const std::size_t child : {nearer, 1 - nearer}) {
        if (gaps[child] < best.first) {
            search(2 * node + child, point, best);
        }
    }
}

std::uint32_t Fuel::nearest(Vec3f point) const {
    std::pair best(std::numeric_limits<float>::infinity(), 0U);
    search(1, point, best);
    return best.second;
}

Mass Fuel::mass() const {
    Mass total = 0;
    for (const Patch& patch : patches) {
        total += patch.mass();
    }
    return total;
}

Amount Fuel::amount() const {
    Amount total{{mass(), 0}, 0};
    for (const Patch& patch : patches) {
        total.heat += patch.heat(density);
    }
    return total;
}

double Fuel::enthalpy_at(Vec3 rest) const {
    const Patch& patch = patches[nearest(rest.as<float>())];
    double above = (dot(patch.point - rest.as<float>(), patch.normal) - patch.recession(density)) *
                   density; // kg/m²
    const Layers layers = patch.layers(density);
    std::size_t layer = 0;
    for (; layer + 1 < layer_count && above > layers[layer]; ++layer) {
        above -= layers[layer];
    }
    return patch.enthalpy[layer];
}

FuelRef Fuel::portion(std::span<const Mass> masses) const {
    constexpr std::uint32_t none = ~0U;
    FuelRef part = make(memory());
    part->source = source;
    part->size = size;
    part->density = density;
    part->origin = origin;
    part->course = course;
    Vector<std::uint32_t> numbers(patches.size(), none, &memory());
    const auto is_taken = [&](Link link) { return masses[link.patch()] > 0; };
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const Patch& patch = patches[index];
        if (masses[index] > 0 ||
            (patch.mass() == 0 && std::ranges::any_of(links_of(index), is_taken))) {
            numbers[index] = static_cast<std::uint32_t>(part->patches.size());
            part->patches.push_back(patch);
        }
    }
    Vector<PatchPair> pairs(&memory());
    for (std::size_t index = 0; index < patches.size(); ++index) {
        if (numbers[index] == none) {
            continue;
        }
        if (Patch& own = part->patches[numbers[index]]; masses[index] < own.mass()) {
            const double share =
                static_cast<double>(masses[index]) / static_cast<double>(own.mass());
            const auto scaled = [&](Mass mass) {
                return static_cast<Mass>(share * static_cast<double>(mass));
            };
            own.whole = std::max(scaled(own.whole), masses[index]);
            own.charcoal = std::min(scaled(own.charcoal), masses[index]);
            own.sound = masses[index] - own.charcoal;
            for (float* value : {&own.area, &own.rate, &own.alight}) {
                *value *= static_cast<float>(share);
            }
        }
        for (const Link link : links_of(index)) {
            if (link.patch() > index && numbers[link.patch()] != none) {
                pairs.push_back({numbers[index], numbers[link.patch()], link.is_buried()});
            }
        }
    }
    part->arrange(pairs);
    part->course.mass_at_cut = part->mass();
    part->course.lost = 0;
    part->course.glare_age = max_time;
    return part;
}

} // namespace scoria
