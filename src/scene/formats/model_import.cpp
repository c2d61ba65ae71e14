#include "scene/formats/model_import.h"

#include "scene/files.h"
#include "scene/text.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace scoria::scene {
namespace {

/// Empty if there is none. A pipe or a device is none, since reading it might never end.
std::string file_meant_by(const char* name) {
    for (const std::string& written : {std::string(name), without_percent_codes(name)}) {
        std::error_code ignored;
        if (const auto path = find_file("", written);
            std::filesystem::is_regular_file(path, ignored)) {
            return path.string();
        }
    }
    return {};
}

} // namespace

class ModelImport::Files final : public Assimp::IOSystem {
public:
    explicit Files(const AssetFile& file) : file_(file) {}

    bool Exists(const char* name) const override {
        return name == file_.name || !file_meant_by(name).empty();
    }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (name == file_.name) {
            return new Assimp::MemoryIOStream(
                reinterpret_cast<const std::uint8_t*>(file_.bytes.data()), file_.bytes.size());
        }
        const std::string path = file_meant_by(name);
        Assimp::IOStream* stream = path.empty() ? nullptr : disk_.Open(path.c_str(), mode);
        if (lower_case(name).ends_with(".mtl")) {
            has_materials_ = has_materials_ || stream != nullptr;
            materials_ = materials_.empty() ? name : materials_;
        }
        return stream;
    }

    std::string missing_materials() const { return has_materials_ ? "" : materials_; }

private:
    const AssetFile& file_;
    Assimp::DefaultIOSystem disk_;
    std::string materials_;
    bool has_materials_ = false;
};

ModelImport::ModelImport(const AssetFile& file, bool with_materials)
    : file_(file), files_(new Files(file)) {
    importer_.SetIOHandler(files_);
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    // Only glTF keeps geometry in other files. From memory, none is looked for by the model's name.
    model_ = file.extension.starts_with(".gl") || (with_materials && file.extension == ".obj")
                 ? importer_.ReadFile(file.name, steps)
                 : importer_.ReadFileFromMemory(file.bytes.data(), file.bytes.size(), steps,
                                                file.extension.c_str() + 1);
    model_ = model_ != nullptr && model_->mRootNode != nullptr ? model_ : nullptr;
}

std::string ModelImport::error() const {
    std::string text = importer_.GetErrorString();
    const std::string alias = concat(AI_MEMORYIO_MAGIC_FILENAME, file_.extension);
    if (const std::size_t at = text.find(alias); at != std::string::npos) {
        text.replace(at, alias.size(), file_.name);
    }
    return text;
}

std::string ModelImport::missing_materials() const {
    return files_->missing_materials();
}

} // namespace scoria::scene
