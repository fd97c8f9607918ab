add_library(meander_compute STATIC cpu_backend.cpp cpu_executor.cpp)
target_link_libraries(meander_compute PUBLIC meander_model PRIVATE TBB::tbb)
# Without errno, square roots are one instruction.
target_compile_options(meander_compute PRIVATE -fno-math-errno)
