#pragma once

#include "sandbox/input.h"
#include "sandbox/notices.h"

#include <filesystem>
#include <map>

namespace scoria::sandbox {

struct Action;

/// $XDG_CONFIG_HOME/scoria/bindings.toml, or else under ~/.config. Empty if there is no home.
std::filesystem::path usual_bindings_file();

/// Which input does which action, on each kind of device. Every change is saved at once. Whatever
/// goes wrong with the file is a notice, never a failure.
class Bindings {
public:
    Bindings(std::filesystem::path file, Notices& notices);

    Input input(std::string_view action, Hand hand) const;

    /// The action of a set, or the general one, that has the input. Null if there is none.
    const Action* action(const Input& input, InputSet set = InputSet::none) const;

    /// An action that had this input gets the one that is set free. An empty name unbinds.
    void bind(const Action& wanted, const Input& input);
    void restore_defaults(Hand hand);

    /// Whether there is a file that could not be understood, and so is being left alone.
    bool file_is_spared() const { return file_is_spared_; }
    void overwrite_file();

private:
    /// From action to input. It keeps the actions of other releases too.
    using Table = std::map<std::string, std::string, std::less<>>;
    using Tables = std::array<Table, hands.size()>;

    Tables read_file() const;
    void fill_gaps(Hand hand);
    void save();

    std::filesystem::path file_;
    Notices& notices_;
    Tables tables_;
    bool file_is_spared_ = false;
};

} // namespace scoria::sandbox
