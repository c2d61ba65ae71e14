cmake_minimum_required(VERSION 3.25)
project(scoria VERSION 0.1.0 LANGUAGES C CXX)

option(SCORIA_BUILD_TESTS "Build the tests" OFF)
option(SCORIA_FATAL_WARNINGS "Treat compiler warnings as errors" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(cmake/compile_options.cmake)

add_subdirectory(src)

if(SCORIA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
