# Enables CUDA, after a trial compile whose failure can be explained better than CMake's own.
if(NOT CMAKE_CUDA_COMPILER)
  find_program(MEANDER_NVCC NAMES $ENV{CUDACXX} nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin)
  if(NOT MEANDER_NVCC)
    message(FATAL_ERROR "nvcc was not found. Put it on PATH, set CMAKE_CUDA_COMPILER, or leave the GPU back end out "
                        "with -DMEANDER_CUDA=OFF.")
  endif()
  set(CMAKE_CUDA_COMPILER ${MEANDER_NVCC})
endif()
if(NOT CMAKE_CUDA_HOST_COMPILER)
  if(DEFINED ENV{CUDAHOSTCXX})
    set(CMAKE_CUDA_HOST_COMPILER $ENV{CUDAHOSTCXX})
  else()
    set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
  endif()
endif()

set(pair "${CMAKE_CUDA_COMPILER} with ${CMAKE_CUDA_HOST_COMPILER}")
if(NOT pair STREQUAL MEANDER_CUDA_CHECKED_PAIR)
  set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/cuda_trial.cu)
  file(WRITE ${trial} "#include <span>\n__global__ void kernel() {}\nstd::span<int> none;\n")
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CUDA_HOST_COMPILER} -std=c++20 -c ${trial} -o ${trial}.o
                  RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(failed)
    string(SUBSTRING "${said}" 0 1200 said)
    message(FATAL_ERROR
      "nvcc cannot compile C++20 with this host compiler: ${pair}.\n"
      "Each CUDA release supports only some compilers (12.9: GCC up to 14), and Meander needs CUDA 12 or later. Name a "
      "supported one with -DCMAKE_CUDA_HOST_COMPILER=g++-14, use ./run, which brings a matching pair, or leave the GPU "
      "back end out with -DMEANDER_CUDA=OFF.\nnvcc said:\n${said}")
  endif()
  set(MEANDER_CUDA_CHECKED_PAIR "${pair}" CACHE INTERNAL "The nvcc and host compiler that passed the trial")
endif()

# An activated conda environment lists cards that are too old for the kernels.
if(NOT CMAKE_CUDA_ARCHITECTURES AND DEFINED ENV{CUDAARCHS})
  set(architectures $ENV{CUDAARCHS})
  list(FILTER architectures EXCLUDE REGEX "^[1-6][0-9](-|$)")
  if(NOT architectures)
    message(FATAL_ERROR "CUDAARCHS is '$ENV{CUDAARCHS}', but the GPU back end needs architecture 70 or later.")
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "The GPUs to compile for")
endif()

# Machine code also runs on later cards of its major version; the PTX of the last serves those still to come.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
  set(architectures "")
  foreach(architecture 70 75 80 90 100 120)
    if(known MATCHES "sm_${architecture}\n" AND NOT (architecture EQUAL 75 AND architectures))
      list(APPEND architectures ${architecture}-real)
      set(newest ${architecture})
    endif()
  endforeach()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} ${newest}-virtual CACHE STRING "The GPUs to compile for")
endif()

set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
enable_language(CUDA)
