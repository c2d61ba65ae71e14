find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder, which mirrors the folder of the same name in src.
function(scoria_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  scoria_engine_options(${folder}_tests)
  # Optimising the assertions any further costs far more than it saves.
  target_compile_options(${folder}_tests PRIVATE $<$<CONFIG:Release>:-O1>)
  if(folder STREQUAL "core")
    scoria_precompile(core_tests <gtest/gtest.h>)
  elseif(SCORIA_PRECOMPILE)
    target_precompile_headers(${folder}_tests REUSE_FROM core_tests)
  endif()
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE SCORIA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE scoria::scoria GTest::gtest_main ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder})
endfunction()

foreach(folder core material geometry body world api)
  scoria_add_tests(${folder})
endforeach()

add_executable(step_a_save step_a_save.cpp)
scoria_compile_options(step_a_save)
target_link_libraries(step_a_save PRIVATE scoria::scoria)

# Jolt's own flags do not go with the precompiled header.
add_executable(jolt_tests jolt/host_test.cpp)
scoria_compile_options(jolt_tests)
target_link_libraries(jolt_tests PRIVATE scoria::scoria Jolt::Jolt GTest::gtest_main)
gtest_discover_tests(jolt_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS jolt)

add_executable(brine_tests brine/brine_test.c)
scoria_compile_options(brine_tests)
target_link_libraries(brine_tests PRIVATE scoria::brine m)
add_test(NAME Brine.FromC COMMAND brine_tests)
set_tests_properties(Brine.FromC PROPERTIES LABELS brine)

if(TARGET scoria::scene)
  add_subdirectory(fuzz)
  # What other builds have in place of Jolt and assimp, compiled here so that it does not fall behind.
  add_library(absent_parts OBJECT ${PROJECT_SOURCE_DIR}/src/rigid/absent/solver.cpp
    ${PROJECT_SOURCE_DIR}/src/scene/formats/absent_readers.cpp)
  scoria_engine_options(absent_parts)
endif()

if(TARGET scoria::render)
  add_library(test_device STATIC support/device.cpp)
  scoria_compile_options(test_device)
  target_include_directories(test_device PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_device PRIVATE scoria::render PUBLIC scoria::scene)
  find_package(assimp REQUIRED)
  find_package(PNG REQUIRED)
  scoria_add_tests(scene test_device assimp::assimp PNG::PNG)
  # Physics against theory and published data. It mirrors no folder in src.
  scoria_add_tests(validation test_device)
  # The smallest of them again, in one process so that lavapipe builds each shader once.
  set(small Coupling.AWeightless* Heat.IceInHot* Heat.Boiling* Melting.IceMelted*
    Stability.FillingTwice* Viscosity.Honey* Weightless.Forces*)
  list(JOIN small : small)
  add_test(NAME Gpu.PassesTheSmallPhysicsTests COMMAND validation_tests --gtest_filter=${small})
  set_tests_properties(Gpu.PassesTheSmallPhysicsTests PROPERTIES
    LABELS gpu ENVIRONMENT SCORIA_TEST_DEVICE=gpu)
endif()

if(TARGET scoria::sound)
  scoria_add_tests(sound scoria::sound)
endif()

if(TARGET scoria_cli)
  find_package(nlohmann_json REQUIRED)
  find_package(GIF REQUIRED)
  find_package(JPEG REQUIRED)
  scoria_add_tests(stage scoria_stage test_device GIF::GIF JPEG::JPEG)
  scoria_add_tests(render scoria_stage test_device)
  scoria_add_tests(gpu scoria_stage test_device)
  scoria_add_tests(cli test_device scoria_bench scoria_stage GIF::GIF nlohmann_json::nlohmann_json)
  target_compile_definitions(cli_tests PRIVATE SCORIA_PROGRAM="$<TARGET_FILE:scoria_cli>")
  add_dependencies(cli_tests scoria_cli)
  add_subdirectory(docs)
  add_subdirectory(releases)
  if(SCORIA_INSTALL AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_test(NAME Package.WorksOnceInstalled
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/try installed ${PROJECT_BINARY_DIR})
  endif()
endif()

if(TARGET scoria_sandbox)
  find_package(SDL3 REQUIRED)
  find_library(SCORIA_XCB xcb REQUIRED)
  find_library(SCORIA_XCB_TEST xcb-xtest REQUIRED)
  scoria_add_tests(sandbox test_device scoria_sandbox SDL3::SDL3 ${SCORIA_XCB} ${SCORIA_XCB_TEST})
  target_compile_definitions(sandbox_tests PRIVATE SCORIA_PROGRAM="$<TARGET_FILE:scoria_cli>")
  add_dependencies(sandbox_tests scoria_cli)
  target_compile_options(sandbox_tests PRIVATE -Wno-missing-field-initializers)
endif()
