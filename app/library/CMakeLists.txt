add_library(meander_library SHARED analysis.cpp caller_atoms.cpp caller_input.cpp meander.cpp)
# The SONAME's number would change only if meander.h did more than grow.
set_target_properties(meander_library PROPERTIES
  OUTPUT_NAME meander EXPORT_NAME meander SOVERSION 1 PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/meander.h
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(meander_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(meander_library PRIVATE meander_backends TBB::tbb)
target_link_options(meander_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A linker with a sysroot does not follow the build tree's absolute RPATH to the GPU module.
target_link_options(meander_library INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link,${CMAKE_LIBRARY_OUTPUT_DIRECTORY}>)
