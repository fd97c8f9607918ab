# The readers of voxel images, as a part of meander_io.
find_package(PNG REQUIRED)

target_sources(meander_io PRIVATE
  slice_stack.cpp bytes/whole_file.cpp
  volumes/pixels.cpp volumes/png.cpp volumes/png_file.cpp)
target_link_libraries(meander_io PRIVATE PNG::PNG)
