/// Drags the cutoff of a file in the real window, at 1920 by 1080 pixels, and times each move of the mouse until the
/// newly solved field is on the screen. It uses the display that it finds. Usage: drag_timer FILE

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QSlider>
#include <QStyle>

#include "tests/ui/window/driver.hpp"

namespace {

using namespace meander;

/// Until a frame is shown whose colours are the solved potential of the settings in force.
void awaitSolvedFrame(test::Driver& user) {
  QEventLoop loop;
  QObject::connect(user.view.findChild<QOpenGLWidget*>(), &QOpenGLWidget::frameSwapped, &loop, [&] {
    const auto solution = user.document.solution();
    if (solution && solution->row.cutoff == user.workspace.settings().bonds.cutoff &&
        user.view.scene().field == solution->fields.at(Field::Potential).snapshot) {
      loop.quit();
    }
  });
  QTimer::singleShot(test::kWaitMs, &loop, [&loop] { loop.exit(EXIT_FAILURE); });
  if (loop.exec() != EXIT_SUCCESS) throw Error("the solved field did not appear");
}

void timeDrag(const QString& path) {
  constexpr int kMoves = 15;
  test::Driver user({1920, 1080});
  user.drop(path);
  user.settle();
  if (!user.document.solution()) throw Error("the file was not solved");
  auto& slider = dynamic_cast<QSlider&>(user.reach("cutoffSlider"));
  const QPoint handle(
      QStyle::sliderPositionFromValue(slider.minimum(), slider.maximum(), slider.value(), slider.width()),
      slider.height() / 2);
  QTest::mousePress(&slider, Qt::LeftButton, {}, handle);
  user.settle();

  std::vector<double> milliseconds;
  for (int move = 0; move <= kMoves; ++move) {
    const std::optional<double> before = user.workspace.settings().bonds.cutoff;
    QElapsedTimer clock;
    clock.start();
    QTest::mouseMove(&slider, handle + QPoint(move % 2 == 0 ? 2 : -2, 0));
    if (user.workspace.settings().bonds.cutoff == before) throw Error("the slider did not move the cutoff");
    awaitSolvedFrame(user);
    milliseconds.push_back(static_cast<double>(clock.nsecsElapsed()) * 1e-6);
  }
  const Row row = user.document.solution()->row;
  const double first = milliseconds.front();
  std::ranges::sort(milliseconds.begin() + 1, milliseconds.end());
  fmt::print("{} atoms at a cutoff of {}, on {}, drawn by {}\n", row.atoms.value(), row.cutoff.value(), row.backend,
             user.view.graphicsCard().toStdString());
  fmt::print(
      "From a move to the solved field: median {:.1f} ms (of which drawing {:.1f}), slowest {:.1f}, the first {:.1f}\n",
      milliseconds[1 + kMoves / 2], user.view.lastDraw().milliseconds, milliseconds.back(), first);
  QTest::mouseRelease(&slider, Qt::LeftButton, {}, handle);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw UsageError("Usage: drag_timer FILE");
  // The driver clears the window's settings, which must not be the user's own.
  const QTemporaryDir configuration;
  qputenv("XDG_CONFIG_HOME", configuration.path().toLocal8Bit());
  render::prepareOpenGl();
  const QApplication application(argc, argv);
  QCoreApplication::setOrganizationName("Meander");
  timeDrag(QApplication::arguments()[1]);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  qCritical("%s", error.what());
  return EXIT_FAILURE;
}
