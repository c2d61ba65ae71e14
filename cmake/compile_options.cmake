# The language and warnings that all of the project's own code is built with.
function(scoria_compile_options target)
  target_compile_features(${target} PRIVATE cxx_std_20 c_std_11)
  # Hidden, so that a shared library that is made of it exports the API alone.
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF C_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    $<$<BOOL:${SCORIA_FATAL_WARNINGS}>:-Werror>
    # A project that names no build type did not ask for a tenth of the speed.
    $<$<CONFIG:>:-O2>
    # A fused multiply-add rounds once, so the compiler may not choose where to use one.
    -ffp-contract=off -fno-math-errno)
endfunction()

# For code that sees the library's private headers.
function(scoria_engine_options target)
  scoria_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${target} PRIVATE hwy::hwy)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # AVX2 with FMA is the floor: older targets have no fused multiply-add, so their bits differ.
    # One AVX-512 target is built beside it, and chosen at run time.
    target_compile_options(${target} PRIVATE -mavx2 -mfma -mbmi -mbmi2 -mf16c -maes -mpclmul)
    target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=~(HWY_AVX2|HWY_AVX3)")
  else()
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC)
  endif()
endfunction()
