meander_test(fault_tests LABEL unit SOURCES file_test.cpp LIBRARIES meander_test_program meander_output)
if(MEANDER_WINDOW)
  meander_test(window_fault_tests LABEL ui SOURCES failing_backend.cpp window_test.cpp LIBRARIES meander_window_driver)
  add_dependencies(window_fault_tests meander meander-cli)
endif()
if(NOT MEANDER_CUDA)
  return()
endif()

add_library(stand_in_driver SHARED stand_in_driver.c)
set_target_properties(stand_in_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
add_library(stand_in_gpu MODULE stand_in_gpu.cpp)
target_include_directories(stand_in_gpu PRIVATE ${PROJECT_SOURCE_DIR})
# Not beside the real libraries, where the programs would find them.
set_target_properties(stand_in_driver stand_in_gpu PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/stand-ins)
add_executable(library_example ${PROJECT_SOURCE_DIR}/app/library/example/tortuosity.c)
set_target_properties(library_example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(library_example PRIVATE meander_library meander_options)

target_sources(fault_tests PRIVATE device_test.cpp)
add_dependencies(fault_tests stand_in_driver stand_in_gpu library_example)
target_compile_definitions(fault_tests PRIVATE MEANDER_STAND_IN_DRIVER="$<TARGET_FILE_DIR:stand_in_driver>"
  MEANDER_STAND_IN_GPU="$<TARGET_FILE:stand_in_gpu>" MEANDER_EXAMPLE="$<TARGET_FILE:library_example>")

add_library(gpu_trouble STATIC gpu_trouble.cu)
target_include_directories(gpu_trouble PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(gpu_trouble PRIVATE -Wno-deprecated-gpu-targets)

# The real module, with a CUDA runtime that tells of no memory pools. It has the module's name, to be preloaded for it.
add_library(gpu_without_pools SHARED without_pools.cu $<TARGET_OBJECTS:meander_cuda>)
set_target_properties(gpu_without_pools PROPERTIES OUTPUT_NAME meander_cuda CUDA_SEPARABLE_COMPILATION ON
  CUDA_RUNTIME_LIBRARY Static LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/without-pools)
target_compile_options(gpu_without_pools PRIVATE -Wno-deprecated-gpu-targets)
target_link_options(gpu_without_pools PRIVATE $<DEVICE_LINK:-Wno-deprecated-gpu-targets>)
foreach(call DeviceGetAttribute Free FreeAsync Malloc MallocFromPoolAsync MemPoolCreate MemPoolGetAttribute)
  target_link_options(gpu_without_pools PRIVATE $<HOST_LINK:LINKER:--wrap=cuda${call}>)
endforeach()

meander_test(gpu_fault_tests LABEL gpu SOURCES gpu_test.cpp
  LIBRARIES gpu_trouble meander_test_program meander_library meander_backends)
set_tests_properties(gpu_fault_tests PROPERTIES RUN_SERIAL ON SKIP_REGULAR_EXPRESSION "SKIP  ")
add_dependencies(gpu_fault_tests gpu_without_pools)
target_compile_definitions(gpu_fault_tests PRIVATE MEANDER_GPU_WITHOUT_POOLS="$<TARGET_FILE:gpu_without_pools>")
