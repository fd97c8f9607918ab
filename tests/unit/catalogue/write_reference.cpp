#include <cstdio>

#include "tests/unit/catalogue/reference_page.hpp"

int main() { return std::fputs(meander::test::referencePage().c_str(), stdout) < 0 ? 1 : 0; }
