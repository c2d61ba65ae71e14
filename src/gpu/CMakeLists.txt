# The particle solver on Vulkan compute. It is part of the engine, and sees its private headers.
find_package(Vulkan 1.2 REQUIRED COMPONENTS glslc GLOBAL)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_gpu STATIC ${sources})
add_library(scoria::gpu ALIAS scoria_gpu)
scoria_embed_shaders(scoria_gpu scoria::gpu --target-env=vulkan1.2 -I ${PROJECT_SOURCE_DIR}/src)
scoria_engine_options(scoria_gpu)
scoria_precompile(scoria_gpu)
# Vulkan's structs are meant to be filled in part, and the rest left zero.
target_compile_options(scoria_gpu PRIVATE -Wno-missing-field-initializers)
target_link_libraries(scoria_gpu PUBLIC scoria::scoria Vulkan::Vulkan)
