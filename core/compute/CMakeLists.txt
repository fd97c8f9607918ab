add_library(meander_compute STATIC backend_switch.cpp cpu_backend.cpp cpu_executor.cpp cpu_pores.cpp)
# Atoms and pores each take long to compile, so they do it side by side.
set_target_properties(meander_compute PROPERTIES UNITY_BUILD OFF)
target_link_libraries(meander_compute PUBLIC meander_model PRIVATE TBB::tbb)
# Without errno and traps, square roots and floors need no call. Neither flag changes a result.
target_compile_options(meander_compute PRIVATE -fno-math-errno -fno-trapping-math)
