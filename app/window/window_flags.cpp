#include "app/window/window_flags.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <QRegularExpression>

#include "app/overwrite_guard.hpp"
#include "core/output/output_file.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {
namespace {

QSize parseSize(const std::string& text) {
  const auto match = QRegularExpression("^([0-9]+)[xX]([0-9]+)$").match(QString::fromStdString(text));
  const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
  if (std::min(size.width(), size.height()) < 16 ||
      std::max(size.width(), size.height()) > render::kLargestFigureSide) {
    throw UsageError(
        fmt::format("expected WIDTHxHEIGHT, each from 16 to {} pixels, found '{}'", render::kLargestFigureSide, text));
  }
  return size;
}

std::string parseImagePath(const std::string& path) {
  if (!QStringList{".png", ".jpg", ".jpeg", ".tif", ".tiff"}.contains(QString::fromStdString(extensionOf(path)))) {
    throw UsageError(fmt::format("expected a name that ends in .png, .jpg or .tif, found '{}'", path));
  }
  return path;
}

}  // namespace

std::optional<int> parseWindowFlags(int argc, const char* const* argv, WindowFlags& flags) {
  using Words = const std::vector<std::string>&;
  CLI::App app("Shows the connectivity, potential and tortuosity of an atomic structure.", "meander");
  app.add_option("FILE", flags.files,
                 "Samples, a folder, a quoted pattern or a project; without any, a built-in sample")
      ->option_text("...");
  CLI::Option* render = addFlag(app, "--render", "OUT.png", "Write the figure (PNG, JPEG or TIFF) and exit",
                                [&](Words words) { flags.render = parseImagePath(words.back()); });
  app.add_flag("--graphics-report", flags.graphicsReport,
               "Print the OpenGL driver and whether interop works, and exit");
  addFlag(app, "--color", "FIELD",
          "type, cluster, role, potential (the default), gradient, flux, distance or a column of the file; for pores, "
          "concentration (the default), flux, distance, role or clearance; for a volume also image or label, on three "
          "planes",
          [&](Words words) { flags.colour = words.back(); });
  addFlag(app, "--size", "WxH", "The figure's size in pixels (default: 2400x1800)", [&](Words words) {
    flags.size = parseSize(words.back());
  })->needs(render);
  app.add_flag("--overwrite", flags.overwrite, kOverwriteHelp)->needs(render);
  app.add_flag("--tour", flags.tour, "Start the guided tour, which ends with the result of FILE")->excludes(render);
  app.add_flag("--follow", flags.follow, "Reload the sample whenever a running simulation has written to it")
      ->excludes(render);
  addAnalysisFlags(app, flags.analysis);
  if (const auto code = parseCommandLine(app, argc, argv)) return code;
  if (flags.render && flags.files.size() > 1)
    throw UsageError("--render draws one sample; give one file, a folder or a quoted pattern");
  return std::nullopt;
}

}  // namespace meander
