find_package(gemmi REQUIRED)

add_library(meander_model STATIC
  cell.cpp elements.cpp frame.cpp label_ranges.cpp memory.cpp scan_values.cpp settings.cpp site_grid.cpp table.cpp
  sweep_plan.cpp typed_values.cpp units.cpp version.cpp volume.cpp
  catalogue/columns.cpp catalogue/fields.cpp catalogue/scan_settings.cpp catalogue/setting.cpp
  catalogue/contact_settings.cpp catalogue/run_settings.cpp catalogue/settings_list.cpp)
target_link_libraries(meander_model PUBLIC meander_options fmt::fmt nlohmann_json::nlohmann_json PRIVATE gemmi::headers)
# They only describe, and would take long to optimise.
set_source_files_properties(catalogue/contact_settings.cpp catalogue/run_settings.cpp catalogue/scan_settings.cpp catalogue/settings_list.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS MEANDER_VERSION="${PROJECT_VERSION}")
