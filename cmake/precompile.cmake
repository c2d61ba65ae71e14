# The standard headers take longer to read than most of the project's files take to compile.
include(CMakeDependentOption)

# A compiler cache and precompiled headers get in each other's way.
cmake_dependent_option(SCORIA_PRECOMPILE "Precompile the standard headers" ${PROJECT_IS_TOP_LEVEL}
  "NOT CMAKE_CXX_COMPILER_LAUNCHER" OFF)
# With this off, the code that other projects build gets only the headers that nearly all of it
# includes anyway, so that a missing include shows.
cmake_dependent_option(SCORIA_PRECOMPILE_LIBRARIES "All of them for the libraries in src too" ON
  "SCORIA_PRECOMPILE" OFF)

# scoria_precompile(TARGET [MORE HEADERS]). It pays from about five files on.
function(scoria_precompile target)
  set(libraries ${PROJECT_SOURCE_DIR}/src)
  cmake_path(IS_PREFIX libraries ${CMAKE_CURRENT_SOURCE_DIR} is_library)
  if(NOT SCORIA_PRECOMPILE)
    return()
  endif()
  set(headers <algorithm> <array> <atomic> <chrono> <cmath> <cstring> <filesystem> <functional>
    <map> <memory> <memory_resource> <numeric> <optional> <span> <string> <unordered_map> <variant>
    <vector> ${ARGN})
  if(is_library AND NOT SCORIA_PRECOMPILE_LIBRARIES)
    set(headers <algorithm> <atomic> <chrono> <cmath> <memory> <memory_resource> <string> <vector>)
  endif()
  list(TRANSFORM headers REPLACE "(.+)>" "$<$<COMPILE_LANGUAGE:CXX>:\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()
