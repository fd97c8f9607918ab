find_package(FastFloat REQUIRED)
find_package(LibArchive REQUIRED)

add_library(meander_io STATIC
  indexed_trajectory.cpp limits.cpp overrides.cpp
  bytes/compressed_source.cpp bytes/decoder.cpp bytes/mapped_file.cpp bytes/shrink_guard.cpp
  parsing/atom_columns.cpp parsing/atom_ids.cpp parsing/atom_types.cpp parsing/cursor.cpp parsing/fields.cpp
  parsing/label_collector.cpp parsing/parallel.cpp parsing/rows.cpp parsing/text.cpp
  formats/atom_styles.cpp formats/lammps_common.cpp formats/lammps_dump.cpp formats/registry.cpp)
target_link_libraries(meander_io PUBLIC meander_model PRIVATE FastFloat::fast_float LibArchive::LibArchive TBB::tbb)
