#pragma once

#include "scene/formats/formats.h"

#include <assimp/Importer.hpp>

namespace scoria::scene {

/// assimp's reading of a file that check_mesh_is_whole() has passed and mended. The files that it
/// names are found as those of a scene are.
class ModelImport {
public:
    /// @param with_materials  Whether an OBJ's file of materials is opened.
    ModelImport(const AssetFile& file, bool with_materials);

    /// In triangles. Null if it could not be read.
    const aiScene* model() const { return model_; }
    std::string error() const;

    /// An OBJ's file of materials, if that is not there; assimp goes on in silence without it.
    std::string missing_materials() const;

private:
    class Files;

    const AssetFile& file_;
    Assimp::Importer importer_;
    Files* files_; ///< The importer owns it.
    const aiScene* model_ = nullptr;
};

} // namespace scoria::scene
