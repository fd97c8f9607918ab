add_subdirectory(io)
add_subdirectory(cli)

meander_test(analysis_units LABEL unit SOURCES condition_test.cpp LIBRARIES meander_analysis meander_test_main)
