# One program for each parser. "any" goes through recognition and decompression first.
foreach(format any cif gro lammps-binary lammps-data lammps-dump npy pdb poscar table tiff xyz
    hdf5 matlab metaimage mrc npz nrrd png raw vti vtk
    dcd gsd mol2 netcdf prmtop psf sdf tpr trr xtc)
  add_executable(fuzz-${format} $<TARGET_OBJECTS:meander_fuzz_reader> entry.cpp)
  target_compile_definitions(fuzz-${format} PRIVATE MEANDER_FUZZ_FORMAT="${format}")
  target_link_libraries(fuzz-${format} PRIVATE meander_io -fsanitize=fuzzer)
  list(APPEND fuzzers fuzz-${format})
endforeach()

add_library(meander_fuzz_reader OBJECT read_all.cpp ../unit/io/frame_rules.cpp)
target_link_libraries(meander_fuzz_reader PRIVATE meander_io)

add_executable(fuzz-where where.cpp ${PROJECT_SOURCE_DIR}/core/analysis/common/condition.cpp)
target_link_libraries(fuzz-where PRIVATE meander_model -fsanitize=fuzzer)

add_custom_target(fuzzers DEPENDS ${fuzzers} fuzz-where)
