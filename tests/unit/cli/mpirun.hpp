#pragma once

#include "tests/unit/cli/program.hpp"

namespace meander::test {

/// Open MPI, on this machine's shared memory alone, whoever the user.
/// The patcher rewrites the entry of mmap, which breaks AddressSanitizer's. Whole stacks let that tell MPI's leaks
/// from ours.
inline QString mpiLauncher() {
  return "exec env ASAN_OPTIONS=fast_unwind_on_malloc=0 '" MEANDER_MPIEXEC
         "' --allow-run-as-root --mca pml ob1 --mca btl self,sm --mca memory ^patcher ";
}

/// Starts this many ranks, however few the cores.
inline QString mpirun(int ranks) { return mpiLauncher() + QString("--oversubscribe --bind-to none -n %1 ").arg(ranks); }

/// Not for initTestCase: a skip there also silences every later suite of the program.
inline void skipWithoutOpenMpi() {
  if (QString(MEANDER_MPIEXEC).isEmpty()) QSKIP("This build has no MPI.");
  if (!Workspace().shell("'" MEANDER_MPIEXEC "' --version").out.contains("Open MPI"))
    QSKIP("These tests need Open MPI.");
}

}  // namespace meander::test
