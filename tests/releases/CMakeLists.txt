# What users made with each release must work with this one. Nothing in those folders is ever edited.
foreach(release 0.1)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  add_executable(program_${release} ${release}/program.c)
  scoria_compile_options(program_${release})
  target_include_directories(program_${release} BEFORE PRIVATE ${folder})
  target_link_libraries(program_${release} PRIVATE scoria::shared m)
  add_test(NAME Release${release}.ItsProgramOpensItsSave COMMAND program_${release} ${folder}/world.save)
  add_test(NAME Release${release}.ItsSceneResumesFromItsSave
    COMMAND scoria_cli run ${folder}/scene.toml --resume ${folder}/world.save --duration 0.5)
  add_test(NAME Release${release}.ItsSceneRuns COMMAND scoria_cli run ${folder}/scene.toml)
endforeach()
