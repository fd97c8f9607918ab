add_subdirectory(support)
add_subdirectory(render)
add_subdirectory(window)
add_subdirectory(tour)
