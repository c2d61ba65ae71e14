#include "scene/scene.h"

#include "scene/error.h"
#include "scene/extends.h"
#include "scene/files.h"
#include "scene/tables.h"
#include "scene/text.h"

#include <algorithm>
#include <unordered_set>

namespace scoria::scene {
namespace {

// Entries with no name get one, such as "body2", by which settings and saves can find them.
void name_entries(Value& list, std::string_view kind) {
    std::unordered_set<std::string> taken;
    for (const Value& entry : list.items) {
        if (const Value* name = entry.find("name")) {
            taken.insert(name->text);
        }
    }
    for (std::size_t index = 0; index < list.items.size(); ++index) {
        Value& entry = list.items[index];
        if (entry.type == Value::Type::table && entry.find("name") == nullptr) {
            Value name;
            name.type = Value::Type::text;
            name.place = name.key_place = entry.place;
            name.text = concat(kind, index + 1);
            while (taken.contains(name.text)) {
                name.text += '_';
            }
            entry.put("name", std::move(name));
        }
    }
}

// Gives the tree every list, even if empty, and every entry a name.
void complete_lists(Value& document) {
    for (const TableKind& kind : table_kinds()) {
        Value* list = document.find(kind.name);
        if (kind.is_list && list == nullptr) {
            document.put(std::string(kind.name), {}).type = Value::Type::array;
        } else if (kind.is_list && list->type == Value::Type::array) {
            name_entries(*list, kind.name);
        }
    }
}

void check_count(const Field& list, std::size_t count, std::size_t most, std::string_view things) {
    if (count > most) {
        list.fail(concat("it has ", count, " ", things, ", over the limit of ", most));
    }
}

NameIndex index_names(const Field& list, std::size_t most) {
    NameIndex indices;
    const std::string form = concat("a list of tables, each begun with [[", list.path(), "]]");
    check_count(list, list.value().items.size(), most, "entries");
    for (const Field& entry : list.items(form)) {
        const Field field = Table(entry)["name"];
        std::string name;
        field.read(name);
        if (name.empty() ||
            std::ranges::any_of(name, [](char c) { return static_cast<unsigned char>(c) < ' '; })) {
            field.fail("a name must be one line of text, and not empty");
        }
        const std::size_t next = indices.size();
        if (const std::size_t first = indices.add(name, next); first != next) {
            field.fail(concat("the name ", in_quotes(name), " is taken by the ", list.path(),
                              " at ", list.value().items[first].place.text(),
                              "; give each its own"));
        }
    }
    return indices;
}

std::uint64_t fingerprint_of(Value document, const Assets& assets) {
    document.erase("description");
    document.erase("view");
    document.erase("spawn");
    document.erase("control");
    document.erase("readout");
    if (Value* world = document.find("world")) {
        world->erase("duration");
    }
    std::erase_if(document.items, [](const Value& table) { return table.items.empty(); });
    Fingerprint fingerprint;
    fingerprint.add(document);
    assets.add_to(fingerprint);
    return fingerprint.value();
}

const MaterialSpec& material_named(const std::string& text, const Setting& setting,
                                   const Specs& specs) {
    Value name = Value::of(text);
    name.place = setting.place;
    return *read_material_name(Field(&name, setting.key_text()), specs);
}

// The name under which [materials] has the setting's key, or else its material. A misspelt one is
// refused, since it would add a row that nothing is made of.
std::string material_key(const Value* table, const Setting& setting, const Specs& specs) {
    if (setting.key.size() < 3) {
        throw InputError(concat(setting.where(),
                                ": this is a whole table; name one key, as materials.NAME.KEY"));
    }
    const MaterialSpec& wanted = material_named(setting.key[1], setting, specs);
    std::string key = wanted.name;
    for (const Value& row : table != nullptr ? std::span(table->items) : std::span<const Value>()) {
        const MaterialSpec& other = material_named(row.key, setting, specs);
        if (other.substance == wanted.substance && row.find(setting.key[2]) != nullptr) {
            return row.key;
        }
        key = &other == &wanted ? row.key : key;
    }
    return key;
}

// The vector that the setting is for a component of, if the tree leaves that to its default.
std::optional<Setting> lacking_vector(Setting setting, const Value& document) {
    const std::string part = setting.key.back();
    setting.key.pop_back();
    const bool is_component = setting.key.size() > 1 && (part == "0" || part == "1" || part == "2");
    return is_component && find_value(document, setting) == nullptr ? std::optional(setting)
                                                                    : std::nullopt;
}

const TableKind& table_of(const Setting& setting) {
    const TableKind* kind = find_table_kind(setting.key.front());
    if (kind == nullptr) {
        std::vector<std::string> names;
        for (const TableKind& other : table_kinds()) {
            names.emplace_back(other.name);
        }
        throw InputError(concat(setting.where(), ": unknown table ", in_quotes(setting.key.front()),
                                "; ", suggest(setting.key.front(), names)));
    }
    if (setting.key.size() <= (kind->is_list ? 2U : 1U)) {
        throw InputError(concat(setting.where(), ": this is a whole table; name one key, as ",
                                kind->name, kind->is_list ? ".NAME.KEY" : ".KEY"));
    }
    return *kind;
}

} // namespace

bool can_change_while_running(const Setting& setting) {
    const TableKind& kind = table_of(setting);
    return kind.update != nullptr && kind.is_live(setting.key[kind.is_list ? 2 : 1]);
}

Scene Scene::load(const std::string& file_or_name, std::span<const Setting> settings) {
    // A folder does not hide a built-in scene: `run pour --out pour` must work twice.
    const std::filesystem::path path(file_or_name);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored) || std::filesystem::is_directory(path, ignored)) {
        std::vector<std::string> names;
        for (const BuiltInScene& scene : built_in_scenes()) {
            if (is_same_name(scene.name, file_or_name)) {
                return {scene.text, std::string(scene.name), settings};
            }
            names.emplace_back(scene.name);
        }
        if (!path.has_extension() && !path.has_parent_path()) {
            throw InputError(concat(file_or_name, ": no file or built-in scene has this name; ",
                                    suggest(file_or_name, names)));
        }
    }
    if (const std::string_view key = model_key(path); !key.empty()) {
        throw InputError(concat(file_or_name,
                                ": this is a model, not a scene; name it in a scene's ",
                                "[[body]] with the key ", key, ", or open it with `scoria play`"));
    }
    const std::string text = read_file(path, largest_scene);
    Scene scene(text, file_or_name, settings, Assets(path.parent_path()));
    if (text.empty()) {
        scene.specs_.warnings.push_back(concat(file_or_name, ": the file is empty"));
    }
    return scene;
}

