/* Meander's GPU module: all that the rest of the world sees of CUDA. Valid C99.
 *
 * No call throws, aborts or prints, and each has finished its work on the GPU when it returns. Pointers are to host
 * memory, and are not kept. A network and its problems serve one thread at a time; all else is safe on any thread.
 * Handles may be destroyed in any order, and destroying NULL does nothing. Atoms are numbered as in `positions`. */
#ifndef MEANDER_CUDA_H
#define MEANDER_CUDA_H

#include <stdint.h>

#define MEANDER_CUDA_ABI_VERSION 3
#define MEANDER_CUDA_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum meander_cuda_status {
  MEANDER_CUDA_OK = 0,
  MEANDER_CUDA_BAD_ARGUMENT = 1,
  MEANDER_CUDA_BAD_INPUT = 2, /* The positions cannot be analysed. */
  MEANDER_CUDA_LIMIT = 3,     /* Past a stated limit, or out of host memory. */
  MEANDER_CUDA_DEVICE = 4,    /* No usable GPU, no interop, or a fault. */
  MEANDER_CUDA_MEMORY = 5     /* The GPU's memory is too small; the device stays usable. */
} meander_cuda_status;

enum { MEANDER_CUDA_RULE_CUTOFF, MEANDER_CUDA_RULE_LISTED, MEANDER_CUDA_RULE_CONTACTS };
enum { MEANDER_CUDA_WEIGHT_UNIFORM, MEANDER_CUDA_WEIGHT_INVERSE_LENGTH, MEANDER_CUDA_WEIGHT_CONTACT };
enum { MEANDER_CUDA_ELECTRODES, MEANDER_CUDA_PERIODIC };

/* Per-atom values of a network. A position is 3 values, the others 1. */
enum { MEANDER_CUDA_POSITION, MEANDER_CUDA_CLUSTER, MEANDER_CUDA_COORDINATION };

/* Per-atom values of a problem; NaN where there is none. A role is 0 bottom, 1 top, 2 backbone, 3 dead end or
 * 4 floating. Gradient and flux are 3 values. A step is 4: the next atom, then the vector to it. */
enum {
  MEANDER_CUDA_ROLE,
  MEANDER_CUDA_HEIGHT,
  MEANDER_CUDA_POTENTIAL,
  MEANDER_CUDA_GRADIENT,
  MEANDER_CUDA_FLUX,
  MEANDER_CUDA_DISTANCE,
  MEANDER_CUDA_DESCENT_STEP,
  MEANDER_CUDA_SHORTEST_STEP,
  MEANDER_CUDA_OUTFLOW /* The net current that the atom sends into its edges. */
};

typedef struct meander_cuda_device meander_cuda_device;
typedef struct meander_cuda_network meander_cuda_network;
typedef struct meander_cuda_problem meander_cuda_problem;
typedef struct meander_cuda_solid meander_cuda_solid;
typedef struct meander_cuda_pores meander_cuda_pores;
typedef struct meander_cuda_pore_problem meander_cuda_pore_problem;
typedef struct meander_cuda_snapshot meander_cuda_snapshot;
typedef struct meander_cuda_gl_buffer meander_cuda_gl_buffer;

typedef struct meander_cuda_device_facts {
  int32_t major, minor; /* The compute capability. */
  int64_t total_bytes;
  int64_t free_bytes; /* With what this handle keeps for reuse. */
} meander_cuda_device_facts;

typedef struct meander_cuda_atoms {
  double origin[3];
  double vectors[3][3]; /* The cell's a, b and c. */
  int32_t periodic[3];
  int64_t count;           /* At least 1. */
  const double* positions; /* x, y, z of each atom; they need not be wrapped. */
} meander_cuda_atoms;

/* Leave what the rule does not use at 0. */
typedef struct meander_cuda_bonds {
  int32_t rule;
  int32_t weight;
  double cutoff;
  double gap;
  const double* radii;  /* Per atom, for contacts and the contact weight. */
  const int32_t* types; /* Per atom, from 0, for the two tables. */
  int32_t type_count;
  const double* pair_cutoffs; /* NULL, or symmetric with type_count rows; 0 means no bond. */
  const double* pair_factors; /* Likewise; they multiply the conductance. */
  int64_t listed_count;
  const int32_t* listed; /* Two atoms per bond; their nearest images are joined, under any rule. */
  const double*
      listed_conductances; /* NULL or, for the listed rule, one per bond, instead of the weight and the factors. */
} meander_cuda_bonds;

