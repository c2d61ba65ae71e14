# A later package asks for this, and the next configure would then change every command.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(hwy 1.3 REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

# The engine's layers, lowest first. Each includes only those before it.
set(layers core material geometry body particles solid rigid heat fire water coupling world api brine)

# Compiled once, for the static and the shared library.
add_library(scoria_engine OBJECT)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(scoria_engine PRIVATE ${sources})
endforeach()
scoria_engine_options(scoria_engine)
scoria_precompile(scoria_engine)
target_link_libraries(scoria_engine PRIVATE Threads::Threads)
# Under the sanitizers only the engine runs long enough to repay the optimiser.
target_compile_options(scoria_engine PRIVATE $<$<CONFIG:Sanitize>:-O1>)

# Apart, so that Jolt's definitions and compiler flags reach no other file.
if(SCORIA_WITH_JOLT)
  include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)
  file(GLOB sources CONFIGURE_DEPENDS rigid/jolt/*.cpp)
  add_library(scoria_rigid OBJECT ${sources})
  target_link_libraries(scoria_rigid PRIVATE Jolt::Jolt)
else()
  add_library(scoria_rigid OBJECT rigid/absent/solver.cpp)
endif()
scoria_engine_options(scoria_rigid)

function(scoria_add_engine target kind)
  add_library(${target} ${kind} ${ARGN}
    $<TARGET_OBJECTS:scoria_engine> $<TARGET_OBJECTS:scoria_rigid>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME scoria LINKER_LANGUAGE CXX)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE hwy::hwy Threads::Threads)
  if(SCORIA_WITH_JOLT)
    target_link_libraries(${target} PRIVATE Jolt::Jolt)
  endif()
endfunction()

scoria_add_engine(scoria_static STATIC)
# A project that has enabled only C links with the C compiler, which leaves the C++ runtime out.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(scoria_static INTERFACE "$<$<LINK_LANGUAGE:C>:${cxx_runtime}>")

# Linked only where something asks for it, unless it is to be installed.
if(SCORIA_INSTALL)
  scoria_add_engine(scoria_shared SHARED)
else()
  scoria_add_engine(scoria_shared SHARED EXCLUDE_FROM_ALL)
endif()
# Programs keep working with every later release, so the interface's number never changes.
set_target_properties(scoria_shared PROPERTIES VERSION 1.${PROJECT_VERSION} SOVERSION 1)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The standard library's templates would be exported, hidden or not.
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(scoria_shared PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(scoria_shared PROPERTIES LINK_DEPENDS ${exports})
  # It finds what it needs by itself as it loads, where a game's linker may not look.
  target_link_options(scoria_shared INTERFACE LINKER:--allow-shlib-undefined)
endif()
# Then it loads into a game or an interpreter whose own copy is older than the compiler's.
if(SCORIA_OWN_RUNTIME)
  target_link_options(scoria_shared PRIVATE -static-libstdc++)
endif()

add_library(scoria::static ALIAS scoria_static)
add_library(scoria::shared ALIAS scoria_shared)
# The GPU back end calls into the engine past its API, which only the static library allows.
if(BUILD_SHARED_LIBS AND NOT SCORIA_NEEDS_GPU)
  set(usual scoria_shared)
else()
  set(usual scoria_static)
endif()
add_library(scoria ALIAS ${usual})
add_library(scoria::scoria ALIAS ${usual})

# The same library, for programs that include "brine.h".
add_library(scoria_brine INTERFACE)
add_library(scoria::brine ALIAS scoria_brine)
target_include_directories(scoria_brine INTERFACE ${PROJECT_SOURCE_DIR}/include/scoria)
target_link_libraries(scoria_brine INTERFACE scoria::scoria)
