/* Takes the place of libcuda.so.1: a driver of the CUDA version in STAND_IN_DRIVER (0 for none) that sees no GPU. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(void);

static int noDevice(void) { return 100; }

int cuDriverGetVersion(int* version) {
  const char* given = getenv("STAND_IN_DRIVER");
  *version = given != NULL ? (int)strtol(given, NULL, 10) : 0;
  return 0;
}

int cuGetProcAddress_v2(const char* name, Function* function, int version, uint64_t flags, int* status) {
  (void)version;
  (void)flags;
  *function = (Function)noDevice;
  if (strcmp(name, "cuDriverGetVersion") == 0) *function = (Function)cuDriverGetVersion;
  if (strcmp(name, "cuGetProcAddress") == 0) *function = (Function)cuGetProcAddress_v2;
  if (status != NULL) *status = 0;
  return 0;
}
