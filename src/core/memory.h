#pragma once

// Everything that a world holds comes from its one Memory, which may be the host's allocator.

#include <memory_resource>
#include <string>
#include <vector>

namespace scoria {

using Memory = std::pmr::memory_resource;
using String = std::pmr::string;

/// Always construct one with the world's Memory. Copy-constructing one falls back to the heap.
template <class T>
using Vector = std::pmr::vector<T>;

} // namespace scoria
