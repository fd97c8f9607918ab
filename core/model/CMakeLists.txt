find_package(gemmi REQUIRED)

add_library(meander_model STATIC
  cell.cpp elements.cpp frame.cpp label_ranges.cpp memory.cpp row.cpp settings.cpp site_grid.cpp table.cpp
  units.cpp version.cpp)
target_link_libraries(meander_model PUBLIC meander_options fmt::fmt PRIVATE gemmi::headers)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS MEANDER_VERSION="${PROJECT_VERSION}")
