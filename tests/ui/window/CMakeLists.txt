add_library(meander_window_driver STATIC driver.cpp fixtures.cpp study_fixtures.cpp)
target_link_libraries(meander_window_driver PUBLIC meander_panels meander_backends meander_test_window_main)
# A check that fails inside a helper or a lambda then ends the test too.
target_compile_definitions(meander_window_driver PUBLIC QTEST_THROW_ON_FAIL)

meander_test(window_tests LABEL ui
  SOURCES desktop_test.cpp drawer_test.cpp export_test.cpp first_minute_test.cpp job_runner_test.cpp live_test.cpp
          opening_test.cpp picture_test.cpp pores_test.cpp program_test.cpp saved_checks_test.cpp settings_test.cpp
          run_test.cpp front_ends_test.cpp image_test.cpp labels_test.cpp
          figures_test.cpp unsaved_work_test.cpp first_view_test.cpp result_card_test.cpp
  LIBRARIES meander_window_driver meander_library Qt6::OpenGLWidgets Qt6::Svg)
target_sources(window_tests PRIVATE contacts_test.cpp)
add_dependencies(window_tests meander meander-cli)

meander_test(study_tests LABEL ui
  SOURCES changing_files_test.cpp help_test.cpp saved_study_test.cpp side_by_side_test.cpp study_test.cpp
  LIBRARIES meander_window_driver)
add_dependencies(study_tests meander meander-cli)

add_executable(window_screenshots screenshots.cpp)
set_target_properties(window_screenshots PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(window_screenshots PRIVATE meander_window_driver)
