#pragma once

#include "scene/formats/scanner.h"
#include "scene/text.h"

#include <unordered_map>

namespace scoria::scene {

/// From the numbers that a file gives its nodes, which may start anywhere and skip, to indices.
class NodeNumbers {
public:
    void add(std::uint64_t number, const Scanner& scanner) {
        if (!indices_.emplace(number, static_cast<std::uint32_t>(indices_.size())).second) {
            scanner.fail(concat("two nodes have the number ", number, "; each needs its own"));
        }
    }

    std::uint32_t index(std::uint64_t number, const Scanner& scanner) const {
        const auto found = indices_.find(number);
        if (found == indices_.end()) {
            scanner.fail(concat("an element uses node ", number, ", which does not exist"));
        }
        return found->second;
    }

private:
    std::unordered_map<std::uint64_t, std::uint32_t> indices_;
};

} // namespace scoria::scene
