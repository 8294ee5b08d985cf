fairdelve_library(net
  SOURCES addresses.cpp client.cpp event_loop.cpp listener.cpp origins.cpp outage.cpp process_limits.cpp
          query.cpp responses.cpp tls.cpp url.cpp
          detail/http_server.cpp detail/site.cpp detail/tls_stream.cpp detail/websocket.cpp detail/wire.cpp
  USES fairdelve_base Boost::headers OpenSSL::SSL Threads::Threads)
# One unit, since compiling Asio and Beast costs far more than the code that uses them.
set_target_properties(fairdelve_net PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(responses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(chain)
add_subdirectory(protocol)
