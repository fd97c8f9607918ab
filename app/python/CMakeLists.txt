# The package is put together in build/python/meander, so that it can be imported from there.
if(SKBUILD)
  set(needed REQUIRED)
endif()
find_package(Python 3.11 ${needed} COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
if(Python_FOUND)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_package(nanobind 2.10 CONFIG ${needed})
endif()
if(NOT nanobind_FOUND)
  message(STATUS "The Python package is left out: it needs Python 3.11 with its headers, and nanobind 2.10")
  return()
endif()

# From Python 3.12 on, one module serves all later versions. A domain of its own keeps it apart from other modules.
nanobind_add_module(meander_python STABLE_ABI NOSTRIP NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN meander
  bindings/arrays.cpp bindings/atom_files.cpp bindings/callers_run.cpp bindings/catalogues.cpp bindings/engine.cpp
  bindings/field_array.cpp bindings/files.cpp bindings/module.cpp bindings/runner.cpp bindings/runs.cpp
  bindings/standby_threads.cpp bindings/tables.cpp)
set(package ${PROJECT_BINARY_DIR}/python/meander)
set_target_properties(meander_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN/lib;${CMAKE_INSTALL_RPATH}")
target_link_libraries(meander_python PRIVATE meander_backends meander_flags meander_io meander_output TBB::tbb)
# It shares a process with other people's builds of the same libraries, so it exports nothing but its entry.
target_link_options(meander_python PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(MEANDER_CUDA)
  target_link_libraries(meander_python PRIVATE meander_cuda_client)
  target_compile_definitions(meander_python PRIVATE MEANDER_WITH_CUDA)
endif()

file(GLOB sources CONFIGURE_DEPENDS meander/*.py meander/*.pyi meander/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

add_custom_target(keywords
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    ${Python_EXECUTABLE} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_keywords.py
    ${CMAKE_CURRENT_SOURCE_DIR}/meander/keywords.py
  DEPENDS meander_python VERBATIM)

# The component "python", whose prefix is a site-packages folder. It is installed only when it is named.
install(TARGETS meander_python LIBRARY DESTINATION meander COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${sources} DESTINATION meander COMPONENT python EXCLUDE_FROM_ALL)
if(SKBUILD)
  install(FILES meander_cli.py DESTINATION . COMPONENT python)
  install(TARGETS meander-cli DESTINATION meander/bin COMPONENT python)
  if(MEANDER_CUDA)
    install(TARGETS meander_cuda LIBRARY DESTINATION meander/lib COMPONENT python)
  endif()
endif()
