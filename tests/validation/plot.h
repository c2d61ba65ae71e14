#pragma once

#include <string>

namespace scoria::scene {

/// What a test finds, beside what it should. Points are added to the file that SCORIA_PLOTS names,
/// if it names one, and scripts/validate draws them.
struct Plot {
    std::string page, title, source, x_label, y_label;

    /// A point of a curve.
    void add(double x, double found, double expected) const;

    /// A case by itself, which is drawn as a pair of bars.
    void add(const std::string& label, double found, double expected) const;
};

} // namespace scoria::scene
