#pragma once

#include "solid/factor.h"
#include "solid/outline.h"
#include "solid/temper.h"

#include <list>
#include <map>

namespace scoria {

/// Keeps what is dear to work out, shared among bodies of one shape. It is only a cache: what it
/// gives never depends on what it held. All of that lasts until the next begin_step().
class Library {
public:
    /// A model, with what follows from it.
    class Shelf {
    public:
        template <class... Arguments>
        explicit Shelf(Memory& memory, const Arguments&... arguments)
            : model(arguments..., memory), factors_(&memory) {}

        const Model model;

    private:
        friend class Library;
        struct Kept {
            explicit Kept(Memory& memory) : factor(memory) {}

            Factor factor;
            double softness = 0;
            std::uint64_t basis = 0, used = 0;
        };

        std::pmr::list<Kept> factors_;
        double lowest_ = 0;
    };

    Library(Memory& memory, SimdTarget simd);

    void begin_step();

    const Lattice& lattice(const Body& body, const Temper& temper, std::span<const Bounds> grips);
    const Outline& outline(const Body& body, const Lattice* lattice);
    Shelf& shelf(const Body& body, const Lattice& lattice, double poisson,
                 std::span<const Bounds> grips);
    const Factor& factor(Shelf& shelf, const Stiffening& stiffening);

    /// Enough softness for inertia to count for little.
    static double static_softness(const Model& model);
    /// The square of its lowest angular frequency, for a modulus and a density of 1.
    double lowest_mode(Shelf& shelf);

private:
    template <class Item>
    class Cache {
    public:
        explicit Cache(Memory& memory) : entries_(&memory) {}

        template <class... Arguments>
        Item& get(std::uint64_t key, std::uint64_t step, Arguments&&... arguments) {
            Entry& entry =
                entries_.try_emplace(key, std::forward<Arguments>(arguments)...).first->second;
            entry.used = step;
            return entry.item;
        }
        bool has(std::uint64_t key) const { return entries_.contains(key); }

        void sweep(std::uint64_t step) {
            constexpr std::size_t spare = 16;
            if (entries_.size() > 2 * kept_ + spare) {
                std::erase_if(entries_,
                              [&](const auto& entry) { return entry.second.used + 2 < step; });
                kept_ = entries_.size();
            }
        }

    private:
        struct Entry {
            template <class... Arguments>
            explicit Entry(Arguments&&... arguments)
                : item(std::forward<Arguments>(arguments)...) {}

            Item item;
            std::uint64_t used = 0;
        };

        std::pmr::map<std::uint64_t, Entry> entries_;
        std::size_t kept_ = 0;
    };

    Memory& memory_;
    SimdTarget simd_;
    std::uint64_t step_ = 2;
    Cache<Lattice> lattices_;
    Cache<Outline> outlines_;
    Cache<Shelf> shelves_;
    Vector<double> scratch_;
};

} // namespace scoria
