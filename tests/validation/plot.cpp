#include "validation/plot.h"

#include "scene/text.h"

#include <cstdlib>
#include <fstream>

namespace scoria::scene {

void Plot::add(double x, double found, double expected) const {
    add(to_text(x), found, expected);
}

void Plot::add(const std::string& label, double found, double expected) const {
    if (const char* path = std::getenv("SCORIA_PLOTS")) {
        // In one write, since other tests append to it at the same time.
        std::ofstream(path, std::ios::app)
            << concat(page, "\t", title, "\t", source, "\t", x_label, "\t", y_label, "\t", label,
                      "\t", found, "\t", expected, "\n");
    }
}

} // namespace scoria::scene
