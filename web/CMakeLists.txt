find_program(FAIRDELVE_NODE node REQUIRED)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.css *.html *.js *.svg ${PROJECT_SOURCE_DIR}/client/src/*.js)

# The list is an input too, so that a file that is deleted leaves the table.
file(CONFIGURE OUTPUT inputs.txt CONTENT "${inputs}")
set(table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.cpp)
set(standalone ${PROJECT_BINARY_DIR}/bin/fairdelve-verify.html)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_custom_command(
  OUTPUT ${table} ${standalone}
  COMMAND ${FAIRDELVE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/packing/main.js ${FAIRDELVE_MODULE} ${table} ${standalone}
  DEPENDS ${inputs} ${CMAKE_CURRENT_BINARY_DIR}/inputs.txt ${PROJECT_SOURCE_DIR}/package-lock.json
          fairdelve-module ${FAIRDELVE_MODULE}
  COMMENT "Packing the browser client"
  VERBATIM)
set_source_files_properties(${table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

fairdelve_library(web SOURCES site.cpp ${table})
