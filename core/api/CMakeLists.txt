add_library(meander_api STATIC analyzer.cpp arrays.cpp outputs.cpp read_ahead.cpp run_outputs.cpp)
target_link_libraries(meander_api PUBLIC meander_analysis)
