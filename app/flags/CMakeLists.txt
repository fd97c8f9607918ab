find_package(CLI11 REQUIRED)

add_library(meander_flags STATIC analysis_flags.cpp cli11.cpp frame_range.cpp)
target_link_libraries(meander_flags PUBLIC meander_model CLI11::CLI11 PRIVATE meander_io)
# CLI11's bodies are compiled once, in cli11.cpp, and not wherever it is included.
target_compile_definitions(meander_flags PUBLIC CLI11_COMPILE)
set_source_files_properties(cli11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
