file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fairdelve_program(lab SOURCES ${sources}
                  USES fairdelve_config fairdelve_fairness fairdelve_net fairdelve_web CLI11::CLI11)
