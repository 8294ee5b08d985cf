# Only scripts/bench builds these.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/echo_server\\.cpp$")
fairdelve_program(bench SOURCES ${sources} USES fairdelve_bot fairdelve_config fairdelve_sql CLI11::CLI11)
fairdelve_program(echo SOURCES echo_server.cpp USES fairdelve_net)
set_target_properties(fairdelve-bench fairdelve-echo PROPERTIES EXCLUDE_FROM_ALL ON)