typedef struct meander_cuda_pair_counts {
  double range;
  int64_t centres;      /* The atoms sampled. */
  uint64_t counts[512]; /* In equal bins of distance from 0 to range. */
} meander_cuda_pair_counts;

typedef struct meander_cuda_summary {
  int64_t atoms, edges, clusters, coincident_edges, stray_atoms, largest_cluster;
  double longest_edge;
  double cutoff_sensitivity;    /* d ln(edges) / d ln(cutoff) */
  double density_beside_cutoff; /* The lesser of g(r) at 0.9 and 1.1 times the cutoff, over g(r) at it. */
  double near_misses;           /* The share of pairs that miss being joined by under 1e-5 of their reach. */
  double vacuum[3];             /* The empty thickness along each axis. */
  int32_t dimensionality;
  int32_t wrap_mask; /* Bit k: a cluster wraps along axis k. */
} meander_cuda_summary;

typedef struct meander_cuda_cluster {
  int32_t atoms, dimensionality, wrap_mask;
} meander_cuda_cluster;

typedef struct meander_cuda_edge {
  int32_t from, to;
  int32_t shift[3]; /* The image of `to`, with both wrapped into the cell. */
  double conductance;
} meander_cuda_edge;

typedef struct meander_cuda_boundary {
  int32_t axis;
  int32_t kind;
  double slab;          /* The electrodes' thickness, if `low` is NaN. */
  double low, high;     /* Else bottom atoms lie at or below `low`, and top atoms at or above `high`. */
  const uint8_t* named; /* NULL or, instead of those, per atom: 0 for bottom, 1 for top, more for neither. */
  double length;        /* With `named`: L, or 0 to take it from the heights. */
} meander_cuda_boundary;

/* L is given_length or, if that is 0, top_height - bottom_height. There is a path to solve for if
 * connected_atoms > 0. */
typedef struct meander_cuda_connectivity {
  int64_t bottom_atoms, top_atoms, connected_atoms, backbone_atoms, dead_end_atoms;
  double bottom_height, top_height, lowest_height, highest_height, cut_height, atoms_within_length, given_length;
} meander_cuda_connectivity;

typedef struct meander_cuda_solver_state {
  int32_t iterations;
  uint8_t converged, finished;
  double residual, current;
} meander_cuda_solver_state;

/* For a potential difference of 1. tau_factor is uniform_current / current; a path's tortuosity is its length over L.
 */
typedef struct meander_cuda_measures {
  double current, uniform_current, uniform_current_connected, current_in, current_out;
  double imbalance; /* The 2-norm of the net currents of the atoms outside the electrodes. */
  double net_flux[3], flux_magnitudes;
  double mean_descent, mean_geodesic, shortest_path;
} meander_cuda_measures;

/* A cell cut into voxels along its vectors, and the solid in it. Per-voxel arrays run along x fastest, then y. */
typedef struct meander_cuda_voxels {
  meander_cuda_atoms atoms; /* The cell, and the spheres' centres, of which there may be none. */
  const double* radii;
  const uint8_t* open; /* Per voxel, 0 for solid, instead of spheres; or NULL. */
  int32_t counts[3];
} meander_cuda_voxels;

typedef struct meander_cuda_pore_summary {
  int64_t voxels;     /* Those that are open, wholly or in part. */
  double open_volume; /* In voxels. */
  int64_t clusters;
  int32_t dimensionality, wrap_mask;
} meander_cuda_pore_summary;

/* Of the connected pores. */
typedef struct meander_cuda_pore_extent {
  double surface_area, occupiable_porosity;
} meander_cuda_pore_extent;

