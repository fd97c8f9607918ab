/* Tortuosities through libmeander: first from positions alone, then from connections and electrodes of our own. */
#include <meander.h>
#include <stdio.h>
#include <stdlib.h>

static void check(meander_status status) {
  if (status == MEANDER_OK) return;
  fprintf(stderr, "meander: %s\n", meander_last_error());
  exit(EXIT_FAILURE);
}

static void print(const meander_analysis* analysis, const char* title) {
  const char* names[] = {"tau_factor", "tau_gradient", "tau_geodesic", "tau_flux"};
  const char* backend = NULL;
  printf("%s:", title);
  for (int k = 0; k < 4; ++k) {
    double value = 0;
    check(meander_get_number(analysis, names[k], &value));
    printf(" %s %.4f", names[k], value);
  }
  check(meander_get_text(analysis, "backend", &backend));
  printf(" (%s)\n", backend);
}

/* A face-centred cubic crystal with a lattice constant of 1. */
static void crystal(meander_analysis* analysis) {
  enum { CELLS = 8, ATOMS = 4 * CELLS * CELLS * CELLS };
  static double positions[3 * ATOMS];
  const double basis[4][3] = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};
  const double vectors[9] = {CELLS, 0, 0, 0, CELLS, 0, 0, 0, CELLS};
  const int32_t periodic[3] = {1, 1, 1};
  for (int atom = 0; atom < ATOMS; ++atom) {
    const int cell[3] = {atom / 4 % CELLS, atom / 4 / CELLS % CELLS, atom / 4 / CELLS / CELLS};
    for (int k = 0; k < 3; ++k) positions[3 * atom + k] = cell[k] + basis[atom % 4][k];
  }
  check(meander_set_atoms(analysis, ATOMS, positions));
  check(meander_set_cell(analysis, vectors, NULL, periodic));
  check(meander_set_cutoff(analysis, 0.85));
  check(meander_solve(analysis, MEANDER_AXIS_Y, MEANDER_BOUNDARY_ELECTRODES));
  print(analysis, "crystal");
}

/* A staircase that takes four steps to rise by two. */
static void staircase(meander_analysis* analysis) {
  const double positions[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 2, 1, 0, 2, 2, 0};
  const int32_t pairs[] = {0, 1, 1, 2, 2, 3, 3, 4};
  const int32_t bottom[] = {0};
  const int32_t top[] = {4};
  check(meander_set_atoms(analysis, 5, positions));
  check(meander_set_cell(analysis, NULL, NULL, NULL));
  check(meander_set_connections(analysis, 4, pairs, NULL));
  check(meander_set_electrode_atoms(analysis, 1, bottom, 1, top, 2.0));
  check(meander_solve(analysis, MEANDER_AXIS_Y, MEANDER_BOUNDARY_ELECTRODES));
  print(analysis, "staircase");
}

int main(void) {
  meander_analysis* analysis = NULL;
  check(meander_create(MEANDER_BACKEND_AUTO, &analysis));
  crystal(analysis);
  staircase(analysis);
  meander_destroy(analysis);
  return EXIT_SUCCESS;
}
