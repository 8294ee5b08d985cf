# The verifier as a WebAssembly module: the same sources, through a second compiler.

find_program(FAIRDELVE_WASM_CXX NAMES clang++-19 clang++ REQUIRED)
set(FAIRDELVE_WASM_SYSROOT /usr CACHE PATH "Where the C and C++ libraries for wasm32-wasi are")

set(flags --target=wasm32-wasi --sysroot=${FAIRDELVE_WASM_SYSROOT} -Os)
set(compile_flags -std=c++20 -DNDEBUG -DFMT_HEADER_ONLY -I${PROJECT_SOURCE_DIR}
                  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -fexceptions)
# The libraries that are only headers, but not the native C library beside them.
foreach(library Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM folders PREPEND -idirafter)
  list(APPEND compile_flags ${folders})
endforeach()

# wasm_unit(NAME SOURCE...) compiles them as one unit, and adds it to `objects`.
function(wasm_unit name)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${includes}")
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${unit}.o DEPFILE ${unit}.d
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${FAIRDELVE_WASM_CXX} ${flags} ${compile_flags}
            -MD -MF ${unit}.d -c ${unit}.cpp -o ${unit}.o
    COMMENT "Compiling ${name} to WebAssembly" VERBATIM)
  set(objects ${objects} ${unit}.o PARENT_SCOPE)
endfunction()

file(GLOB own_sources CONFIGURE_DEPENDS *.cpp)
set(base_sources canonical_json hex json json_writer text)
list(TRANSFORM base_sources REPLACE ".+" "base/\\0.cpp")
get_target_property(game_sources fairdelve_game SOURCES)
get_target_property(fairness_sources fairdelve_fairness SOURCES)
list(FILTER fairness_sources EXCLUDE REGEX "/log/figures.cpp$") # Only for audits, and Boost.Math wants threads.
wasm_unit(game ${game_sources})
wasm_unit(fairness ${base_sources} ${fairness_sources} ${own_sources})

set(FAIRDELVE_MODULE ${CMAKE_CURRENT_BINARY_DIR}/verifier.wasm CACHE INTERNAL "")
add_custom_command(
  OUTPUT ${FAIRDELVE_MODULE} DEPENDS ${objects}
  COMMAND ${FAIRDELVE_WASM_CXX} ${flags} -O0 -mexec-model=reactor ${objects} -o ${FAIRDELVE_MODULE}
          -Wl,--import-undefined,--strip-all,--stack-first,-z,stack-size=2097152
          -Wl,--export=malloc,--export=module_work,--export=module_ask
  COMMENT "Linking verifier.wasm" VERBATIM)
add_custom_target(fairdelve-module DEPENDS ${FAIRDELVE_MODULE})

# Never built. It shows these sources to clang-tidy and to editors.
add_library(fairdelve_module_sources OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_link_libraries(fairdelve_module_sources PRIVATE fairdelve_fairness)
