# Puts the module together in the build folder: links to its sources, _api.py and the library.
find_program(SCORIA_PYTHON python3 REQUIRED)
set(package ${CMAKE_CURRENT_BINARY_DIR}/scoria)
set(header ${PROJECT_SOURCE_DIR}/include/scoria/scoria.h)

file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS scoria/*.py scoria/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

file(GLOB generator CONFIGURE_DEPENDS generate/*.py)
add_custom_command(OUTPUT ${package}/_api.py
  COMMAND ${SCORIA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate/main.py
    ${CMAKE_C_COMPILER} ${header} ${package}/_api.py
  DEPENDS ${generator} ${header}
  VERBATIM)
add_custom_target(python_api DEPENDS ${package}/_api.py)

# The engine's objects are compiled for an executable. They serve for a shared library as well, if
# all that they refer to is bound inside it; and the one file that has thread-local data is
# compiled again here, so that the linker does not take it from the archive.
set(api_objects "$<FILTER:$<TARGET_OBJECTS:scoria>,INCLUDE,/api/[^/]+[.]cpp>")
add_library(python_module MODULE ${PROJECT_SOURCE_DIR}/src/api/boundary.cpp
  "$<FILTER:${api_objects},EXCLUDE,/boundary[.]cpp>")
scoria_engine_options(python_module)
target_link_libraries(python_module PRIVATE scoria::scoria)
target_link_options(python_module PRIVATE -static-libstdc++
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined)
set_target_properties(python_module PROPERTIES
  OUTPUT_NAME scoria LIBRARY_OUTPUT_DIRECTORY ${package})
add_dependencies(python_module python_api)

set(pytest ${SCORIA_PYTHON} -B -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/tests)
add_test(NAME Python.Module COMMAND ${pytest} -k "not experiment")
add_test(NAME Python.DamBreakFollowsTheExperiment COMMAND ${pytest} -k experiment)
set_tests_properties(Python.DamBreakFollowsTheExperiment PROPERTIES
  SKIP_REGULAR_EXPRESSION "1 skipped")
set_tests_properties(Python.Module Python.DamBreakFollowsTheExperiment PROPERTIES
  LABELS python
  ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};CC=${CMAKE_C_COMPILER}")
