add_library(meander_test_scenes STATIC scenes.cpp)
target_link_libraries(meander_test_scenes PUBLIC meander_test_window_main meander_compute)

meander_test(test_render LABEL ui
  SOURCES figure_test.cpp graphics_test.cpp plot_test.cpp pore_test.cpp sample_test.cpp view_test.cpp
  LIBRARIES meander_test_scenes Qt6::OpenGLWidgets)
set_target_properties(test_render PROPERTIES UNITY_BUILD ON)

meander_test(test_interop LABEL gpu SOURCES interop_test.cpp LIBRARIES meander_test_scenes meander_analysis meander_backends)
set_tests_properties(test_interop PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP  ")
