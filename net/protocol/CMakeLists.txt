fairdelve_library(protocol SOURCES client_messages.cpp server_messages.cpp USES fairdelve_base)
