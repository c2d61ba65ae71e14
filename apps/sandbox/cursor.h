#pragma once

#include "sandbox/tools.h"
#include "sandbox/viewer.h"

namespace scoria::sandbox {

/// The player's hand in the world.
class Cursor {
public:
    static constexpr double least_size = 0.25, most_size = 4;

    /// In halves of the picture's height, from its centre to the right and up.
    void place(double x, double y);
    void move(double right, double up, double aspect);

    /// Finds what it points at, and uses the tool while `is_used`. A failure is a notice.
    void update(const Session& session, const Viewer& viewer, bool is_used, Notices& notices);

    /// Ends the stroke, and begins no other until the tool has been released.
    void let_go();

    void cycle_tool(int direction);
    void cycle_liquid(int direction);
    void grow(double factor);

    const Tool& tool() const { return tools()[tool_]; }
    const std::string& liquid() const { return liquids_[liquid_].name; }
    bool awaits_release() const { return awaits_release_; }
    bool is_in_use() const { return static_cast<bool>(stroke_); }

    /// As of the latest update, and good until the session next changes.
    const Touch& touch() const { return touch_; }

    /// Multiples of what suits the scene.
    double size = 1, strength = 1;

private:
    void list_liquids(const scene::Simulation& simulation);
    void take_scenes_tool(const Session& session);
    void aim(const Session& session, const Viewer& viewer);

    double x_ = 0, y_ = 0;
    std::size_t tool_ = 0, liquid_ = 0;
    std::vector<scene::MaterialSpec> liquids_;
    std::uint64_t worlds_ = 0;
    std::string scenes_tool_;
    Touch touch_;
    Stroke stroke_;
    scoria_vec3 anchor_{}; ///< Where the stroke began.
    scoria_body ground_{};
    bool awaits_release_ = false;
};

} // namespace scoria::sandbox
