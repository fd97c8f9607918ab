/* libmeander: the connectivity, conductivity and tortuosities of atoms, of the pores between them, and of voxel
 * volumes. Valid C99 and C++.
 *
 * Describe the sample with the meander_set_ functions, in any order, call meander_solve, and ask for results by name.
 * Each setting stays until it is set again. Arrays are copied. Atoms are numbered from 0, and lengths may be in any
 * one unit. No function throws, aborts or prints, and one that fails changes no setting. An analysis serves one thread
 * at a time; different analyses may serve different threads.
 *
 * Later releases only add to this header: functions, constants, and names of results. */
#ifndef MEANDER_H
#define MEANDER_H

#include <stdint.h>

#define MEANDER_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Take a status that is not listed here as a failure. */
typedef int32_t meander_status;
enum {
  MEANDER_OK = 0,
  MEANDER_BAD_ARGUMENT = 1,  /* A value that is wrong, or a call out of turn. */
  MEANDER_BAD_INPUT = 2,     /* The sample cannot be analysed with these settings. */
  MEANDER_NOT_CONVERGED = 3, /* The results can be read, but should not be used. */
  MEANDER_LIMIT = 4,         /* Out of memory, or past a stated limit. */
  MEANDER_DEVICE = 5,        /* Under MEANDER_BACKEND_CUDA: the GPU is missing, full or has failed. */
  MEANDER_FAILED = 6         /* Anything else. */
};

enum { MEANDER_BACKEND_AUTO = 0, MEANDER_BACKEND_CPU = 1, MEANDER_BACKEND_CUDA = 2 };
enum { MEANDER_AXIS_X = 0, MEANDER_AXIS_Y = 1, MEANDER_AXIS_Z = 2 };
enum { MEANDER_BOUNDARY_ELECTRODES = 0, MEANDER_BOUNDARY_PERIODIC = 1 };

typedef struct meander_analysis meander_analysis;

/* The release, as "major.minor.patch". */
MEANDER_API const char* meander_version(void);
/* Why this thread's last failed call failed. Valid until another of its calls fails. */
MEANDER_API const char* meander_last_error(void);

/* The names that meander_set and meander_get_number take, from index 0 on; NULL past the last. */
MEANDER_API const char* meander_setting_name(int32_t index);
MEANDER_API const char* meander_column_name(int32_t index);

/* MEANDER_BACKEND_AUTO takes the GPU, and the CPU wherever the GPU is missing or fails. */
MEANDER_API meander_status meander_create(int32_t backend, meander_analysis** analysis);
/* Takes NULL too. */
MEANDER_API void meander_destroy(meander_analysis* analysis);

/* The most CPU threads to use. 0, the default, means all. */
MEANDER_API meander_status meander_set_threads(meander_analysis* analysis, int32_t threads);

/* The latest of the next three calls decides what the sample is. */

/* Any file, folder or pattern that the command line reads, at its frame 0. Settings that the file cannot be opened
 * without, such as a raw file's "shape", must be set before. */
MEANDER_API meander_status meander_open(meander_analysis* analysis, const char* path);

/* `labels` holds a value for each voxel, with x running fastest. The value that is not 0 conducts. If there are
 * several such, set "labels", "conductivity" or "threshold". */
MEANDER_API meander_status meander_set_volume(meander_analysis* analysis, int32_t nx, int32_t ny, int32_t nz,
                                              const uint8_t* labels);

/* `positions` holds x, y and z of each atom; they need not be wrapped into the cell. */
MEANDER_API meander_status meander_set_atoms(meander_analysis* analysis, int64_t count, const double* positions);

/* Of the open file; other samples have 1. Frames are numbered from 0. */
MEANDER_API meander_status meander_count_frames(meander_analysis* analysis, int64_t* count);
MEANDER_API meander_status meander_set_frame(meander_analysis* analysis, int64_t frame);

/* Any setting of the command line but the axis and the boundary. `name` is the flag without its dashes, such as
 * "probe", and `value` is what would follow it. For a flag that may be repeated, give a line for each time. NULL or ""
 * goes back to the default. */
MEANDER_API meander_status meander_set(meander_analysis* analysis, const char* name, const char* value);

