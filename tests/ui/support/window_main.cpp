#include <QApplication>
#include <QTemporaryDir>

#include <optional>

#include "core/model/errors.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/support/private_display.hpp"

#include "ui/render/view/opengl_support.hpp"

int main(int argc, char** argv) {
  std::optional<meander::test::PrivateDisplay> display;
  try {
    if (qgetenv("MEANDER_TEST_DISPLAY") != "1") display.emplace();
  } catch (const meander::Error& error) {
    qCritical("%s", error.what());
    return EXIT_FAILURE;
  }
  // Settings and caches, here and in the programs that tests start, stay out of the user's home.
  const QTemporaryDir configuration;
  qputenv("XDG_CONFIG_HOME", configuration.path().toLocal8Bit());
  qputenv("XDG_CACHE_HOME", configuration.path().toLocal8Bit());

  meander::render::prepareOpenGl();
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QCoreApplication::setOrganizationName("Meander");
  return meander::test::runSuites(argc, argv);
}
