add_library(meander_test_support STATIC structures.cpp suites.cpp)
target_link_libraries(meander_test_support PUBLIC meander_model Qt6::Test)
set_source_files_properties(suites.cpp PROPERTIES COMPILE_DEFINITIONS MEANDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(meander_test_main STATIC console_main.cpp)
target_link_libraries(meander_test_main PUBLIC meander_test_support)
