#include <QCoreApplication>
#include <iostream>

#include "app/backend_choice.hpp"
#include "tests/validation/harness.hpp"

std::shared_ptr<meander::Backend> meander::test::backend() {
  static const auto chosen =
      chooseBackend(qgetenv("MEANDER_TEST_BACKEND") == "cuda" ? BackendRequest::Cuda : BackendRequest::Cpu).backend;
  return chosen;
}

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  const QCoreApplication application(argc, argv);
  try {
    std::cout << "Back end: " << meander::test::backend()->device() << '\n';
  } catch (const meander::DeviceError& error) {
    std::cout << "No GPU: " << error.what() << '\n';
    return qgetenv("MEANDER_REQUIRE_GPU") == "1" ? EXIT_FAILURE : kSkipped;
  }
  return meander::test::runSuites(argc, argv);
}
