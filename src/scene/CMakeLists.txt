# Scenes in, reports and frames out. This library uses only Scoria's public headers.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

# Each file in scenes/ becomes a built-in scene, under its own name.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})
set(scene_entries "")
foreach(file IN LISTS scene_files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND scene_entries "    {\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(built_in_scenes.cpp.in built_in_scenes.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(SCORIA_WITH_MODELS)
  find_package(assimp REQUIRED)
  find_package(PNG REQUIRED)
  set(readers assimp::assimp PNG::PNG)
  list(FILTER sources EXCLUDE REGEX "/absent_readers[.]cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/(mesh_file|height_file|model_import)[.]cpp$")
endif()
add_library(scoria_scene STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.cpp)
add_library(scoria::scene ALIAS scoria_scene)
scoria_compile_options(scoria_scene)
scoria_precompile(scoria_scene)
target_include_directories(scoria_scene PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scoria_scene
  PUBLIC scoria::scoria
  PRIVATE ${readers} nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
