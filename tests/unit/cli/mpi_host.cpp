// Somebody else's MPI program: every rank hands its argument to the shell, as LAMMPS's `shell` command does on one.
#include <mpi.h>

#include <cstdlib>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int status = argc == 2 ? std::system(argv[1]) : 1;  // NOLINT(bugprone-command-processor): as LAMMPS does.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
