find_package(chemfiles 0.10 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(gemmi REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(zlib-ng REQUIRED)

add_library(meander_io STATIC
  file_names.cpp indexed_trajectory.cpp input.cpp limits.cpp overrides.cpp trajectory.cpp
  bytes/compressed_source.cpp bytes/decoder.cpp bytes/descriptor.cpp bytes/local_file.cpp bytes/mapped_file.cpp
  bytes/shrink_guard.cpp bytes/utf16_source.cpp
  parsing/atom_columns.cpp parsing/atom_ids.cpp parsing/atom_types.cpp parsing/binary.cpp parsing/cursor.cpp
  parsing/element_evidence.cpp parsing/fields.cpp parsing/image_builder.cpp parsing/label_collector.cpp
  parsing/parallel.cpp parsing/rows.cpp parsing/samples.cpp parsing/text.cpp parsing/voxels.cpp
  formats/atom_styles.cpp formats/cif.cpp formats/cif_items.cpp formats/crystal.cpp formats/crystal_sites.cpp
  formats/gro.cpp formats/lammps_binary.cpp formats/lammps_binary_header.cpp formats/lammps_common.cpp
  formats/lammps_data.cpp formats/lammps_data_hybrid.cpp formats/lammps_data_sections.cpp formats/lammps_data_style.cpp
  formats/lammps_dump.cpp formats/npy.cpp formats/npy_header.cpp formats/pdb.cpp formats/pdb_ending.cpp
  formats/poscar.cpp formats/registry.cpp formats/space_group.cpp formats/table_dialect.cpp formats/table_frames.cpp
  formats/table_numbers.cpp formats/text_table.cpp formats/tiff.cpp formats/tiff_description.cpp formats/tiff_file.cpp
  formats/tiff_page.cpp formats/tiff_spacing.cpp formats/xyz.cpp formats/xyz_comment.cpp
  md/amber_netcdf.cpp md/atom_list.cpp md/chemfiles.cpp md/dcd.cpp md/gsd.cpp md/gsd_file.cpp md/mol2.cpp
  md/netcdf_header.cpp md/prmtop.cpp md/psf.cpp md/sdf.cpp md/topology.cpp md/tpr.cpp md/tpr_fields.cpp
  md/tpr_interactions.cpp md/tpr_topology.cpp md/trr.cpp md/xtc.cpp
  series/part_finding.cpp series/parts.cpp series/series.cpp)
target_link_libraries(meander_io PUBLIC meander_model
  PRIVATE chemfiles FastFloat::fast_float gemmi::gemmi_cpp LibArchive::LibArchive nlohmann_json::nlohmann_json
    TBB::tbb TIFF::TIFF zlib-ng::zlib)

include(volumes/sources.cmake)

# Where GNU libiconv is installed, its header hides the C library's, which FindIconv does not notice.
find_library(MEANDER_ICONV_LIBRARY iconv)
if(MEANDER_ICONV_LIBRARY)
  target_link_libraries(meander_io PRIVATE ${MEANDER_ICONV_LIBRARY})
endif()
