find_package(SDL3 3.4 REQUIRED)

add_library(ice_door_game STATIC
  canvas.c draw.c game.c level.c looks.c meshes.c player.c screen.c script.c)
target_link_libraries(ice_door_game PUBLIC scoria::scoria SDL3::SDL3 m)
scoria_compile_options(ice_door_game)

add_executable(ice-door main.c)
target_link_libraries(ice-door PRIVATE ice_door_game)
scoria_compile_options(ice-door)

# A minute of play would take too long under the sanitizers.
if(SCORIA_BUILD_TESTS AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_executable(ice_door_playthrough playthrough.c)
  target_link_libraries(ice_door_playthrough PRIVATE ice_door_game)
  scoria_compile_options(ice_door_playthrough)
  add_test(NAME Example.IceDoorIsWonOnlyByEveryStep COMMAND ice_door_playthrough)
  set_tests_properties(Example.IceDoorIsWonOnlyByEveryStep PROPERTIES LABELS examples)
endif()
