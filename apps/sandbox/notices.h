#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace scoria::sandbox {

/// Messages for the window. Warnings and errors go to stderr too.
class Notices {
public:
    enum class Level : std::uint8_t { note, warning, error };

    struct Notice {
        Level level;
        std::string topic, text;
        double seconds_left; ///< Infinite for one that stays until it is withdrawn or dismissed.
    };

    /// Each takes the place of an earlier one on its topic.
    void note(std::string topic, std::string text);
    void warn(std::string topic, std::string text);
    void warn_until_dismissed(std::string topic, std::string text);
    void fail(std::string topic, std::string text);

    void withdraw(const std::string& topic);
    void dismiss_all() { shown_.clear(); }
    void age(double seconds);

    bool has_lasting() const;
    const std::vector<Notice>& shown() const { return shown_; }

private:
    void post(Notice notice);

    std::vector<Notice> shown_;
};

} // namespace scoria::sandbox