/* The MEANDER_CUDA_ABI_VERSION that the library was built with. */
MEANDER_CUDA_API int32_t meander_cuda_abi_version(void);
/* Why this thread's last failed call failed. Valid until its next call. */
MEANDER_CUDA_API const char* meander_cuda_last_error(void);

/* CUDA versions, such as 12090 for 12.9: the newest that the driver runs (0 without a driver), and this build's. */
MEANDER_CUDA_API int32_t meander_cuda_driver_version(void);
MEANDER_CUDA_API int32_t meander_cuda_runtime_version(void);

/* 0 where there is no driver. */
MEANDER_CUDA_API int32_t meander_cuda_device_count(void);
MEANDER_CUDA_API meander_cuda_status meander_cuda_device_open(int32_t index, meander_cuda_device** device);
MEANDER_CUDA_API const char* meander_cuda_device_name(const meander_cuda_device* device);
/* The memory that the module could take now. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_device_free_bytes(meander_cuda_device* device, uint64_t* bytes);
MEANDER_CUDA_API meander_cuda_status meander_cuda_device_describe(meander_cuda_device* device,
                                                                  meander_cuda_device_facts* facts);
MEANDER_CUDA_API void meander_cuda_device_destroy(meander_cuda_device* device);

/* The bins reach to where an atom has about 80 neighbours. A `limit` above 0 leaves those beyond it unfinished.
 * With `centres` above 0 they reach to the limit instead, around at most that many atoms. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_count_pairs(meander_cuda_device* device,
                                                              const meander_cuda_atoms* atoms, double limit,
                                                              int32_t centres, meander_cuda_pair_counts* counts);

MEANDER_CUDA_API meander_cuda_status meander_cuda_network_create(meander_cuda_device* device,
                                                                 const meander_cuda_atoms* atoms,
                                                                 const meander_cuda_bonds* bonds,
                                                                 meander_cuda_network** network,
                                                                 meander_cuda_summary* summary);
/* In these and the problem's like calls, `count` is the array's length, and must be just what is needed. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_network_read(meander_cuda_network* network, int32_t field,
                                                               double* values, int64_t count);
MEANDER_CUDA_API meander_cuda_status meander_cuda_network_clusters(meander_cuda_network* network,
                                                                   meander_cuda_cluster* clusters, int64_t count);
MEANDER_CUDA_API meander_cuda_status meander_cuda_network_edges(meander_cuda_network* network, meander_cuda_edge* edges,
                                                                int64_t count);
/* How long sorting and linking took, once the positions were on the device. */
MEANDER_CUDA_API double meander_cuda_network_graph_seconds(const meander_cuda_network* network);
MEANDER_CUDA_API void meander_cuda_network_destroy(meander_cuda_network* network);

MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_create(meander_cuda_network* network,
                                                                 const meander_cuda_boundary* boundary,
                                                                 meander_cuda_problem** problem,
                                                                 meander_cuda_connectivity* connectivity);
