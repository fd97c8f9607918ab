find_package(LibArchive REQUIRED)
find_package(TIFF REQUIRED)

meander_test(io_tests LABEL unit
  SOURCES files.cpp frame_rules.cpp writers.cpp
    bad_input_test.cpp damage_test.cpp elements_test.cpp formats_test.cpp guesses_test.cpp round_trip_test.cpp
    shared_files_test.cpp sources_test.cpp npy_test.cpp tiff_test.cpp crystal_test.cpp atom_styles_test.cpp text_test.cpp
    series_test.cpp trajectory_formats_test.cpp
    raw_test.cpp slices_test.cpp volume_formats_test.cpp
  LIBRARIES meander_test_main meander_analysis meander_io meander_output LibArchive::LibArchive TIFF::TIFF)
