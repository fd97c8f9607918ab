/// Drags the cutoff of a file in the real window, at 1920 by 1080 pixels, and times each move of the mouse until the
/// newly solved field is on the screen. It uses the display that it finds. Usage: drag_timer FILE

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QSlider>
#include <QStyle>

#include "tests/ui/window/driver.hpp"
#include "ui/render/view/opengl_support.hpp"

namespace {

using namespace meander;

constexpr std::array kMilestones{"network built", "field solved and fetched", "scene made", "drawn", "on the screen"};
/// When each was reached, in milliseconds after the move.
using Timeline = std::array<double, kMilestones.size()>;

/// Until a frame is shown whose colours are the solved potential of the settings in force.
Timeline awaitSolvedFrame(test::Driver& user, const QElapsedTimer& clock) {
  const auto* canvas = user.view.findChild<QOpenGLWidget*>();
  const std::optional<double> cutoff = user.workspace.settings().bonds.cutoff;
  Timeline times{};
  const auto reach = [&](std::size_t milestone) {
    if (times[milestone] == 0) times[milestone] = static_cast<double>(clock.nsecsElapsed()) * 1e-6;
  };
  const auto isSolved = [&](const render::Scene& scene) {
    const auto& solution = user.document.solution();
    return solution && solution->row.cutoff == cutoff && scene.field == solution->fields.at(Field::Potential).snapshot;
  };
  QEventLoop loop;
  QObject::connect(&user.document, &Document::changed, &loop, [&] {
    if (user.document.structure()->cutoff == cutoff) reach(0);
    if (user.document.solution() && user.document.solution()->row.cutoff == cutoff) reach(1);
  });
  QObject::connect(&user.workspace.presenter, &Presenter::changed, &loop, [&] {
    if (isSolved(user.workspace.presenter.scene())) reach(2);
  });
  QObject::connect(canvas, &QOpenGLWidget::aboutToCompose, &loop, [&] {
    if (isSolved(user.view.scene())) reach(3);
  });
  QObject::connect(canvas, &QOpenGLWidget::frameSwapped, &loop, [&] {
    if (times[3] == 0) return;
    reach(4);
    loop.quit();
  });
  QTimer::singleShot(test::kWaitMs, &loop, [&loop] { loop.exit(EXIT_FAILURE); });
  if (loop.exec() != EXIT_SUCCESS) throw Error("the solved field did not appear");
  return times;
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

  std::vector<Timeline> moves;
  for (int move = 0; move <= kMoves; ++move) {
    const std::optional<double> before = user.workspace.settings().bonds.cutoff;
    QElapsedTimer clock;
    clock.start();
    QTest::mouseMove(&slider, handle + QPoint(move % 2 == 0 ? 2 : -2, 0));
    if (user.workspace.settings().bonds.cutoff == before) throw Error("the slider did not move the cutoff");
    moves.push_back(awaitSolvedFrame(user, clock));
  }
  const Row row = user.document.solution()->row;
  const double first = moves.front().back();
  std::ranges::sort(moves.begin() + 1, moves.end(), {}, [](const Timeline& times) { return times.back(); });
  const Timeline& median = moves[1 + kMoves / 2];
  fmt::print("{} atoms at a cutoff of {}, on {}, drawn by {}\n", row.atoms.value(), row.cutoff.value(), row.backend,
             user.view.graphicsCard().toStdString());
  fmt::print("From a move to the solved field: median {:.1f} ms, slowest {:.1f}, the first {:.1f}\n", median.back(),
             moves.back().back(), first);
  for (std::size_t k = 0; k < median.size(); ++k) fmt::print("{:6.1f} ms  {}\n", median[k], kMilestones[k]);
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
