find_package(CLI11 2.6 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(scoria_cli ${sources})
set_target_properties(scoria_cli PROPERTIES
  OUTPUT_NAME scoria RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
scoria_compile_options(scoria_cli)
scoria_precompile(scoria_cli)
target_link_libraries(scoria_cli
  PRIVATE scoria_bench scoria_stage scoria_sandbox CLI11::CLI11 nlohmann_json::nlohmann_json)
