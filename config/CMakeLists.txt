file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fairdelve_library(config SOURCES ${sources} USES fairdelve_game)
