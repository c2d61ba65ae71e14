# Events in, samples out. This library uses only Scoria's public headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_sound STATIC ${sources})
add_library(scoria::sound ALIAS scoria_sound)
scoria_compile_options(scoria_sound)
target_include_directories(scoria_sound PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scoria_sound PUBLIC scoria::scoria)
