#pragma once

#include "solid/party.h"

#include <list>

namespace scoria {

/// What the solver of solids reads of the world, besides a zone.
struct Circumstances {
    const MaterialTable* materials = nullptr;
    double now = 0;
    std::span<const Load> loads; // In order of their bodies' ids.
    std::span<const Hold> holds; // Likewise.

    std::span<const Load> loads_on(Handle body) const { return loads_of(loads, body); }
    /// The sum of their sizes.
    double force_on(Handle body) const;
};

/// A party for each of a zone's actors, and then one for the floor. None is dressed yet.
std::span<Party> cast_parties(const Zone& zone, const Circumstances& circumstances, Arena& arena);

/// Working copies of flesh, which become their bodies' only once a step is sure.
class Drafts {
public:
    struct Draft {
        explicit Draft(Memory& memory) : flesh(memory) {}

        Handle body;
        Flesh flesh;
    };

    explicit Drafts(Memory& memory) : drafts_(&memory), next_(drafts_.end()) {}

    void clear() { next_ = drafts_.begin(); }
    /// It holds what an earlier use left.
    Flesh& add(Handle body) {
        if (next_ == drafts_.end()) {
            next_ = drafts_.emplace(next_, *drafts_.get_allocator().resource());
        }
        next_->body = body;
        return next_++->flesh;
    }

    auto begin() { return drafts_.begin(); }
    auto end() { return next_; }

private:
    std::pmr::list<Draft> drafts_;
    std::pmr::list<Draft>::iterator next_;
};

} // namespace scoria