/* The next three calls describe the atoms of meander_set_atoms. A count of 0, the default, means none. */

/* A name for each atom's type. Chemical symbols give the elements, and with them covalent bonds and radii. */
MEANDER_API meander_status meander_set_types(meander_analysis* analysis, int64_t count, const char* const* types);

/* A radius for each atom. Unless another rule is set, spheres that touch are then joined. */
MEANDER_API meander_status meander_set_radii(meander_analysis* analysis, int64_t count, const double* radii);

/* `vectors` holds x, y and z of a, then of b, then of c. `origin` holds 3 values, or is NULL for (0, 0, 0). `periodic`
 * holds 3 flags, or is NULL for none. With `vectors` NULL, the default, the atoms' bounding box is used,
 * half a layer wider on each side. */
MEANDER_API meander_status meander_set_cell(meander_analysis* analysis, const double* vectors, const double* origin,
                                            const int32_t* periodic);

/* The later of the next two calls decides how atoms are joined. Without either, the rule suits the sample, as on the
 * command line; for positions alone that is the first minimum of g(r). */

/* Joins atoms that are at most `cutoff` apart. 0 means the first minimum of g(r). */
MEANDER_API meander_status meander_set_cutoff(meander_analysis* analysis, double cutoff);

/* Joins just these `count` pairs, each at its nearest images. `pairs` holds two atoms for each. `conductances` holds a
 * value of 0 or more for each, or is NULL for 1. A pair that is repeated, in either order, counts once. */
MEANDER_API meander_status meander_set_connections(meander_analysis* analysis, int64_t count, const int32_t* pairs,
                                                   const double* conductances);

/* The later of the next two calls decides where the electrodes are. */

/* The atoms within `thickness` of the lowest and of the highest. 0, the default, means the cutoff or, with your own
 * connections, the longest of them. */
MEANDER_API meander_status meander_set_slab(meander_analysis* analysis, double thickness);

/* Holds the `bottom` atoms at potential 0 and the `top` atoms at 1. `length` is L, by which paths are divided; 0 means
 * the lowest top atom's height less the highest bottom atom's. */
MEANDER_API meander_status meander_set_electrode_atoms(meander_analysis* analysis, int64_t bottom_count,
                                                       const int32_t* bottom, int64_t top_count, const int32_t* top,
                                                       double length);

/* A sample without a way through is a result, not a failure: see "connected" and "note". Solving another axis or
 * boundary reuses the network. */
MEANDER_API meander_status meander_solve(meander_analysis* analysis, int32_t axis, int32_t boundary);

/* Solves the last case again under nearby cutoffs and slabs or, for pores, on other grids, as --check does. The text
 * "check" then tells what was found, and the extrapolated columns of pores are filled. */
MEANDER_API meander_status meander_check(meander_analysis* analysis);

/* The next three give results of the last solve, until a setting is changed. */

/* `name` is a column of the command line's output, such as "tau_factor". Yes and no are 1 and 0. What does not apply is
 * NaN. After a periodic solve, asking for a part of the tensor, such as "sigma_xx", solves the other axes first. */
MEANDER_API meander_status meander_get_number(const meander_analysis* analysis, const char* name, double* value);

/* A column that holds text, such as "note" or "backend"; "" where nothing applies. The text lasts as long as the
 * results. "methods" gives a paragraph for a paper; that one lasts only until meander_check. */
MEANDER_API meander_status meander_get_text(const meander_analysis* analysis, const char* name, const char** text);

/* Values for each atom; NaN where there is none. `count` is the length of `values`, and must be just what is needed.
 * One value an atom: "potential", "distance", "cluster", "coordination", and "role" (0 bottom, 1 top, 2 backbone,
 * 3 dead end, 4 floating). Three values an atom: "gradient" and "flux". Where "types" or "where" is set, only the
 * selected atoms have values. For pores, "potential", "distance", "role", "clearance" and "flux" are given for each
 * voxel, with x running fastest, on the grid that the columns "voxels_x", "voxels_y" and "voxels_z" tell. */
MEANDER_API meander_status meander_get_field(meander_analysis* analysis, const char* name, int64_t count,
                                             double* values);

#ifdef __cplusplus
}
#endif

#endif
