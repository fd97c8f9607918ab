add_library(meander_reference_page STATIC reference_page.cpp)
target_link_libraries(meander_reference_page PUBLIC meander_model)

add_executable(write_reference write_reference.cpp)
set_target_properties(write_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(write_reference PRIVATE meander_reference_page)
add_custom_target(reference COMMAND write_reference > ${PROJECT_SOURCE_DIR}/docs/reference.md VERBATIM)

meander_test(catalogue_tests LABEL unit SOURCES catalogue_test.cpp
  LIBRARIES meander_test_main meander_reference_page meander_analysis)