/* Sets the solver up on the first call, then takes up to `iterations` steps. Call it until the state is finished. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_advance(meander_cuda_problem* problem, int32_t iterations,
                                                                  meander_cuda_solver_state* state);
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_measure(meander_cuda_problem* problem,
                                                                  meander_cuda_measures* measures);
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_read(meander_cuda_problem* problem, int32_t field,
                                                               double* values, int64_t count);
/* One per edge, from `from` to `to`; NaN for an edge that is cut or not connected. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_currents(meander_cuda_problem* problem, double* currents,
                                                                   int64_t count);
/* Plain Jacobi sweeps, for teaching. The first call sets the free atoms to 0. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_relax(meander_cuda_problem* problem, int32_t sweeps,
                                                                meander_cuda_solver_state* state);
/* Per atom, its row on that coarse level of the multigrid (from 0), or -1. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_aggregates(meander_cuda_problem* problem, int32_t level,
                                                                     int32_t* rows, int64_t count);
MEANDER_CUDA_API void meander_cuda_problem_destroy(meander_cuda_problem* problem);

/* The pore space. A solid and all that is made from it serve one thread at a time. Distances are infinite where there
 * is no solid, and NaN for an image in a skewed cell. `kind` is MEANDER_CUDA_ELECTRODES or MEANDER_CUDA_PERIODIC. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_create(meander_cuda_device* device,
                                                               const meander_cuda_voxels* voxels,
                                                               meander_cuda_solid** solid);
/* Per voxel, the distance from its centre to the solid's surface. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_clearances(meander_cuda_solid* solid, float* values,
                                                                   int64_t count);
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_cavity_diameter(meander_cuda_solid* solid, double* diameter);
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_limiting_diameter(meander_cuda_solid* solid, int32_t axis,
                                                                          int32_t kind, double* diameter);
/* For `count` points spread over the cell, the largest empty sphere that contains each; 0 where the probe cannot. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_pore_sizes(meander_cuda_solid* solid, double probe,
                                                                   float* diameters, int32_t count);
MEANDER_CUDA_API void meander_cuda_solid_destroy(meander_cuda_solid* solid);

/* The voxels that are open to a probe of that radius. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pores_create(meander_cuda_solid* solid, double probe,
                                                               meander_cuda_pores** pores,
                                                               meander_cuda_pore_summary* summary);
MEANDER_CUDA_API meander_cuda_status meander_cuda_pores_open(meander_cuda_pores* pores, uint8_t* open, int64_t count);
/* Per voxel, the share of it that is open; the call above tells only whether its centre is. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pores_open_volumes(meander_cuda_pores* pores, float* shares,
                                                                     int64_t count);
MEANDER_CUDA_API void meander_cuda_pores_destroy(meander_cuda_pores* pores);

/* There is a path to solve for and measure if connected_volume, in voxels, is above 0. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_create(meander_cuda_pores* pores, int32_t axis,
                                                                      int32_t kind, meander_cuda_pore_problem** problem,
                                                                      double* connected_volume);
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_advance(meander_cuda_pore_problem* problem,
                                                                       int32_t iterations,
                                                                       meander_cuda_solver_state* state);
/* For unit diffusivity; without the uniform currents and the paths. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_measure(meander_cuda_pore_problem* problem,
                                                                       meander_cuda_measures* measures);
/* The mean shortest way from face to face; NaN in a periodic cell. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_geodesic(meander_cuda_pore_problem* problem,
                                                                        double* length);
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_extent(meander_cuda_pore_problem* problem,
                                                                      meander_cuda_pore_extent* extent);
/* Role, potential, flux or distance, per voxel; NaN where there is none. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_read(meander_cuda_pore_problem* problem, int32_t field,
                                                                    float* values, int64_t count);
MEANDER_CUDA_API void meander_cuda_pore_problem_destroy(meander_cuda_pore_problem* problem);

/* These two freeze a field on the GPU as one float per voxel or atom; of a vector, its magnitude. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_snapshot_create(meander_cuda_pore_problem* problem,
                                                                       int32_t field, meander_cuda_snapshot** snapshot);
MEANDER_CUDA_API meander_cuda_status meander_cuda_snapshot_create(meander_cuda_problem* problem, int32_t field,
                                                                  meander_cuda_snapshot** snapshot);
/* The first `count` values. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_snapshot_read(const meander_cuda_snapshot* snapshot, float* values,
                                                                int64_t count);
MEANDER_CUDA_API void meander_cuda_snapshot_destroy(meander_cuda_snapshot* snapshot);

/* Interop. Call these with the buffer's OpenGL context current, and destroy the handle before the buffer is resized or
 * deleted. Creating fails unless that context runs on the device. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_gl_buffer_create(meander_cuda_device* device, uint32_t gl_name,
                                                                   meander_cuda_gl_buffer** buffer);
/* Copies the snapshot to the buffer's start, without leaving the GPU. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_gl_buffer_fill(meander_cuda_gl_buffer* buffer,
                                                                 const meander_cuda_snapshot* snapshot);
MEANDER_CUDA_API meander_cuda_status meander_cuda_gl_buffer_write(meander_cuda_gl_buffer* buffer, const float* values,
                                                                  int64_t count);
MEANDER_CUDA_API void meander_cuda_gl_buffer_destroy(meander_cuda_gl_buffer* buffer);

#ifdef __cplusplus
}
#endif

#endif
