file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fairdelve_library(game SOURCES ${sources} USES fairdelve_base)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # In a unit this large, g++ would stop inlining even one-line functions. And its loops over tiles vectorise well.
  target_compile_options(fairdelve_game PRIVATE --param=inline-unit-growth=100 -fvect-cost-model=dynamic)
endif()
