# Optimised, unlike the tests that use it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../rig/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
fairdelve_library(simulation SOURCES ${sources} USES fairdelve_server fairdelve_test_support)
fairdelve_program(simulate SOURCES main.cpp USES fairdelve_simulation)
set_target_properties(fairdelve_simulation fairdelve-simulate PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(tests fairdelve-simulate)
