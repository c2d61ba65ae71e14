# `scoria play`.
find_package(imgui REQUIRED)
find_package(SDL3 3.2.12 REQUIRED)

# Dear ImGui's package may bring SDL 2 for a back end that is not used here. Linked directly, it
# would answer the calls that are meant for SDL 3.
set_target_properties(imgui::imgui PROPERTIES INTERFACE_LINK_LIBRARIES "")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_sandbox STATIC ${sources})
scoria_compile_options(scoria_sandbox)
scoria_precompile(scoria_sandbox)
# Vulkan's structs and the panel's rows are meant to be filled in part.
target_compile_options(scoria_sandbox PRIVATE -Wno-missing-field-initializers)
target_link_libraries(scoria_sandbox PUBLIC scoria_stage PRIVATE SDL3::SDL3 imgui::imgui)
