#pragma once

// A fragment is what there is of a whole shape within some blocks. Its source has the whole as its
// one part, and the blocks packed into its vertices and indices. Queries see the blocks alone.

#include "geometry/block.h"
#include "geometry/form.h"

namespace scoria {

/// @param from  The whole, or another fragment of it.
ShapeRef make_fragment(const ShapeRef& from, std::span<const Block> blocks, Memory& memory,
                       SimdTarget simd);

/// The shape itself, unless it is a fragment.
ShapeRef whole_of(const ShapeRef& shape);

/// Throws if the source is unsound.
Blocks unpack_blocks(const ShapeSource& source, Memory& memory);

/// It refers to both.
FormRef make_fragment_form(const Shape& whole, const Blocks& blocks, Memory& memory);

} // namespace scoria
