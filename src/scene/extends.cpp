#include "scene/extends.h"

#include "scene/error.h"
#include "scene/files.h"
#include "scene/scene.h"
#include "scene/tables.h"
#include "scene/text.h"

#include <algorithm>

namespace scoria::scene {
namespace {

namespace fs = std::filesystem;

struct Found {
    std::string name;
    const BuiltInScene* built_in = nullptr;
};

// With `skips_own_file`, a user's melt.toml can extend the built-in melt.
Found find_scene(const Field& field, const Assets& assets, bool skips_own_file) {
    std::string wanted;
    field.read(wanted);
    const Place& place = field.value().place;
    const bool is_bare =
        !fs::path(wanted).has_extension() && wanted.find_first_of("/\\") == std::string::npos;
    const std::optional<fs::path> folder = assets.folder_of(place);
    const fs::path file = find_file(folder.value_or(""), is_bare ? wanted + ".toml" : wanted);
    std::error_code ignored;
    const bool is_skipped = is_bare && (!folder || (skips_own_file && place.source &&
                                                    fs::equivalent(file, *place.source, ignored)));
    if (!is_skipped && fs::is_regular_file(file, ignored)) {
        return {file.string()};
    }
    if (!is_bare) {
        field.fail(concat("there is no file ", file.string()));
    }
    std::vector<std::string> names;
    for (const BuiltInScene& scene : built_in_scenes()) {
        if (is_same_name(scene.name, wanted)) {
            return {std::string(scene.name), &scene};
        }
        names.emplace_back(scene.name);
    }
    field.fail(concat("no file beside this one, and no built-in scene, is named ",
                      in_quotes(wanted), "; ", suggest(wanted, names)));
}

void lay_over(Value& under, const Value& over) {
    if (under.type != Value::Type::table || over.type != Value::Type::table) {
        under = over;
        return;
    }
    const auto is_given = [&](const char* key) { return over.find(key) != nullptr; };
    if (std::ranges::any_of(shape_keys, is_given)) {
        for (const char* key : shape_keys) {
            under.erase(key);
        }
    }
    for (const Value& member : over.items) {
        if (Value* old = under.find(member.key)) {
            lay_over(*old, member);
        } else {
            under.put(member.key, member);
        }
    }
}

NameIndex names_in(const Value& list) {
    NameIndex names;
    for (std::size_t index = 0; index < list.items.size(); ++index) {
        if (const Value* name = list.items[index].find("name")) {
            names.add(name->text, index);
        }
    }
    return names;
}

// Each old entry is changed once at most, so that a name given twice is still an error.
void lay_entries_over(Value& under, const Value& over) {
    const NameIndex old_names = names_in(under), new_names = names_in(over);
    std::vector<bool> is_changed(under.items.size());
    for (const Value& entry : over.items) {
        const Value* name = entry.find("name");
        const auto old = name != nullptr ? old_names.find(name->text) : std::nullopt;
        const std::string old_name = old ? under.items[*old].find("name")->text : "";
        // One that has the old name exactly has the first claim to it.
        if (!old || is_changed[*old] || (old_name != name->text && new_names.contains(old_name))) {
            under.items.push_back(entry);
            continue;
        }
        lay_over(under.items[*old], entry);
        under.items[*old].find("name")->text = old_name;
        is_changed[*old] = true;
    }
}

Value extended(Value own, Assets& assets, int depth) {
    const Field field(own.find("extends"), "extends");
    if (!field) {
        return own;
    }
    constexpr int longest_chain = 16;
    if (depth == longest_chain) {
        field.fail(concat("the scenes extend each other in a circle, or over ", longest_chain,
                          " deep; end them at one that extends none"));
    }
    const Found base = find_scene(field, assets, true);
    assets.add_base(base.name, base.built_in == nullptr);
    const std::string text = base.built_in != nullptr ? std::string(base.built_in->text)
                                                      : read_file(base.name, largest_scene);
    Value document = extended(parse_toml(text, base.name), assets, depth + 1);
    own.erase("extends");
    for (const Value& table : own.items) {
        Value* old = document.find(table.key);
        if (old == nullptr) {
            document.put(table.key, table);
        } else if (old->type == Value::Type::array && table.type == Value::Type::array &&
                   !table.items.empty()) {
            lay_entries_over(*old, table);
        } else {
            lay_over(*old, table);
        }
    }
    return document;
}

} // namespace

Value parse_scene(std::string_view text, const std::string& name, Assets& assets) {
    return extended(parse_toml(text, name), assets, 0);
}

std::string read_scene_name(const Field& field, const Assets& assets) {
    return find_scene(field, assets, false).name;
}

} // namespace scoria::scene
