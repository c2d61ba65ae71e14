# What `cmake --install` puts down. The tree can be moved: nothing in it names its own place.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scoria)

# Each library has an export of its own, so that a game needs only what the one it links does.
function(scoria_install_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} EXPORT scoria-${name})
  install(EXPORT scoria-${name} NAMESPACE scoria:: DESTINATION ${config_folder})
endfunction()

scoria_install_library(scoria_shared shared)
scoria_install_library(scoria_static static)
if(TARGET scoria_gpu)
  scoria_install_library(scoria_gpu gpu)
endif()
install(DIRECTORY include/scoria TYPE INCLUDE)

configure_package_config_file(cmake/scoriaConfig.cmake.in scoriaConfig.cmake
  INSTALL_DESTINATION ${config_folder})
# A program keeps working with every later release.
write_basic_package_version_file(scoriaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/scoriaConfig.cmake ${PROJECT_BINARY_DIR}/scoriaConfigVersion.cmake
  cmake/jolt.cmake DESTINATION ${config_folder})

function(scoria_install_pkg_config)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(private_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM private_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  list(PREPEND private_libraries hwy)
  if(SCORIA_WITH_JOLT)
    list(PREPEND private_libraries Jolt)
  endif()
  list(REMOVE_DUPLICATES private_libraries)
  list(JOIN private_libraries " -l" private_libraries)
  configure_file(cmake/scoria.pc.in scoria.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/scoria.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
scoria_install_pkg_config()

# Its scenes and shaders are built into it. The copies of the scenes are for people to start from.
if(TARGET scoria_cli)
  set_target_properties(scoria_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS scoria_cli)
  add_dependencies(scoria_cli scoria_shared) # So that building it is all that an install needs.
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/scoria)
endif()
install(DIRECTORY examples/ DESTINATION ${CMAKE_INSTALL_DATADIR}/scoria/examples
  FILES_MATCHING PATTERN *.c PATTERN ice-door EXCLUDE)
install(FILES LICENSE TYPE DOC)