Scene::Scene(std::string_view text, std::string name, std::span<const Setting> settings,
             Assets assets)
    : name_(std::move(name)), assets_(std::move(assets)),
      document_(parse_scene(text, name_, assets_)) {
    read_with(settings);
    check_controls(text, settings);
}

Scene Scene::with(std::span<const Setting> settings) const {
    Scene changed = *this;
    changed.specs_ = {};
    changed.read_with(settings);
    changed.specs_.controls = specs_.controls;
    return changed;
}

void Scene::read_with(std::span<const Setting> settings) {
    complete_lists(document_);
    for (const Setting& setting : settings) {
        if (lacking_vector(setting, document_)) {
            read_all();
            write_out_default(setting);
            specs_ = {};
        }
        apply(setting, document_);
        complete_lists(document_);
    }
    read_all();
    fingerprint_ = fingerprint_of(document_, assets_);
}

// So that there is a vector to set a component of.
void Scene::write_out_default(const Setting& component) {
    if (std::optional<Setting> vector = lacking_vector(component, document_)) {
        vector->value = value_at(*vector);
        if (!vector->value || vector->value->type != Value::Type::array) {
            throw InputError(concat(component.where(), ": the scene has no vector ",
                                    vector->key_text(), "; set that as a whole"));
        }
        vector->value->place = component.place;
        apply(*vector, document_);
    }
}

