fairdelve_library(net
  SOURCES client.cpp event_loop.cpp listener.cpp process_limits.cpp url.cpp
          detail/http_server.cpp detail/site.cpp detail/websocket.cpp detail/wire.cpp
  USES fairdelve_base Boost::headers Threads::Threads)
# One unit, since compiling Asio and Beast costs far more than the code that uses them.
set_target_properties(fairdelve_net PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(protocol)
