add_library(meander_tour_visitor STATIC manual.cpp visitor.cpp)
target_link_libraries(meander_tour_visitor PUBLIC meander_tour meander_window_driver)

meander_test(tour_tests LABEL tour
  SOURCES examples_test.cpp leaving_test.cpp own_file_test.cpp route_test.cpp trying_test.cpp walk_test.cpp
  LIBRARIES meander_tour_visitor)

add_executable(tour_manual write_manual.cpp)
set_target_properties(tour_manual PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(tour_manual PRIVATE meander_tour_visitor)
