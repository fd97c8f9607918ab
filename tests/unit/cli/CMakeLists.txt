add_library(meander_test_program STATIC program.cpp)
target_link_libraries(meander_test_program PUBLIC meander_test_main)
target_compile_definitions(meander_test_program PUBLIC MEANDER_CLI="$<TARGET_FILE:meander-cli>")
add_dependencies(meander_test_program meander-cli)

meander_test(cli_tests LABEL unit
  SOURCES analyze_test.cpp bad_input_test.cpp contacts_test.cpp flags_test.cpp mpi_test.cpp overwrite_test.cpp pores_test.cpp
    project_test.cpp resume_test.cpp run_test.cpp export_units_test.cpp foreign_job_test.cpp frame_pool_test.cpp
    manual_test.cpp scans_test.cpp second_writer_test.cpp side_outputs_test.cpp writers_test.cpp
  LIBRARIES meander_test_program meander_flags meander_io meander_output)
target_compile_definitions(cli_tests PRIVATE
  MEANDER_MPIEXEC="$<$<TARGET_EXISTS:meander_mpi>:${MPIEXEC_EXECUTABLE}>")
target_compile_options(cli_tests PRIVATE -O0)

if(TARGET meander_mpi)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(mpi_host mpi_host.cpp)
  set_target_properties(mpi_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(mpi_host PRIVATE MPI::MPI_CXX)
  add_dependencies(cli_tests mpi_host)
endif()
target_compile_definitions(cli_tests PRIVATE MEANDER_MPI_HOST="${PROJECT_BINARY_DIR}/tests/bin/mpi_host")
