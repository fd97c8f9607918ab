set(skipped 77)

# One suite, run on each back end.
meander_test(validation LABEL validation
  SOURCES main.cpp reference.cpp bond_rules_test.cpp default_bonds_test.cpp diagnostics_test.cpp electrodes_test.cpp
          gold_test.cpp lattices_test.cpp neighbours_test.cpp operations_test.cpp periodic_test.cpp routes_test.cpp
          solver_test.cpp pore_accuracy_test.cpp pore_cells_test.cpp pore_check_test.cpp pore_necks_test.cpp
          pore_labels_test.cpp pore_measures_test.cpp large_volume_test.cpp
          pore_outputs_test.cpp pore_shapes_test.cpp pore_volumes_test.cpp knudsen_test.cpp
          hydrogen_bonds_test.cpp junctions_test.cpp walls_test.cpp physical_units_test.cpp sweeps_test.cpp
          displacements_test.cpp pathways_test.cpp run_summary_test.cpp
  LIBRARIES meander_analysis meander_backends nlohmann_json::nlohmann_json TBB::tbb)
add_test(NAME validation_cuda COMMAND validation)
set_tests_properties(validation_cuda PROPERTIES
  LABELS gpu ENVIRONMENT MEANDER_TEST_BACKEND=cuda SKIP_RETURN_CODE ${skipped} TIMEOUT 600)

if(MEANDER_CUDA)
  add_executable(cuda_from_c cuda_from_c.c)
  set_target_properties(cuda_from_c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin UNITY_BUILD OFF)
  target_link_libraries(cuda_from_c PRIVATE meander_cuda meander_options m)
  add_test(NAME cuda_from_c_arguments COMMAND cuda_from_c arguments)
  add_test(NAME cuda_from_c COMMAND cuda_from_c)
  set_tests_properties(cuda_from_c_arguments PROPERTIES LABELS unit)
  set_tests_properties(cuda_from_c PROPERTIES LABELS gpu SKIP_RETURN_CODE ${skipped})
endif()
