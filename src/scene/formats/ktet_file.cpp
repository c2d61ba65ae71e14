// .ktet.json: {"vertices": [[x, y, z], ...], "tets": [[a, b, c, d], ...]}, counted from 0.

#include "scene/formats/formats.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace scoria::scene {
namespace {

using Json = nlohmann::json;

const Json& rows_of(const AssetFile& file, const Json& document, const char* key,
                    std::size_t width) {
    const auto rows = document.find(key);
    if (rows == document.end() || !rows->is_array() || rows->empty()) {
        file.fail(concat("it has no ", key, "; it needs the lists \"vertices\" and \"tets\""));
    }
    for (std::size_t i = 0; i < rows->size(); ++i) {
        const Json& row = (*rows)[i];
        if (!row.is_array() || row.size() != width ||
            !std::all_of(row.begin(), row.end(), [](const Json& n) { return n.is_number(); })) {
            file.fail(concat(key, "[", i, "] must be a list of ", width, " numbers"));
        }
    }
    return *rows;
}

} // namespace

TetMesh read_ktet(const AssetFile& file) {
    check_json_size(file, file.bytes, most_triangles);
    Json document;
    try {
        // The library would keep the second of two lists, and say nothing.
        std::set<std::string> keys;
        document = Json::parse(file.bytes, [&](int depth, Json::parse_event_t event, Json& key) {
            if (depth == 1 && event == Json::parse_event_t::key &&
                !keys.insert(key.get<std::string>()).second) {
                file.fail(concat("it has ", key.dump(), " twice; keep one"));
            }
            return true;
        });
    } catch (const Json::exception& error) {
        file.fail(concat("it is cut off, or not JSON: ", error.what()));
    }
    TetMesh mesh;
    for (const Json& row : rows_of(file, document, "vertices", 3)) {
        mesh.vertices.push_back({row[0].get<double>(), row[1].get<double>(), row[2].get<double>()});
    }
    for (const Json& row : rows_of(file, document, "tets", 4)) {
        std::array<std::uint32_t, 4> tet{};
        for (std::size_t corner = 0; corner < tet.size(); ++corner) {
            const auto index = row[corner].get<double>();
            if (index < 0 || index >= static_cast<double>(mesh.vertices.size()) ||
                index != std::floor(index)) {
                file.fail(concat("tets[", mesh.tets.size(), "] has the index ", index,
                                 "; it must be a whole number from 0 to ",
                                 mesh.vertices.size() - 1));
            }
            tet[corner] = static_cast<std::uint32_t>(index);
        }
        mesh.tets.push_back(tet);
    }
    return mesh;
}

} // namespace scoria::scene
