#pragma once

// What each thing that can happen to a solid sounds like.

#include "sound/signal.h"
#include "sound/solid.h"

namespace scoria::sound {

/// The level, from 1 m away, of what takes this many joules. Blows range over 100 dB, which is
/// squeezed into 60.
double level_of(double energy);

/// @param impulse, speed  As in an impact's event; above zero.
Sound impact(const Solid& one, const Solid& other, double impulse, double speed, Random& random);

/// All the cracks of one body in one step.
Sound crash(const Solid& solid, double energy, std::size_t pieces, Random& random);

/// A piece that rings as it flies off, some time after the crash.
Sound tinkle(const Solid& piece, double energy, Random& random);

/// A joint that gives way.
Sound snap(double energy, Random& random);

} // namespace scoria::sound
