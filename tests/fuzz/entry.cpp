#include "tests/fuzz/read_all.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  meander::test::readAll(data, size, MEANDER_FUZZ_FORMAT);
  return 0;
}
