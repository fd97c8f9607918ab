// Part of every program in a build with MEANDER_SANITIZE.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

/// What Open MPI and Mesa never free. The window's soak test watches the OpenGL objects that are Meander's to free.
const char* __lsan_default_suppressions(void) {
  return "leak:libmpi.so\nleak:libopen-pal.so\nleak:libpmix.so\nleak:libevent\nleak:libhwloc.so\n"
         "leak:swrast_dri.so\nleak:libgallium\nleak:libGLX_mesa.so\n";
}

const char* __lsan_default_options(void) { return "print_suppressions=0"; }

/// Drivers stay loaded, or all that they still point to would count as lost, and have no name.
int dlclose(void* library) {
  (void)library;
  return 0;
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
