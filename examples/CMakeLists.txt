add_executable(fill_a_box fill_a_box.c)
scoria_compile_options(fill_a_box)
target_link_libraries(fill_a_box PRIVATE scoria::scoria)

if(SCORIA_BUILD_TESTS)
  # Eight litres lie 5 cm deep in this tank, so their mean height is near 2.5 cm.
  add_test(NAME Example.FillABox COMMAND fill_a_box)
  set_tests_properties(Example.FillABox PROPERTIES
    PASS_REGULAR_EXPRESSION "^1000 particles, at a mean height of 0\\.0[23]"
    LABELS examples)
endif()

if(TARGET scoria::scene)
  add_executable(run_scene run_scene.cpp)
  scoria_compile_options(run_scene)
  target_link_libraries(run_scene PRIVATE scoria::scene)
endif()

# Only with the program, since that needs SDL too.
if(SCORIA_BUILD_CLI)
  add_subdirectory(ice-door)
endif()
