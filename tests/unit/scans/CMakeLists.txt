meander_test(scan_tests LABEL unit
  SOURCES atom_crop_test.cpp images_test.cpp labels_test.cpp margins_test.cpp regions_test.cpp sub_volumes_test.cpp
  LIBRARIES meander_test_main meander_api)
