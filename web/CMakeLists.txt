file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pages/* static/*)
list(FILTER assets INCLUDE REGEX "\\.(css|html|js|svg)$")

set(table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.cpp)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DOUTPUT=${table} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS embed.cmake ${assets}
  COMMENT "Embedding the browser client"
  VERBATIM)
set_source_files_properties(${table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

fairdelve_library(web SOURCES site.cpp ${table})
