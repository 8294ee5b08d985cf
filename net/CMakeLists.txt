file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp tls/*.cpp url/*.cpp wire/*.cpp websocket/*.cpp http/*.cpp)
fairdelve_library(net
  SOURCES ${sources}
  USES fairdelve_base Boost::url OpenSSL::SSL ${URING_LIBRARY} Threads::Threads)
# One unit, since compiling Asio and Beast costs far more than the code that uses them.
set_target_properties(fairdelve_net PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(http/responses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(chain)
add_subdirectory(protocol)
