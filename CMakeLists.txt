cmake_minimum_required(VERSION 3.25)
project(scoria VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Things that flow, melt, freeze, burn, bend, dent and break, in real time")

# A project that embeds Scoria gets the core alone, which needs only Highway and Jolt.
option(SCORIA_BUILD_SCENE "Build the scene library" ${PROJECT_IS_TOP_LEVEL})
option(SCORIA_BUILD_GPU "Build the GPU back end, which needs Vulkan" OFF)
option(SCORIA_BUILD_RENDER "Build the renderer, which needs Vulkan" OFF)
option(SCORIA_BUILD_SOUND "Build the sound library" OFF)
option(SCORIA_BUILD_CLI "Build the scoria program, and the libraries that it needs"
  ${SCORIA_BUILD_SCENE})
option(SCORIA_WITH_JOLT "Dynamic bodies and joints, which need Jolt" ON)
option(SCORIA_WITH_MODELS "Meshes and height fields in scenes, which need assimp and libpng" ON)
option(SCORIA_INSTALL "Give cmake --install the rules for Scoria" ${PROJECT_IS_TOP_LEVEL})
option(SCORIA_OWN_RUNTIME "Give the shared library its own copy of libstdc++" OFF)
option(SCORIA_BUILD_BASELINE "Build the yardstick for scoria bench, which needs OpenMP" ON)
option(SCORIA_BUILD_TESTS "Build the tests" OFF)
option(SCORIA_BUILD_FUZZERS "With the tests, build the fuzzers, which need Clang" OFF)
option(SCORIA_FATAL_WARNINGS "Treat compiler warnings as errors" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The linker does not escape spaces in its list of inputs, and such a checkout would always relink.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
include(GNUInstallDirs)
include(cmake/compile_options.cmake)
include(cmake/precompile.cmake)
include(cmake/shaders.cmake)

if(SCORIA_BUILD_GPU OR SCORIA_BUILD_RENDER OR SCORIA_BUILD_CLI)
  set(SCORIA_NEEDS_GPU ON)
endif()

add_subdirectory(src)

if(SCORIA_BUILD_SCENE OR SCORIA_BUILD_CLI)
  add_subdirectory(src/scene)
endif()

if(SCORIA_NEEDS_GPU)
  add_subdirectory(src/gpu)
endif()

if(SCORIA_BUILD_RENDER OR SCORIA_BUILD_CLI)
  add_subdirectory(src/render)
endif()

if(SCORIA_BUILD_SOUND OR SCORIA_BUILD_CLI)
  add_subdirectory(src/sound)
endif()

if(SCORIA_BUILD_CLI)
  add_subdirectory(bench)
  add_subdirectory(apps/stage)
  add_subdirectory(apps/sandbox)
  add_subdirectory(apps/cli)
endif()

if(SCORIA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # A library with sanitizers cannot be loaded into an interpreter that has none.
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    add_subdirectory(python)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
endif()

if(SCORIA_INSTALL)
  include(cmake/install.cmake)
endif()
