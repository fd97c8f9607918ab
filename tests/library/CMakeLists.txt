meander_test(library_tests LABEL validation
  SOURCES library_test.cpp samples_test.cpp ../validation/main.cpp ../validation/reference.cpp
  LIBRARIES meander_library meander_backends)
add_test(NAME library_tests_cuda COMMAND library_tests)
set_tests_properties(library_tests_cuda PROPERTIES
  LABELS gpu ENVIRONMENT MEANDER_TEST_BACKEND=cuda SKIP_RETURN_CODE 77 TIMEOUT 600)

find_program(MEANDER_MAKE make REQUIRED)
find_program(MEANDER_PKG_CONFIG pkg-config REQUIRED)
add_test(NAME library_installed COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
set_tests_properties(library_installed PROPERTIES LABELS unit TIMEOUT 600 ENVIRONMENT
  "CMAKE=${CMAKE_COMMAND};MAKE=${MEANDER_MAKE};PKG_CONFIG=${MEANDER_PKG_CONFIG};NM=${CMAKE_NM};CC=${CMAKE_C_COMPILER};LIBDIR=${CMAKE_INSTALL_LIBDIR};LDFLAGS=${CMAKE_EXE_LINKER_FLAGS} $<JOIN:${sanitizers}, >")
