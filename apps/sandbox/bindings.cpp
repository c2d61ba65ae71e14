#include "sandbox/bindings.h"

#include "sandbox/actions.h"
#include "sandbox/toml_string.h"
#include "scene/error.h"
#include "scene/field.h"
#include "scene/files.h"
#include "scene/text.h"

#include <cstdlib>

namespace scoria::sandbox {
namespace {

using scene::concat;

// New actions need no new version. A new table, or a new name for an input, does.
constexpr std::uint32_t version = 1;

constexpr std::string_view preface =
    "# The bindings of `scoria play`, which rewrites this file when one changes in its panel.\n"
    "# \"\" leaves an action unbound. An action that is left out has its default.\n";

void read_table(const scene::Field& field, Hand hand, auto& bound) {
    if (!field) {
        return;
    }
    scene::Table table(field);
    std::map<std::pair<std::string, InputSet>, std::string> users;
    for (const scene::Value& member : field.value().items) {
        const scene::Field entry = table[member.key];
        Input input{hand, ""};
        entry.read(input.name);
        bound[member.key] = input.name;
        const Action* action = find_action(member.key);
        if (input.name.empty() || action == nullptr) {
            continue;
        }
        if (!exists(input)) {
            entry.fail(concat("a ", hand_names[index_of(hand)], " has no input named ",
                              scene::in_quotes(input.name)));
        }
        if (is_panel_switch(input)) {
            entry.fail(concat(scene::in_quotes(input.name), " is kept for the panel"));
        }
        const auto [user, is_new] = users.emplace(std::pair(input.name, action->set), member.key);
        if (!is_new) {
            entry.fail(concat(scene::in_quotes(input.name), " is bound to ", user->second, " too"));
        }
    }
}

} // namespace

std::filesystem::path usual_bindings_file() {
    // The XDG specification has a relative path ignored.
    const char* config = std::getenv("XDG_CONFIG_HOME");
    if (config != nullptr && *config == '/') {
        return std::filesystem::path(config) / "scoria/bindings.toml";
    }
    const char* home = std::getenv("HOME");
    if (home != nullptr && *home != 0) {
        return std::filesystem::path(home) / ".config/scoria/bindings.toml";
    }
    return {};
}

Bindings::Bindings(std::filesystem::path file, Notices& notices)
    : file_(std::move(file)), notices_(notices) {
    try {
        tables_ = read_file();
    } catch (const scene::InputError& error) {
        file_is_spared_ = true;
        notices_.warn_until_dismissed(
            "bindings file",
            concat(error.what(), ". The default bindings are in use, and the file is left as it ",
                   "is: mend it, or choose \"Overwrite the file\" on the panel's Inputs page"));
    }
    for (const Hand hand : hands) {
        fill_gaps(hand);
    }
}

Bindings::Tables Bindings::read_file() const {
    Tables tables;
    std::error_code ignored;
    if (std::filesystem::status(file_, ignored).type() == std::filesystem::file_type::not_found) {
        return tables;
    }
    constexpr std::size_t largest_file = std::size_t{1} << 20;
    const scene::Value document =
        scene::parse_toml(scene::read_file(file_, largest_file), file_.string());
    scene::Table root(scene::Field(&document, ""));
    if (!root["version"]) {
        throw scene::InputError(concat(file_.string(), ": it has no line version = ", version));
    }
    std::uint32_t found = 0;
    root["version"].read(found, {1, UINT32_MAX});
    if (found > version) {
        root["version"].fail(
            concat("found ", found, ", from a newer Scoria; this one reads up to ", version));
    }
    for (const Hand hand : hands) {
        read_table(root[hand_names[index_of(hand)]], hand, tables[index_of(hand)]);
    }
    root.finish();
    return tables;
}

// A default never takes an input that the user has given to something else.
void Bindings::fill_gaps(Hand hand) {
    Table& table = tables_[index_of(hand)];
    for (const Action& missing : actions()) {
        if (!table.contains(missing.name)) {
            const Input usual{hand, std::string(missing.usual[index_of(hand)])};
            const Action* general = action(usual);
            const bool is_taken =
                action(usual, missing.set) != nullptr ||
                (general != nullptr && general->usual[index_of(hand)] != usual.name);
            table.emplace(missing.name, is_taken ? "" : usual.name);
        }
    }
}

Input Bindings::input(std::string_view action, Hand hand) const {
    return {hand, tables_[index_of(hand)].at(std::string(action))};
}

const Action* Bindings::action(const Input& input, InputSet set) const {
    for (const auto& [name, bound] : tables_[index_of(input.hand)]) {
        const Action* found = !bound.empty() && bound == input.name ? find_action(name) : nullptr;
        if (found != nullptr && found->set == set) {
            return found;
        }
    }
    return nullptr;
}

void Bindings::bind(const Action& wanted, const Input& input) {
    Table& table = tables_[index_of(input.hand)];
    std::string& bound = table.at(std::string(wanted.name));
    if (const Action* other = action(input, wanted.set); other != nullptr && other != &wanted) {
        table.at(std::string(other->name)) = bound;
        notices_.note("binding", concat(scene::in_quotes(other->label), " had that, and ",
                                        bound.empty() ? "is now unbound" : "they have swapped"));
    }
    bound = input.name;
    save();
}

void Bindings::restore_defaults(Hand hand) {
    std::erase_if(tables_[index_of(hand)],
                  [](const auto& entry) { return find_action(entry.first) != nullptr; });
    fill_gaps(hand);
    save();
}

void Bindings::save() {
    // A slip in an editor, or a newer release, may have changed the file since it was read.
    try {
        read_file();
    } catch (const scene::InputError&) {
        file_is_spared_ = true;
    }
    if (file_is_spared_) {
        notices_.warn("bindings not saved",
                      concat(file_.string(), " could not be read, so this change lasts until you ",
                             "quit; to keep it, choose \"Overwrite the file\""));
    } else {
        overwrite_file();
    }
}

void Bindings::overwrite_file() {
    std::string text = concat(preface, "version = ", version, "\n");
    for (const Hand hand : hands) {
        text += concat("\n[", hand_names[index_of(hand)], "]\n");
        for (const auto& [name, bound] : tables_[index_of(hand)]) {
            text += concat(find_action(name) != nullptr ? name : toml_string(name), " = ",
                           toml_string(bound), "\n");
        }
    }
    try {
        if (file_.empty()) {
            throw std::runtime_error("neither XDG_CONFIG_HOME nor HOME names a folder");
        }
        scene::make_folder(file_.parent_path());
        scene::OutputFile output(file_);
        output.write(text);
        output.commit();
        file_is_spared_ = false;
        notices_.withdraw("bindings file");
        notices_.withdraw("bindings not saved");
    } catch (const std::runtime_error& error) {
        notices_.warn("bindings not saved", concat("the bindings were not saved: ", error.what()));
    }
}

} // namespace scoria::sandbox
