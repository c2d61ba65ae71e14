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

add_custom_command(OUTPUT ${package}/libscoria.so
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:scoria_shared> ${package}/libscoria.so
  DEPENDS scoria_shared VERBATIM)
add_custom_target(python_module ALL DEPENDS ${package}/libscoria.so)
add_dependencies(python_module python_api)

set(pytest ${SCORIA_PYTHON} -B -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/tests)
add_test(NAME Python.Module COMMAND ${pytest} -k "not experiment")
add_test(NAME Python.DamBreakFollowsTheExperiment COMMAND ${pytest} -k experiment)
set_tests_properties(Python.DamBreakFollowsTheExperiment PROPERTIES
  SKIP_REGULAR_EXPRESSION "1 skipped")
set_tests_properties(Python.Module Python.DamBreakFollowsTheExperiment PROPERTIES
  LABELS python
  ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};CC=${CMAKE_C_COMPILER}")
