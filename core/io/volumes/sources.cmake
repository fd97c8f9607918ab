# The readers of voxel images, as a part of meander_io.
find_package(HDF5 1.14 REQUIRED COMPONENTS C)
find_package(ITK 5 REQUIRED COMPONENTS ITKMetaIO ITKNrrdIO)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_path(MEANDER_MATIO_INCLUDE_DIR matio.h REQUIRED)
find_library(MEANDER_MATIO_LIBRARY matio REQUIRED)

target_sources(meander_io PRIVATE
  slice_stack.cpp bytes/whole_file.cpp
  volumes/arrays.cpp volumes/hdf5.cpp volumes/hdf5_file.cpp volumes/matlab.cpp volumes/meta_image.cpp volumes/mrc.cpp
  volumes/npz.cpp volumes/nrrd.cpp volumes/pixels.cpp volumes/png.cpp volumes/png_file.cpp volumes/raw.cpp
  volumes/slabs.cpp volumes/stored_voxels.cpp volumes/streams.cpp volumes/vti.cpp volumes/vtk_grid.cpp
  volumes/vtk_legacy.cpp volumes/hdf5_lzf.cpp volumes/matlab_layout.cpp volumes/hdf5_chunks.cpp)
# ITK's headers define macros and global names of their own.
set_source_files_properties(volumes/meta_image.cpp volumes/nrrd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(meander_io SYSTEM PRIVATE ${ITK_INCLUDE_DIRS} ${MEANDER_MATIO_INCLUDE_DIR})
target_link_libraries(meander_io PRIVATE
  HDF5::HDF5 ITKMetaIO ITKNrrdIO ${MEANDER_MATIO_LIBRARY} PNG::PNG pugixml::pugixml)
