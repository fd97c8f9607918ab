#include <QCoreApplication>

#include "tests/support/suites.hpp"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  return meander::test::runSuites(argc, argv);
}
