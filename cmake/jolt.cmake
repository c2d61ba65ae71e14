# Gives the target Jolt::Jolt. A game that has its own Jolt by that name shares it.
if(NOT TARGET Jolt::Jolt)
  find_package(Jolt GLOBAL)
  if(NOT Jolt_FOUND)
    message(FATAL_ERROR "Scoria needs Jolt Physics 5.5 for dynamic bodies. Add its prefix to "
      "CMAKE_PREFIX_PATH, or give it the target Jolt::Jolt, or build it with SCORIA_WITH_JOLT off.")
  endif()
  get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_builds STREQUAL "DISTRIBUTION")
    # Its target picks definitions by our configuration, but they must match the one it was built in.
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions INCLUDE REGEX "^JPH_[A-Z0-9_]+(=.*)?$")
    list(FILTER jolt_definitions EXCLUDE REGEX ">")
    set_target_properties(Jolt::Jolt PROPERTIES
      INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
  endif()
endif()
