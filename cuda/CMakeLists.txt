add_library(meander_cuda SHARED
  src/allocator.cu src/dense_inverse.cu src/device.cu src/executor.cu src/interop.cu src/memory.cu src/network.cu
  src/pores.cu src/problem.cu src/staging.cu src/status.cu)
set_target_properties(meander_cuda PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON
  CUDA_RUNTIME_LIBRARY Static
  CUDA_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD OFF
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
target_include_directories(meander_cuda PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR})
# No fused multiply-add: the cutoff test must round alike on every back end.
target_compile_options(meander_cuda PRIVATE
  --extended-lambda --expt-relaxed-constexpr --fmad=false -Wno-deprecated-gpu-targets
  -Xcompiler=-ffp-contract=off,-Wall,-Wextra,-Wno-missing-field-initializers
  $<$<BOOL:${MEANDER_WERROR}>:--Werror=all-warnings>)
target_link_options(meander_cuda PRIVATE
  $<HOST_LINK:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map>
  $<DEVICE_LINK:-Wno-deprecated-gpu-targets>)

# cuda_gl_interop.h includes GL/gl.h. Nothing links OpenGL: the driver finds the current context itself.
find_path(MEANDER_GL_INCLUDE_DIR GL/gl.h)
if(MEANDER_GL_INCLUDE_DIR)
  target_include_directories(meander_cuda SYSTEM PRIVATE ${MEANDER_GL_INCLUDE_DIR})
  set_source_files_properties(src/interop.cu PROPERTIES COMPILE_DEFINITIONS MEANDER_WITH_GL)
endif()

add_library(meander_cuda_client STATIC client/cuda_backend.cpp client/cuda_pores.cpp client/cuda_report.cpp
  client/device_memory.cpp)
target_link_libraries(meander_cuda_client PUBLIC meander_compute PRIVATE meander_cuda)