void Scene::read_all() {
    scoria_world_def_init(&specs_.world);
    specs_.world_where = name_;

    // An unknown table is reported first, as it may be why another refers to something missing.
    Table root(Field(&document_, ""));
    root["description"].read(specs_.description);
    if (const Field base = root["extends"]) {
        base.fail("only a scene's own file can say what it extends");
    }
    for (const TableKind& kind : table_kinds()) {
        root[kind.name];
    }
    root.finish();

    for (const TableKind& kind : table_kinds()) {
        if (kind.is_list) {
            names_[kind.name] = index_names(root[kind.name], kind.most);
        }
    }
    specs_.body_indices = names_.at("body");
    for (const TableKind& kind : table_kinds()) {
        const std::size_t count = kind.is_list ? names_.at(kind.name).size() : 1;
        for (std::size_t index = 0; index < count; ++index) {
            read(kind, index);
        }
    }
    const auto grid_fills =
        std::ranges::count(specs_.liquids, SCORIA_SOLVER_GRID, &LiquidSpec::solver);
    check_count(root["liquid"], static_cast<std::size_t>(grid_fills), most_grid_fills,
                "fills of grid water");
}

void Scene::read(const TableKind& kind, std::size_t index) {
    const Value* value = document_.find(kind.name);
    std::string path(kind.name);
    if (kind.is_list) {
        value = &value->items[index];
        path += concat(".", value->find("name")->text);
    }
    Table table(Field(value, path));
    kind.read(table, {specs_, assets_}, index);
}

Scene::Change Scene::change(const Setting& setting) {
    if (!can_change_while_running(setting)) {
        throw InputError(concat(setting.where(), ": this cannot change while the scene runs; ",
                                "give it in the scene, or with --set"));
    }
    return edit(setting);
}

// Gives the key the scene's own name for the entry that it means, and returns that one's index.
std::size_t Scene::resolve_entry(const TableKind& kind, Setting& setting) const {
    const Value* table = document_.find(kind.name);
    if (kind.is_list) {
        const std::optional<std::size_t> named = names_.at(kind.name).find(setting.key[1]);
        const std::size_t index = named ? *named : find_item(*table, setting, 1);
        setting.key[1] = table->items[index].find("name")->text;
        return index;
    }
    if (kind.name == "materials") {
        setting.key[1] = material_key(table, setting, specs_);
    }
    return 0;
}

Scene::Change Scene::edit(Setting setting) {
    const TableKind& kind = table_of(setting);
    const std::size_t index = resolve_entry(kind, setting);

    // A bad key may leave tables behind that were made on the way to it, so all is put back.
    if (document_.find(kind.name) == nullptr) {
        document_.put(std::string(kind.name), {}).place = setting.place;
    }
    Value& table = *document_.find(kind.name);
    Value& edited = kind.is_list ? table.items[index] : table;
    const Value before = edited;

    // A slider may change a key every frame, so only the warnings of loading are kept.
    const std::size_t warning_count = specs_.warnings.size();
    try {
        const std::size_t first = kind.is_list ? 2 : 1;
        Setting undo{setting.key, {}, setting.place};
        undo.key.resize(kind.name == "materials" ? 3 : first + 1);
        if (const Value* value = find_value(before, undo, first)) {
            undo.value = *value;
        }
        write_out_default(setting);
        apply(setting, edited, first);
        read(kind, index);
        specs_.warnings.resize(warning_count);
        return {&kind, index, std::move(undo)};
    } catch (const InputError&) {
        edited = before;
        read(kind, index);
        specs_.warnings.resize(warning_count);
        throw;
    }
}

} // namespace scoria::scene
