fairdelve_program(verify SOURCES main.cpp own_node.cpp proof_source.cpp
                  USES fairdelve_fairness fairdelve_chain CLI11::CLI11)
