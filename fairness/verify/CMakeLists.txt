fairdelve_program(verify SOURCES main.cpp proof_source.cpp USES fairdelve_fairness fairdelve_net CLI11::CLI11)
