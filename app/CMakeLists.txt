include(backends.cmake OPTIONAL)
add_subdirectory(flags)
