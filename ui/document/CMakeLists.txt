add_library(meander_document STATIC
  open_file.cpp details.cpp built_in_sample.cpp checks_json.cpp data_export.cpp document.cpp document_checks.cpp
  document_jobs.cpp finished_check.cpp image_data.cpp job_runner.cpp results.cpp lazy_table.cpp solver_gate.cpp statistics.cpp
  way_to_path.cpp)
set_target_properties(meander_document PROPERTIES AUTOMOC ON)
target_link_libraries(meander_document PUBLIC meander_api meander_output Qt6::Core PRIVATE TBB::tbb)
target_sources(meander_document PRIVATE document_opening.cpp file_stamp.cpp follower.cpp gathering.cpp)
target_sources(meander_document PRIVATE generated_samples.cpp rod_composite.cpp teaching_samples.cpp)
target_sources(meander_document PRIVATE ion_conductor.cpp run_rows.cpp)
qt_add_resources(meander_document samples PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources BIG_RESOURCES
  FILES ${PROJECT_SOURCE_DIR}/resources/samples/gold-stretch.dump.gz OPTIONS --no-compress)
# oneTBB has a function called emit, so it is kept away from Qt's headers.
set_source_files_properties(statistics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
