#pragma once

#include "body/proxy.h"
#include "material/table.h"

namespace scoria {

/// A ball of steam that swells and thins as it rises.
struct Puff {
    Vec3 position;
    Vec3f velocity;
    Vec3f wall_normal;  // Of the body that was near when it last looked, or zero.
    float wall_gap = 0; // From its centre to that body, in metres.
    float source_size = 0;
    float kilograms = 0;
    float age = 0, lifetime = 0; // Seconds.
    std::uint32_t seed = 0;
    MaterialIndex material = 0;
    std::array<std::uint8_t, 7> padding{};

    float radius() const;

    /// The share of what lies behind its middle that it hides.
    float density() const;
};
static_assert(sizeof(Puff) == 80);

/// What steam moves through.
struct Air {
    Vec3 gravity, wind;
    Bounds tank;
    std::span<const Proxy> bodies;
    double time = 0;

    /// If it is set, it stands for `bodies`.
    Nearest (*wall_near)(void* context, Vec3 point, double reach) = nullptr;
    void* context = nullptr;
};

/// What has boiled or burnt away, for as long as it can be seen. It has left the ledger already,
/// and changes nothing else.
class Steam {
public:
    static constexpr std::size_t budget = 1024;

    explicit Steam(Memory& memory) : puffs_(&memory) {}

    std::span<const Puff> puffs() const { return puffs_; }

    /// Makes a few puffs of that mass, and fewer but heavier ones as the budget fills. Only the
    /// first call allocates.
    /// @param source_size  The width of what boiled, in metres.
    void release(Vec3 position, double kilograms, MaterialIndex material, double source_size,
                 std::uint64_t seed);

    void step(const Air& air, double seconds);
    void clear() { puffs_.clear(); }
    void visit(Archive& archive, std::size_t material_count);

private:
    Vector<Puff> puffs_;
};

} // namespace scoria
