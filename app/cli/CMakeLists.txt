add_executable(meander-cli
  analyze.cpp console.cpp doctor.cpp file_contents.cpp frame_plan.cpp frame_pool.cpp frame_result.cpp info.cpp
  interruption.cpp launch.cpp main.cpp output_lock.cpp ranks.cpp rendezvous.cpp request.cpp result_maker.cpp
  result_writer.cpp resume.cpp run_files.cpp saved_rows.cpp side_file.cpp team.cpp)
target_link_libraries(meander-cli PRIVATE
  meander_flags meander_backends meander_api meander_io meander_output meander_overwrite_guard TBB::tbb ${CMAKE_DL_LIBS})

# A module that is loaded only under a launcher, so that the program starts quickly and without MPI installed.
if(MEANDER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(MEANDER_MPI AND MPI_FOUND)
  add_library(meander_mpi MODULE mpi_ranks.cpp)
  target_link_libraries(meander_mpi PRIVATE meander_options MPI::MPI_CXX)
  add_dependencies(meander-cli meander_mpi)
  set_property(TARGET meander-cli APPEND PROPERTY BUILD_RPATH "$ORIGIN/../lib")
endif()
