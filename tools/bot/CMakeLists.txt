fairdelve_library(bot SOURCES latencies.cpp player.cpp proof_folder.cpp record.cpp seat.cpp seat_filler.cpp
                              swarm.cpp tally.cpp
                  USES fairdelve_fairness fairdelve_net fairdelve_protocol)
fairdelve_program(bot SOURCES main.cpp USES fairdelve_bot CLI11::CLI11)
