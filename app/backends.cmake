add_library(meander_backends STATIC backend_choice.cpp system_report.cpp)
target_link_libraries(meander_backends PUBLIC meander_api)
target_compile_definitions(meander_backends PRIVATE
  MEANDER_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(MEANDER_CUDA)
  target_link_libraries(meander_backends PRIVATE meander_cuda_client)
  target_compile_definitions(meander_backends PRIVATE MEANDER_WITH_CUDA)
endif()
