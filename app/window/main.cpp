#include <fmt/format.h>
#include <tbb/global_control.h>

#include <QApplication>
#include <QFontDatabase>
#include <QImageReader>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "app/exit_code.hpp"
#include "app/overwrite_guard.hpp"
#include "app/system_report.hpp"
#include "app/window/window_flags.hpp"
#include "core/compute/backend_switch.hpp"
#include "core/output/output_file.hpp"
#include "core/output/text.hpp"
#include "ui/document/built_in_sample.hpp"
#include "ui/panels/batch_figure.hpp"
#include "ui/panels/graphics_report.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/study/recovery.hpp"
#include "ui/render/view/gl_context.hpp"
#include "ui/render/view/opengl_support.hpp"
#include "ui/render/view/scene_view.hpp"
#include "ui/tour/guide.hpp"

namespace meander {
namespace {

/// Qt aborts where it cannot reach a display, with advice about its plug-ins. This says what to do instead.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext&, const QString& message) {
  static QString cause;
  if (cause.isEmpty() && type != QtDebugMsg) cause = message.trimmed();
  if (type != QtFatalMsg) return;
  fmt::print(
      stderr,
      "meander: cannot open a display ({}).\n"
      "The window needs one. A figure, by meander FILE --render OUT.png, needs only a driver for EGL or OSMesa:\n"
      "NVIDIA's, or Mesa's (the package libegl-mesa0, mesa-libEGL or libosmesa6).\n"
      "For the numbers alone, meander-cli needs no display.\n",
      cause.toStdString());
  std::_Exit(kFailed);
}

/// Qt also aborts where a display has GLX but its driver offers nothing to draw on.
void explainBrokenOpenGl(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  fmt::print(stderr, "{}\n", qFormatLogMessage(type, context, message).toStdString());
  if (type != QtFatalMsg || !message.contains("GLX")) return;
  fmt::print(stderr,
             "meander: this display's OpenGL driver does not work. Update or reinstall it.\n"
             "For the numbers alone, meander-cli needs no OpenGL.\n");
  std::_Exit(kFailed);
}

/// The portable archive's Fontconfig reads the machine's configuration, and prints an error where there is none. The
/// archive brings one for that case.
void supplyFontConfiguration() {
  std::error_code error;
  if (std::filesystem::exists("/etc/fonts/fonts.conf", error) || std::getenv("FONTCONFIG_PATH") != nullptr) return;
  const std::filesystem::path own =
      std::filesystem::read_symlink("/proc/self/exe", error).replace_filename("../share/meander/fonts.conf");
  if (std::filesystem::exists(own, error)) ::setenv("FONTCONFIG_FILE", own.c_str(), 0);
}

/// Puts Qt on a platform without a display if OpenGL works there, and returns that driver's description. A batch job
/// often inherits a DISPLAY that it cannot reach, so the display is the last resort.
std::optional<QString> leaveDisplayOut() {
  const auto context = render::headlessContext();
  if (!context) return std::nullopt;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");  // GTK's would open the display.
  return render::describeDriver(*context);
}

Opening openingOf(const WindowFlags& flags) {
  Opening opening{flags.files.empty() ? std::string() : flags.files.front(),
                  [given = flags.analysis](Settings& settings) { settings = given.settings(settings); }};
  if (flags.analysis.frames) {
    opening.startFrame = [range = *flags.analysis.frames](Trajectory& file, const Progress& progress) {
      return range.first(file, progress);
    };
  }
  if (flags.colour) opening.field = QString::fromStdString(*flags.colour);
  return opening;
}

/// A TIFF file may also be a volume, which is grey or has a palette, and may have many pages.
bool isFigure(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  QImageReader reader(QString::fromStdString(path));
  reader.setDecideFormatFromContent(true);
  if (reader.format() != "tiff") return reader.format() == "png" || reader.format() == "jpeg";
  return reader.imageCount() == 1 && QImage::toPixelFormat(reader.imageFormat()).colorModel() == QPixelFormat::RGB;
}

int renderFigure(const WindowFlags& flags, const BackendChoice& choice) {
  if (!flags.overwrite && !isFigure(*flags.render)) refuseToReplaceData(*flags.render);
  if (!choice.fallbackReason.empty()) fmt::print(stderr, "{}", noticeLine(fallbackNotice(choice.fallbackReason)));
  if (QFontDatabase::families().isEmpty())
    throw Error(
        "the figure's legend needs a font, and this machine has none. Copy one, such as DejaVuSans.ttf, to ~/.fonts");
  Opening opening = openingOf(flags);
  if (opening.path.empty()) opening.path = builtInSample();
  const BatchFigure figure =
      writeBatchFigure(choice.backend, opening, QString::fromStdString(*flags.render), flags.size);
  for (const Notice& notice : figure.notices) fmt::print(stderr, "{}", noticeLine(notice));
  return figure.row.converged == false ? kNotConverged : kDone;
}

int showWindow(const WindowFlags& flags, const BackendChoice& choice) {
  MainWindow window(choice.backend, QString::fromStdString(choice.fallbackReason));
  tour::Guide guide(window);
  Recovery recovery(window);
  Opening opening = openingOf(flags);
  if (flags.follow) {
    if (!opening.startFrame) opening.startFrame = nearestFrame(std::numeric_limits<std::size_t>::max());
    QObject::connect(
        &window.study(), &Study::replaced, &window, [&window] { window.setFollowing(true); }, Qt::SingleShotConnection);
  }
  if (flags.files.empty()) {
    window.openSample(opening);
  } else {
    window.open(opening, {flags.files.begin() + 1, flags.files.end()});
  }
  window.setSystemReport(systemReport);
  flags.tour ? guide.start(!flags.files.empty()) : guide.offerOnce();
  window.show();
  return QApplication::exec();
}

int runWindowProgram(int argc, char** argv) {
  WindowFlags flags;
  if (const auto code = parseWindowFlags(argc, argv, flags)) return *code;
  flags.analysis.settings();      // Bad usage is told before a display is needed.
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit is then a failed write like any other.
  std::optional<tbb::global_control> threads;
  if (flags.analysis.threads) threads.emplace(tbb::global_control::max_allowed_parallelism, *flags.analysis.threads);

  supplyFontConfiguration();
  const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
  const std::optional<QString> headlessDriver =
      flags.render || (flags.graphicsReport && !hasDisplay) ? leaveDisplayOut() : std::nullopt;
  if (!headlessDriver) render::prepareOpenGl();
  qInstallMessageHandler(explainMissingDisplay);
  int qtArguments = 1;  // The flags are not Qt's.
  const QApplication application(qtArguments, argv);
  qInstallMessageHandler(explainBrokenOpenGl);
  QApplication::setOrganizationName("Meander");
  QApplication::setApplicationName("meander");
  QApplication::setDesktopFileName("org.meander.Meander");
  const BackendChoice choice = chooseBackend(flags.analysis.backend);
  if (flags.graphicsReport) {
    const QString report = headlessDriver
                               ? QString("Qt: %1 without a display\nOpenGL: %2\n").arg(qVersion(), *headlessDriver)
                               : graphicsReport(*choice.backend);
    saveFile(kStandardOutput, report.toStdString());
    return kDone;
  }
  return flags.render ? renderFigure(flags, choice) : showWindow(flags, choice);
}

}  // namespace
}  // namespace meander

int main(int argc, char** argv) {
  try {
    return meander::runWindowProgram(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "meander: %s\n", error.what());
    return dynamic_cast<const meander::UsageError*>(&error) != nullptr ? meander::kBadUsage : meander::kFailed;
  }
}
