# scoria_embed_shaders(TARGET NAMESPACE [GLSLC FLAGS]): builds the folder shaders/ into the target,
# where NAMESPACE::shader_code gives each file's SPIR-V by its name.
function(scoria_embed_shaders target namespace)
  file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp shaders/*.vert shaders/*.frag)
  foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    set(words ${CMAKE_CURRENT_BINARY_DIR}/${name}.words)
    add_custom_command(OUTPUT ${words}
      COMMAND Vulkan::glslc ${ARGN} -O -Werror -mfmt=c -MD -MF ${name}.d -MT ${name}.words
              ${shader} -o ${name}.words
      DEPENDS ${shader} DEPFILE ${name}.d COMMENT "Building shader ${name}" VERBATIM)
    string(MAKE_C_IDENTIFIER ${name} array)
    string(APPEND shader_arrays "constexpr std::uint32_t ${array}[] =\n#include \"${name}.words\"\n;\n")
    string(APPEND shader_entries "    {\"${name}\", ${array}},\n")
    target_sources(${target} PRIVATE ${words})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders.cpp.in shaders.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders.cpp)
endfunction()
