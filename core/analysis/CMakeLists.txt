add_library(meander_analysis STATIC
  check.cpp condition.cpp dense_reference.cpp diagnostics.cpp monitor.cpp
  pair_distribution.cpp pipeline.cpp profile.cpp routes.cpp sample.cpp sample_extent.cpp solution.cpp structure.cpp
  summary.cpp tables.cpp tensor.cpp unused_settings.cpp
  bonds/automatic_cutoff.cpp bonds/bond_choice.cpp bonds/bond_input.cpp bonds/covalent_bonds.cpp
  bonds/element_survey.cpp
  pores/extrapolation.cpp pores/grid_check.cpp pores/pore_choices.cpp pores/pore_diagnostics.cpp pores/pore_grids.cpp
  pores/pore_radii.cpp pores/pore_solution.cpp pores/pore_space.cpp pores/pore_summary.cpp pores/pore_tables.cpp
  pores/refinement.cpp pores/streamlines.cpp)
target_link_libraries(meander_analysis PUBLIC meander_compute meander_io)
