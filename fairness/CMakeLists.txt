file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fairness/verify/[^/]*$")
fairdelve_library(fairness SOURCES ${sources} USES fairdelve_game)
add_subdirectory(verify)
