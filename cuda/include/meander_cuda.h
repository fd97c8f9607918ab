/* Meander's GPU module: all that the rest of the world sees of CUDA. Valid C99.
 *
 * No call throws, aborts or prints, and each has finished its work on the GPU when it returns. Pointers are to host
 * memory, and are not kept. A network and its problems serve one thread at a time; all else is safe on any thread.
 * Handles may be destroyed in any order, and destroying NULL does nothing. Atoms are numbered as in `positions`. */
#ifndef MEANDER_CUDA_H
#define MEANDER_CUDA_H

#include <stdint.h>

#define MEANDER_CUDA_ABI_VERSION 7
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
  MEANDER_CUDA_MEMORY = 5,    /* The GPU's memory is too small; the device stays usable. */
  MEANDER_CUDA_CANCELLED = 6  /* The caller asked for a stop; the object stays usable. */
} meander_cuda_status;

enum { MEANDER_CUDA_RULE_CUTOFF, MEANDER_CUDA_RULE_LISTED, MEANDER_CUDA_RULE_CONTACTS };
enum { MEANDER_CUDA_WEIGHT_UNIFORM, MEANDER_CUDA_WEIGHT_INVERSE_LENGTH, MEANDER_CUDA_WEIGHT_CONTACT };
enum { MEANDER_CUDA_ELECTRODES, MEANDER_CUDA_PERIODIC };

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

/* Under one cutoff, keeps the pairs in which a hydrogen of either atom points at the other. */
typedef struct meander_cuda_hydrogens {
  const int32_t* first_arms; /* NULL to keep all pairs; or per atom its first arm, and then their number. */
  const double* arms;        /* x, y, z from a donor to each of its hydrogens. */
  double cosine;             /* Of the least donor-H-acceptor angle. */
} meander_cuda_hydrogens;

/* Further edges between atoms of different molecules. */
typedef struct meander_cuda_junctions {
  double conductance; /* 0 for none. */
  double cutoff;
  double decay_length;      /* Unless 0, the conductance falls as exp(-2 gap / decay_length). */
  int32_t takes_rule_edges; /* The rule's own edges between molecules are junctions too. */
  const int32_t* molecules; /* NULL, or per atom. Among atoms without a number of 0 or more, each cluster is one. */
  const double* radii;      /* NULL, or per atom, for the gap. */
} meander_cuda_junctions;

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
  meander_cuda_hydrogens hydrogens;
  meander_cuda_junctions junctions;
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

typedef struct meander_cuda_boundary {
  int32_t axis;
  int32_t kind;
  double slab;          /* The electrodes' thickness, if `low` is NaN. */
  double low, high;     /* Else bottom atoms lie at or below `low`, and top atoms at or above `high`. */
  const uint8_t* named; /* NULL or, instead of those, per atom: 0 for bottom, 1 for top, more for neither. */
  double length;        /* With `named`: L, or 0 to take it from the heights. */
  const double* walls;  /* NULL or, instead of all those, each atom's conductances to the lower and the upper face. */
} meander_cuda_boundary;

/* L is given_length or, if that is 0, top_height - bottom_height. There is a path to solve for if
 * connected_atoms > 0. */
typedef struct meander_cuda_connectivity {
  int64_t bottom_atoms, top_atoms, connected_atoms, backbone_atoms, dead_end_atoms;
  double bottom_height, top_height, lowest_height, highest_height, cut_height, atoms_within_length, given_length;
} meander_cuda_connectivity;

/* The result of the operation "advance". */
typedef struct meander_cuda_solver_state {
  int32_t iterations;
  uint8_t converged, finished;
  double residual, current;
} meander_cuda_solver_state;

/* A cell cut into voxels along its vectors, and the solid in it. Per-voxel arrays run along x fastest, then y. */
typedef struct meander_cuda_voxels {
  meander_cuda_atoms atoms; /* The cell, and the spheres' centres, of which there may be none. */
  const double* radii;
  const uint8_t* open; /* Per voxel, 0 for solid, instead of spheres; or NULL. */
  int32_t counts[3];
  /* The rest is for an image. */
  const uint8_t* labels;        /* Per voxel, 255 outside the sample; or NULL. */
  double conductivity;          /* Of the open voxels; the greatest, where they differ. */
  const double* conductivities; /* Where they differ: per label, over the greatest. */
  int32_t conductivity_count;   /* Else 0. */
} meander_cuda_voxels;

typedef struct meander_cuda_pore_summary {
  int64_t voxels;     /* Those that are open, wholly or in part. */
  double open_volume; /* In voxels. */
  int64_t clusters;
  int32_t dimensionality, wrap_mask;
} meander_cuda_pore_summary;

