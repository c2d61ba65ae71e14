// What lets a header of laws be read both as C++ and as a shader, which has no doubles.

#ifndef SCORIA_CORE_LAW_H
#define SCORIA_CORE_LAW_H

#ifdef __cplusplus

#include <algorithm>
#include <cmath>

#define SCORIA_LAW inline constexpr
#define SCORIA_RULE inline
#define SCORIA_LAWS_OF(name) \
    namespace scoria::name { \
    using std::clamp;        \
    using std::floor;        \
    using std::max;          \
    using std::min;          \
    using std::sqrt;
#define SCORIA_END_OF_LAWS }

#else

#define SCORIA_LAW const
#define SCORIA_RULE
#define SCORIA_LAWS_OF(name)
#define SCORIA_END_OF_LAWS
#define double float
#define unsigned uint

#endif

#endif
