file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fairdelve_program(verify SOURCES ${sources} USES fairdelve_fairness fairdelve_chain fairdelve_sql CLI11::CLI11)
