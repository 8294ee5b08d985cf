fairdelve_library(net
  SOURCES client.cpp event_loop.cpp listener.cpp process_limits.cpp responses.cpp url.cpp
          detail/http_server.cpp detail/site.cpp detail/websocket.cpp detail/wire.cpp
  USES fairdelve_base Boost::headers Threads::Threads)
# One unit, since compiling Asio and Beast costs far more than the code that uses them.
set_target_properties(fairdelve_net PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(responses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(protocol)