/* One operation on an object: a solver step, a measure or a read. Each kind of object takes all of its operations
 * through its one `run` function. core/kernels/operations.hpp lists their names, parameters and results. A wrong name
 * or size is a bad argument. These two give a tortuosity, on a problem:
 *
 *   "advance"         takes an int32_t, the most iterations, and gives a meander_cuda_solver_state. Repeat it until
 *                     that is finished.
 *   "main_measures"   takes nothing, and gives one double[3]: the current, the current if the field were uniform, and
 *                     the mean geodesic length. tau_factor is the second over the first.
 *
 * The callbacks run on the calling thread, and must neither throw nor call the module. */
typedef struct meander_cuda_call {
  const char* operation;
  const void* parameters;
  uint64_t parameter_bytes; /* 0 for an operation without parameters. */
  uint64_t value_bytes;     /* The size of the result or, if that is an array, of one element. */
  /* Called once, for the memory that takes the result's `count` values. It returns NULL if there is no room. */
  void* (*place_result)(void* context, uint64_t count);
  /* NULL, or called before each kernel. Anything but 0 ends the operation with MEANDER_CUDA_CANCELLED. */
  int32_t (*should_stop)(void* context);
  void* context;
} meander_cuda_call;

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
MEANDER_CUDA_API meander_cuda_status meander_cuda_network_run(meander_cuda_network* network,
                                                              const meander_cuda_call* call);
/* How long sorting and linking took, once the positions were on the device. */
MEANDER_CUDA_API double meander_cuda_network_graph_seconds(const meander_cuda_network* network);
MEANDER_CUDA_API void meander_cuda_network_destroy(meander_cuda_network* network);

MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_create(meander_cuda_network* network,
                                                                 const meander_cuda_boundary* boundary,
                                                                 meander_cuda_problem** problem,
                                                                 meander_cuda_connectivity* connectivity);
MEANDER_CUDA_API meander_cuda_status meander_cuda_problem_run(meander_cuda_problem* problem,
                                                              const meander_cuda_call* call);
MEANDER_CUDA_API void meander_cuda_problem_destroy(meander_cuda_problem* problem);

/* The pore space. A solid and all that is made from it serve one thread at a time. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_create(meander_cuda_device* device,
                                                               const meander_cuda_voxels* voxels,
                                                               meander_cuda_solid** solid);
/* The spheres of a solid, which the two then share, on another grid of the same cell. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_regrid(meander_cuda_solid* spheres, const int32_t counts[3],
                                                               meander_cuda_solid** solid);
MEANDER_CUDA_API meander_cuda_status meander_cuda_solid_run(meander_cuda_solid* solid, const meander_cuda_call* call);
MEANDER_CUDA_API void meander_cuda_solid_destroy(meander_cuda_solid* solid);

/* The voxels that are open to a probe of that radius. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pores_create(meander_cuda_solid* solid, double probe,
                                                               meander_cuda_pores** pores,
                                                               meander_cuda_pore_summary* summary);
MEANDER_CUDA_API meander_cuda_status meander_cuda_pores_run(meander_cuda_pores* pores, const meander_cuda_call* call);
MEANDER_CUDA_API void meander_cuda_pores_destroy(meander_cuda_pores* pores);

/* `kind` is MEANDER_CUDA_ELECTRODES or MEANDER_CUDA_PERIODIC. There is a path to solve for and measure if
 * connected_volume, in voxels, is above 0. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_create(meander_cuda_pores* pores, int32_t axis,
                                                                      int32_t kind, meander_cuda_pore_problem** problem,
                                                                      double* connected_volume);
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_problem_run(meander_cuda_pore_problem* problem,
                                                                   const meander_cuda_call* call);
MEANDER_CUDA_API void meander_cuda_pore_problem_destroy(meander_cuda_pore_problem* problem);

/* These two freeze a field on the GPU as one float per voxel or atom; of a vector, its magnitude. `field` is a
 * Field of core/model/network_values.hpp. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_pore_snapshot_create(meander_cuda_pore_problem* problem,
                                                                       int32_t field, meander_cuda_snapshot** snapshot);
MEANDER_CUDA_API meander_cuda_status meander_cuda_snapshot_create(meander_cuda_problem* problem, int32_t field,
                                                                  meander_cuda_snapshot** snapshot);
/* The first `count` values. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_snapshot_read(const meander_cuda_snapshot* snapshot, float* values,
                                                                int64_t count);
MEANDER_CUDA_API void meander_cuda_snapshot_destroy(meander_cuda_snapshot* snapshot);

/* Memory on the GPU with that index, for lending a result to other CUDA libraries: `place_result` may return it for an
 * array. `contents` is NULL, or is copied into it. Destroying it waits for the GPU's work on every stream. */
MEANDER_CUDA_API meander_cuda_status meander_cuda_memory_create(int32_t index, uint64_t bytes, const void* contents,
                                                                void** memory);
MEANDER_CUDA_API void meander_cuda_memory_destroy(void* memory);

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
