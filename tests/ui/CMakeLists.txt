add_subdirectory(render)
add_subdirectory(window)
