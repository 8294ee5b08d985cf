file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fairdelve_library(game SOURCES ${sources} USES fairdelve_base)
