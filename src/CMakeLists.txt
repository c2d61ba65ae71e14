# A later package asks for this, and the next configure would then change every command.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(hwy 1.3 REQUIRED GLOBAL)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)

# The engine's layers, lowest first. Each includes only those before it.
set(layers core material geometry body particles solid rigid heat fire water coupling world api brine)

add_library(scoria)
add_library(scoria::scoria ALIAS scoria)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(scoria PRIVATE ${sources})
endforeach()
scoria_engine_options(scoria)
scoria_precompile(scoria)
# Under the sanitizers only the engine runs long enough to repay the optimiser.
target_compile_options(scoria PRIVATE $<$<CONFIG:Sanitize>:-O1>)
target_include_directories(scoria PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(scoria PRIVATE Threads::Threads)
# A project that has enabled only C links with the C compiler, which leaves the C++ runtime out.
target_link_libraries(scoria INTERFACE "$<$<LINK_LANGUAGE:C>:${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES}>")

# Apart, so that Jolt's definitions and compiler flags reach no other file.
file(GLOB sources CONFIGURE_DEPENDS rigid/jolt/*.cpp)
add_library(scoria_jolt OBJECT ${sources})
scoria_engine_options(scoria_jolt)
set_target_properties(scoria_jolt PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(scoria_jolt PRIVATE Jolt::Jolt)
target_sources(scoria PRIVATE $<TARGET_OBJECTS:scoria_jolt>)
target_link_libraries(scoria PRIVATE $<LINK_ONLY:Jolt::Jolt>)

# The same library, for programs that include "brine.h".
add_library(scoria_brine INTERFACE)
add_library(scoria::brine ALIAS scoria_brine)
target_include_directories(scoria_brine INTERFACE ${PROJECT_SOURCE_DIR}/include/scoria)
target_link_libraries(scoria_brine INTERFACE scoria)
