meander_test(cli_soak LABEL soak SOURCES frames_test.cpp LIBRARIES meander_test_program meander_backends)
set_tests_properties(cli_soak PROPERTIES RUN_SERIAL ON)

if(MEANDER_WINDOW)
  meander_test(window_soak LABEL soak SOURCES monkey.cpp window_test.cpp LIBRARIES meander_window_driver Qt6::OpenGLWidgets)
  set_tests_properties(window_soak PROPERTIES RUN_SERIAL ON TIMEOUT 3600)
endif()
