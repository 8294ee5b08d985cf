file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fairdelve_library(test_support SOURCES ${sources} USES fairdelve_base GTest::gmock rapidcheck)
set_target_properties(fairdelve_test_support PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON)
target_compile_options(fairdelve_test_support PRIVATE -O0)
target_compile_definitions(fairdelve_test_support PRIVATE FAIRDELVE_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                                                          FAIRDELVE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
