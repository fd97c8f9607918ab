/* The GPU module used from plain C: a perfect FCC crystal's tortuosities. With the argument "arguments", only what
 * needs no GPU. */
#include <math.h>
#include <meander_cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 8, ATOMS = 4 * CELLS * CELLS * CELLS, SKIPPED = 77 };
enum { CURRENT, UNIFORM_CURRENT, MEAN_GEODESIC };

static void expect(int holds, const char* what) {
  if (holds) return;
  printf("FAIL: %s (last error: %s)\n", what, meander_cuda_last_error());
  exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect(condition, #condition)

/* For an operation whose result is one value, to be written at `context`. */
static void* placeOne(void* context, uint64_t count) { return count == 1 ? context : NULL; }

static int32_t stopAtOnce(void* context) {
  (void)context;
  return 1;
}

static meander_cuda_status advance(meander_cuda_problem* problem, int32_t iterations,
                                   meander_cuda_solver_state* state) {
  const meander_cuda_call call = {"advance", &iterations, sizeof iterations, sizeof *state, placeOne, NULL, state};
  return meander_cuda_problem_run(problem, &call);
}

/* Each is a good call with one thing changed. */
static void checkRefusals(meander_cuda_problem* problem, const meander_cuda_call* good) {
  meander_cuda_call call = *good;
  call.operation = "pore_sizes";
  EXPECT(meander_cuda_problem_run(problem, &call) == MEANDER_CUDA_BAD_ARGUMENT);
  call = *good;
  call.value_bytes += 8;
  EXPECT(meander_cuda_problem_run(problem, &call) == MEANDER_CUDA_BAD_ARGUMENT);
  call = *good;
  call.should_stop = stopAtOnce;
  EXPECT(meander_cuda_problem_run(problem, &call) == MEANDER_CUDA_CANCELLED);
}

static void checkArguments(void) {
  meander_cuda_device* device = NULL;
  meander_cuda_solver_state state;
  EXPECT(meander_cuda_abi_version() == MEANDER_CUDA_ABI_VERSION);
  EXPECT(advance(NULL, 1, &state) == MEANDER_CUDA_BAD_ARGUMENT);
  EXPECT(strstr(meander_cuda_last_error(), "NULL") != NULL);
  EXPECT(meander_cuda_device_open(meander_cuda_device_count(), &device) == MEANDER_CUDA_DEVICE && device == NULL);
  meander_cuda_network_destroy(NULL);
}

/* Returns tau_factor, for the first `count` atoms of a crystal with cell edge 1. */
static double solve(meander_cuda_device* device, int64_t count, double* tauGeodesic) {
  static const double basis[4][3] = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};
  static double positions[3 * ATOMS];
  const meander_cuda_atoms atoms = {
      {0, 0, 0}, {{CELLS, 0, 0}, {0, CELLS, 0}, {0, 0, CELLS}}, {1, 1, 1}, count, positions};
  const meander_cuda_bonds bonds = {.rule = MEANDER_CUDA_RULE_CUTOFF, .cutoff = 0.85};
  const meander_cuda_boundary boundary = {1, MEANDER_CUDA_ELECTRODES, 0.85, NAN, NAN};
  meander_cuda_network* network = NULL;
  meander_cuda_problem* problem = NULL;
  meander_cuda_summary summary;
  meander_cuda_connectivity connectivity;
  meander_cuda_solver_state state;
  double measures[3];
  const meander_cuda_call measure = {"main_measures", NULL, 0, sizeof measures, placeOne, NULL, measures};
  for (int atom = 0; atom < ATOMS; ++atom) {
    const int cell = atom / 4;
    const int corner[3] = {cell % CELLS, cell / CELLS % CELLS, cell / CELLS / CELLS};
    for (int k = 0; k < 3; ++k) positions[3 * atom + k] = corner[k] + basis[atom % 4][k];
  }

  EXPECT(meander_cuda_network_create(device, &atoms, &bonds, &network, &summary) == MEANDER_CUDA_OK);
  EXPECT(summary.atoms == count && summary.clusters == 1);
  EXPECT(meander_cuda_problem_create(network, &boundary, &problem, &connectivity) == MEANDER_CUDA_OK);
  meander_cuda_network_destroy(network);
  EXPECT(advance(problem, 200, &state) == MEANDER_CUDA_OK && state.converged);
  checkRefusals(problem, &measure);
  EXPECT(meander_cuda_problem_run(problem, &measure) == MEANDER_CUDA_OK);
  meander_cuda_problem_destroy(problem);
  *tauGeodesic = measures[MEAN_GEODESIC] / (connectivity.top_height - connectivity.bottom_height);
  return measures[UNIFORM_CURRENT] / measures[CURRENT];
}

int main(int argc, char** argv) {
  const char* required = getenv("MEANDER_REQUIRE_GPU");
  meander_cuda_device* device = NULL;
  double tauGeodesic = 0;
  double tauFactor = 0;
  checkArguments();
  if (argc > 1 && strcmp(argv[1], "arguments") == 0) return EXIT_SUCCESS;
  if (meander_cuda_device_open(0, &device) != MEANDER_CUDA_OK) {
    printf("No GPU: %s\n", meander_cuda_last_error());
    return required != NULL && strcmp(required, "1") == 0 ? EXIT_FAILURE : SKIPPED;
  }

  tauFactor = solve(device, ATOMS, &tauGeodesic);
  printf("%s: tau_factor %.9f, tau_geodesic %.9f\n", meander_cuda_device_name(device), tauFactor, tauGeodesic);
  EXPECT(fabs(tauFactor - 1) < 1e-9 && fabs(tauGeodesic - sqrt(2)) < 1e-9);
  /* A notch makes the solver work, and bends the current. */
  EXPECT(solve(device, ATOMS - 4 * CELLS * CELLS / 2, &tauGeodesic) > 1.001);
  meander_cuda_device_destroy(device);
  return EXIT_SUCCESS;
}
