file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fairdelve_program(lab SOURCES ${sources} USES fairdelve_config fairdelve_fairness CLI11::CLI11)
