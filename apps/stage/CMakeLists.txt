# What the commands that show a scene share.
find_package(assimp REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scoria_stage STATIC ${sources})
scoria_compile_options(scoria_stage)
scoria_precompile(scoria_stage)
target_include_directories(scoria_stage PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(scoria_stage
  PUBLIC scoria::scene scoria::render scoria::sound
  PRIVATE assimp::assimp GIF::GIF JPEG::JPEG PNG::PNG)
