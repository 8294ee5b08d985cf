fairdelve_library(sql SOURCES sqlite.cpp USES fairdelve_base SQLite::SQLite3)
