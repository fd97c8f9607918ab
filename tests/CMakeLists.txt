find_package(Qt6 REQUIRED COMPONENTS Test)

# The libraries do the work; optimising the tests as well would double their build time.
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-O0>)

# meander_test(NAME LABEL label SOURCES ... LIBRARIES ...): one Qt Test program.
function(meander_test name)
  cmake_parse_arguments(arg "" "LABEL" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name} PRIVATE meander_test_support ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${arg_LABEL} TIMEOUT $<IF:$<BOOL:${MEANDER_SANITIZE}>,3000,900>)
endfunction()

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(validation)
add_subdirectory(library)
if(TARGET meander_python)
  add_subdirectory(python)
endif()
if(MEANDER_WINDOW)
  add_subdirectory(ui)
endif()
add_subdirectory(faults)
add_subdirectory(soak)
add_subdirectory(bench)
