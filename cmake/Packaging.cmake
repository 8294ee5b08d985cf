# What `cmake --install` copies, the Debian package, and the statically linked verifier.

include(GNUInstallDirs)

block()
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
  install(TARGETS fairdelve-server fairdelve-verify fairdelve-lab fairdelve-bot)
  install(FILES config/alerts.yml config/example.env config/example-rules.json
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fairdelve)
  install(FILES ${PROJECT_BINARY_DIR}/bin/fairdelve-verify.html DESTINATION ${CMAKE_INSTALL_DATADIR}/fairdelve)
  install(DIRECTORY config/tuned DESTINATION ${CMAKE_INSTALL_DATADIR}/fairdelve)
  install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
  # The manual links to the examples as ../config.
  file(RELATIVE_PATH examples ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fairdelve)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/packaging)
  file(CREATE_LINK ${examples} ${PROJECT_BINARY_DIR}/packaging/config SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/packaging/config TYPE DOC)
endblock()

# These lie outside any prefix, so only the package has them.
install(FILES packaging/fairdelve.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES packaging/fairdelve.env DESTINATION /etc/fairdelve PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ
        COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} fairdelve programs / ${PROJECT_BINARY_DIR} fairdelve service /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The fairdelve maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "provably fair dungeon server")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Hosts dungeon runs against a chain's next block, and signs a proof of each.
Comes with the verifier, a bot, the level designer's lab and a systemd unit.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# procps has the /bin/kill that the unit reloads with.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates, procps")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/debian/)
# Moving this drops the package_source target, which would pack a checkout's data folder and key.
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CMakeFiles/CPackSourceConfig.cmake)
include(CPack)

# fairdelve_own_libraries(TARGET RESULT) lists the project's libraries that TARGET links, at any depth.
function(fairdelve_own_libraries target result)
  get_target_property(direct ${target} LINK_LIBRARIES)
  list(FILTER direct INCLUDE REGEX "^fairdelve_")
  set(all ${direct})
  foreach(library IN LISTS direct)
    fairdelve_own_libraries(${library} deeper)
    list(APPEND all ${deeper})
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# The target static-verify links the verifier's own objects again, into static/fairdelve-verify.
block()
  fairdelve_own_libraries(fairdelve-verify libraries)
  # Their files and not their targets, which would bring the shared libraries along.
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  get_filename_component(openssl_folder ${OPENSSL_CRYPTO_LIBRARY} DIRECTORY)

  configure_file(packaging/static_runtime.cpp.in packaging/static_runtime.cpp COPYONLY)
  add_executable(static-verify EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/packaging/static_runtime.cpp
                 $<TARGET_OBJECTS:fairdelve-verify>)
  add_dependencies(static-verify fairdelve-verify)
  target_include_directories(static-verify SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_directories(static-verify PRIVATE ${openssl_folder} $<TARGET_FILE_DIR:Boost::url>)
  target_link_libraries(static-verify PRIVATE -Wl,--start-group ${archives} -Wl,--end-group boost_url ssl crypto
                        sodium sqlite3 uring Threads::Threads)
  target_link_options(static-verify PRIVATE -static-pie -s LINKER:--gc-sections)
  set_target_properties(static-verify PROPERTIES
    OUTPUT_NAME fairdelve-verify RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/static
    SKIP_BUILD_RPATH ON UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endblock()
