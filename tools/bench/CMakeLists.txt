# Only scripts/bench builds these.
fairdelve_program(bench SOURCES boards.cpp echo_load.cpp game_start.cpp main.cpp matches.cpp solo.cpp
                                spectators.cpp usage.cpp
                  USES fairdelve_bot fairdelve_config CLI11::CLI11)
fairdelve_program(echo SOURCES echo_server.cpp USES fairdelve_net)
set_target_properties(fairdelve-bench fairdelve-echo PROPERTIES EXCLUDE_FROM_ALL ON)
