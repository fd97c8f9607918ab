add_executable(meander main.cpp window_flags.cpp)
target_link_libraries(meander PRIVATE meander_tour meander_flags meander_backends meander_overwrite_guard TBB::tbb)
