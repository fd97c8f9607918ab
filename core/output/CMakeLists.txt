add_library(meander_output STATIC
  atom_files.cpp command_line.cpp digest.cpp output_file.cpp own_files.cpp project.cpp readable_rows.cpp rows.cpp
  settings_json.cpp table_csv.cpp text.cpp vtk_arrays.cpp vtk_image.cpp vtk_xml.cpp)
target_link_libraries(meander_output PUBLIC meander_model nlohmann_json::nlohmann_json PRIVATE TBB::tbb)
