add_library(scoria_bench STATIC
  baseline.cpp bodies.cpp cases.cpp chains.cpp compression.cpp drawing.cpp fire.cpp gpu.cpp
  solids.cpp water.cpp workloads.cpp)
scoria_compile_options(scoria_bench)
target_include_directories(scoria_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scoria_bench PUBLIC scoria::scene PRIVATE scoria_stage)

# The yardstick is built by a command of its own, so that none of the project's flags reach it.
if(SCORIA_BUILD_BASELINE)
  set(baseline ${PROJECT_BINARY_DIR}/bin/pbf_baseline)
  add_custom_command(OUTPUT ${baseline}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/bin
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -O3 -march=native -fopenmp
            ${CMAKE_CURRENT_SOURCE_DIR}/pbf_baseline.cpp -o ${baseline}
    DEPENDS pbf_baseline.cpp VERBATIM)
  configure_file(pbf_baseline.cu ${PROJECT_BINARY_DIR}/bin/pbf_baseline.cu COPYONLY)
  add_custom_target(scoria_baseline DEPENDS ${baseline})
  add_dependencies(scoria_bench scoria_baseline)
endif()
