meander_test(cli_tests LABEL unit
  SOURCES analyze_test.cpp bad_input_test.cpp flags_test.cpp mpi_test.cpp program.cpp project_test.cpp resume_test.cpp
    side_outputs_test.cpp writers_test.cpp
  LIBRARIES meander_test_main meander_flags meander_io meander_output)
add_dependencies(cli_tests meander-cli)
target_compile_definitions(cli_tests PRIVATE MEANDER_CLI="$<TARGET_FILE:meander-cli>"
  MEANDER_MPIEXEC="$<$<TARGET_EXISTS:meander_mpi>:${MPIEXEC_EXECUTABLE}>")
target_compile_options(cli_tests PRIVATE -O0)
