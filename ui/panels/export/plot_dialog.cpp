#include "ui/panels/export/plot_dialog.hpp"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

#include "ui/panels/export/export_dialog.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {
namespace {

/// Its sides are in millimetres.
class PlotForm : public ExportForm {
 public:
  explicit PlotForm(std::function<void()> changed)
      : ExportForm("plot", render::PlotOptions().millimetres, std::move(changed)),
        format_(std::clamp(remembered("format", 0).toInt(), 0, kPng)),
        background_(std::clamp(remembered("background", 0).toInt(), 0, 1)),
        textPoints_(std::clamp(remembered("text", render::PlotOptions().textPoints).toDouble(), 4.0, 72.0)),
        dotsPerInch_(std::clamp(remembered("dpi", render::PlotOptions().dotsPerInch).toDouble(), 10.0, 9600.0)) {
    addRow(tr("Format"),
           segments(
               "plotFormat", {"SVG", "PDF", "PNG"}, [this] { return format_; }, setterOf(format_)),
           tr("SVG and PDF stay sharp at any size, and a drawing program can edit their lines and text."));
    addSides([] { return 1.0; }, [] { return true; });
    addNumber("plotText", tr("Text (pt)"), textPoints_, 4.0, 72.0);
    addNumber("dotsPerInch", tr("Dots per inch"), dotsPerInch_, 10.0, 9600.0);
    showLastRowIf([this] { return format_ == kPng; });
    addRow(tr("Background"),
           segments("background", {tr("White"), tr("Dark")}, [this] { return background_; }, setterOf(background_)));
    refresh();
  }

  render::PlotOptions options() const { return {sides, textPoints_, dotsPerInch_, background_ == 1}; }

  /// Why no image can be made, whatever format is chosen.
  QString problemWithImage() const { return problemWithPixels(options().pixels()); }

  QString problem() const override {
    // The axes' labels and titles take about four lines of text each way.
    const double least = std::ceil(kLeastSideInLines * textPoints_ * render::kMillimetresPerInch / 72);
    if (std::min(sides.width(), sides.height()) < least || std::max(sides.width(), sides.height()) > kLongestSide) {
      return tr("With text of %1 pt, each side must be between %2 and %3 mm.")
          .arg(textPoints_)
          .arg(least)
          .arg(kLongestSide);
    }
    return format_ == kPng ? problemWithImage() : QString();
  }

  QStringList filters() const override {
    QStringList filters = QStringList{"SVG (*.svg)", "PDF (*.pdf)"} + imageFilters();
    filters.move(format_, 0);
    return filters;
  }

  void remember() const override {
    ExportForm::remember();
    store("format", format_);
    store("background", background_);
    store("text", textPoints_);
    store("dpi", dotsPerInch_);
  }

 private:
  static constexpr int kPng = 2;
  static constexpr double kLeastSideInLines = 9;
  static constexpr double kLongestSide = 2000;

  int format_;
  int background_;
  double textPoints_;
  double dotsPerInch_;
};

class PlotDialog : public ExportDialog {
 public:
  PlotDialog(QWidget* parent, Workspace& space, render::Plot plot, const QString& suggestedName)
      : ExportDialog(parent, space, "Plot", suggestedName),
        plot_(std::move(plot)),
        choices_(new PlotForm([this] { schedulePreview(); })) {
    setWindowTitle(tr("Export Plot"));
    layOut(choices_, true);
  }

 protected:
  QImage drawPreview() override {
    render::PlotOptions options = choices_->options();
    options.dotsPerInch *= preview.roomFor(options.pixels()).width() / static_cast<double>(options.pixels().width());
    return render::plotImage(plot_, options);
  }

  void copy() override {
    if (const QString obstacle = choices_->problemWithImage(); !obstacle.isEmpty()) return fail(obstacle);
    QGuiApplication::clipboard()->setImage(render::plotImage(plot_, choices_->options()));
    finish(tr("Copied the plot"));
  }

  void save(const QString& path) override {
    const bool isImage = render::isImageSuffix(QFileInfo(path).suffix().toLower());
    if (const QString obstacle = choices_->problemWithImage(); isImage && !obstacle.isEmpty()) return fail(obstacle);
    render::writePlot(plot_, path, choices_->options());
    finish(tr("Saved %1").arg(path));
  }

 private:
  render::Plot plot_;
  PlotForm* choices_;
};

}  // namespace

void exportPlot(QWidget* parent, Workspace& workspace, render::Plot plot, const QString& suggestedName) {
  (new PlotDialog(parent->window(), workspace, std::move(plot), suggestedName))->open();
}

render::PlotOptions rememberedPlotOptions() {
  return PlotForm([] {}).options();
}

}  // namespace meander
