add_library(meander_analysis STATIC
  checks/check.cpp common/condition.cpp atoms/dense_reference.cpp atoms/diagnostics.cpp common/monitor.cpp common/solution.cpp
  common/pair_distribution.cpp pipeline.cpp atoms/profile.cpp atoms/routes.cpp common/sample.cpp common/sample_extent.cpp atoms/atom_solution.cpp atoms/structure.cpp
  atoms/summary.cpp atoms/tables.cpp common/tensor.cpp common/unused_settings.cpp
  bonds/automatic_cutoff.cpp bonds/bond_choice.cpp bonds/bond_input.cpp bonds/covalent_bonds.cpp
  bonds/element_survey.cpp bonds/given_radii.cpp bonds/hydrogen_bonds.cpp bonds/molecules.cpp atoms/electrodes.cpp
  common/physical_units.cpp checks/bond_variations.cpp checks/path_threshold.cpp checks/setting_sweep.cpp
  checks/sweep_tables.cpp
  pores/knudsen.cpp pores/knudsen_walk.cpp pores/walk_record.cpp
  pores/label_interfaces.cpp pores/volume_phases.cpp
  pores/extrapolation.cpp checks/grid_check.cpp pores/pore_choices.cpp pores/pore_diagnostics.cpp pores/pore_grids.cpp
  pores/pore_radii.cpp pores/pore_solution.cpp pores/pore_space.cpp pores/pore_summary.cpp pores/pore_tables.cpp
  pores/refinement.cpp pores/streamlines.cpp
  scans/crop.cpp scans/empty_margins.cpp scans/histogram.cpp scans/label_choice.cpp scans/mask.cpp scans/preparation.cpp
  scans/scan.cpp scans/scan_summary.cpp scans/segmentation.cpp scans/sub_samples.cpp scans/sub_volumes.cpp
  scans/surroundings.cpp
  runs/density.cpp runs/displacements.cpp runs/mean_estimate.cpp runs/pathways.cpp runs/run_clock.cpp runs/run_stages.cpp
  runs/run_summary.cpp runs/run_survey.cpp runs/smoothing.cpp runs/table_average.cpp runs/unwrapper.cpp runs/visits.cpp)
target_link_libraries(meander_analysis PUBLIC meander_compute meander_io)
