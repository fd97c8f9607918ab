add_test(NAME run_script COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh)
set_tests_properties(run_script PROPERTIES LABELS unit TIMEOUT 120)

add_subdirectory(io)
add_subdirectory(cli)
add_subdirectory(scans)

meander_test(analysis_units LABEL unit SOURCES condition_test.cpp LIBRARIES meander_analysis meander_test_main)
meander_test(model_units LABEL unit SOURCES memory_test.cpp LIBRARIES meander_model meander_test_main)
add_subdirectory(catalogue)
