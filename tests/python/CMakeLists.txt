function(python_test name label backend)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest -q ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY};MEANDER_TEST_BACKEND=set:${backend}")
endfunction()

find_package(Python REQUIRED COMPONENTS Interpreter)
python_test(python_tests python cpu --ignore=tests/python/test_gpu.py)
python_test(python_tests_cuda gpu cuda tests/python/test_gpu.py)
