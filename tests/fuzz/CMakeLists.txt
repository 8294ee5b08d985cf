file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fairdelve_program(fuzz SOURCES ${sources} ${PROJECT_SOURCE_DIR}/server/session/ticket.cpp
                  ${PROJECT_SOURCE_DIR}/server/store/player.cpp ${PROJECT_SOURCE_DIR}/server/upkeep/database_url.cpp
                  USES fairdelve_chain fairdelve_config fairdelve_fairness fairdelve_protocol PostgreSQL::PostgreSQL)
set_target_properties(fairdelve-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
if(FAIRDELVE_SANITIZE MATCHES fuzzer)
  target_compile_definitions(fairdelve-fuzz PRIVATE FAIRDELVE_LIBFUZZER)
  target_link_options(fairdelve-fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

# Without libFuzzer it replays the corpus, which holds every input that ever found a fault.
target_compile_options(fairdelve-fuzz PRIVATE -O0)
add_dependencies(tests fairdelve-fuzz)
file(GLOB corpora CONFIGURE_DEPENDS corpus/*)
foreach(corpus ${corpora})
  cmake_path(GET corpus FILENAME target)
  add_test(NAME Fuzz.${target} COMMAND fairdelve-fuzz ${corpus})
  set_tests_properties(Fuzz.${target} PROPERTIES LABELS fuzz TIMEOUT ${fuzz_timeout}
                                                 ENVIRONMENT FUZZ_TARGET=${target})
endforeach()
