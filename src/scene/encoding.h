#pragma once

#include <string>

namespace scoria::scene {

/// Turns text as people save it into UTF-8 with no byte-order mark: from UTF-16 that has one, and
/// with line feeds where it has only carriage returns. Bytes that are not such text stay as they
/// are.
void make_plain_text(std::string& bytes);

} // namespace scoria::scene
