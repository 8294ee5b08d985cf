# fairdelve_library(NAME SOURCES ... USES ...) makes the library fairdelve_NAME.
function(fairdelve_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(fairdelve_${name} STATIC ${ARG_SOURCES})
  target_include_directories(fairdelve_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(fairdelve_${name} PUBLIC ${ARG_USES})
endfunction()

# fairdelve_program(NAME SOURCES ... USES ...) makes bin/fairdelve-NAME.
function(fairdelve_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(fairdelve-${name} ${ARG_SOURCES})
  target_link_libraries(fairdelve-${name} PRIVATE ${ARG_USES})
  set_target_properties(fairdelve-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
