#pragma once

#include "brine/parameters.h"

namespace scoria::brine {

/// A world's spray, as brine has it: of two kinds, each with a lifetime of its own.
struct Secondaries {
    /// Makes room for `most` of them, chosen from up to `budget`. Nothing else allocates.
    void reserve(std::size_t most, std::size_t budget);
    void clear();
    void read(const scoria_spray_view& view, std::size_t most);

    std::vector<Triple> positions;
    std::vector<float> ages;
    std::vector<unsigned char> types;

private:
    std::vector<uint32_t> chosen_;
};

} // namespace scoria::brine
