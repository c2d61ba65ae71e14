# The Vulkan renderer. This library uses only Scoria's public headers.
find_package(glm REQUIRED GLOBAL)
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc GLOBAL)

# Each shader becomes a list of words that shaders.cpp includes.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp shaders/*.vert shaders/*.frag)
set(shader_entries "")
set(shader_words "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  set(words ${CMAKE_CURRENT_BINARY_DIR}/${name}.words)
  add_custom_command(OUTPUT ${words}
    COMMAND Vulkan::glslc --target-env=vulkan1.3 -O -Werror -mfmt=c -MD -MF ${name}.d -MT ${name}.words
            ${shader} -o ${name}.words
    DEPENDS ${shader} DEPFILE ${name}.d COMMENT "Building shader ${name}" VERBATIM)
  string(MAKE_C_IDENTIFIER ${name} array)
  string(APPEND shader_arrays "constexpr std::uint32_t ${array}[] =\n#include \"${name}.words\"\n;\n")
  string(APPEND shader_entries "    {\"${name}\", ${array}},\n")
  list(APPEND shader_words ${words})
endforeach()
configure_file(shaders.cpp.in shaders.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_render STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/shaders.cpp ${shader_words})
add_library(scoria::render ALIAS scoria_render)
scoria_compile_options(scoria_render)
scoria_precompile(scoria_render)
# Vulkan's structs are meant to be filled in part, and the rest left zero.
target_compile_options(scoria_render PRIVATE -Wno-missing-field-initializers)
target_include_directories(scoria_render PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scoria_render
  PUBLIC scoria::scoria Vulkan::Vulkan glm::glm-header-only
  PRIVATE ${CMAKE_DL_LIBS})
