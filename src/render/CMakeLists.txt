# The Vulkan renderer. This library uses only Scoria's public headers.
find_package(glm REQUIRED GLOBAL)
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc GLOBAL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_render STATIC ${sources})
add_library(scoria::render ALIAS scoria_render)
scoria_embed_shaders(scoria_render scoria::render --target-env=vulkan1.3)
scoria_compile_options(scoria_render)
scoria_precompile(scoria_render)
# Vulkan's structs are meant to be filled in part, and the rest left zero.
target_compile_options(scoria_render PRIVATE -Wno-missing-field-initializers)
target_include_directories(scoria_render PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scoria_render
  PUBLIC scoria::gpu glm::glm-header-only
  PRIVATE ${CMAKE_DL_LIBS})
