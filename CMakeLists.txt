cmake_minimum_required(VERSION 3.25)
project(fairdelve VERSION 0.1.0 LANGUAGES CXX)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(OpenSSL 3 REQUIRED)
find_package(PostgreSQL 14 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(SODIUM_LIBRARY sodium REQUIRED)
find_library(URING_LIBRARY uring REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

foreach(folder base game fairness config net web server tools)
  add_subdirectory(${folder})
endforeach()

# The server builds without the test libraries.
find_package(GTest CONFIG QUIET)
find_package(rapidcheck CONFIG QUIET)
if(GTest_FOUND AND rapidcheck_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Packaging.cmake)
