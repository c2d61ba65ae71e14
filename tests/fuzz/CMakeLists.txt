# Without SCORIA_BUILD_FUZZERS they are only compiled, so that they do not fall behind.
foreach(parser saves tets scenes)
  if(SCORIA_BUILD_FUZZERS)
    add_executable(fuzz_${parser} ${parser}.cpp)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${parser} OBJECT ${parser}.cpp)
  endif()
  scoria_engine_options(fuzz_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE scoria::scene)
endforeach()

if(SCORIA_BUILD_FUZZERS)
  # To see what each comparison wanted would slow the engine too much.
  target_compile_options(scoria_scene PRIVATE -O1 -fsanitize=fuzzer-no-link)
endif()
