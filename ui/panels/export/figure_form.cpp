#include "ui/panels/export/figure_form.hpp"

#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {

FigureForm::FigureForm(bool movie, bool hasTrajectory, std::function<void()> changed)
    : ExportForm(movie ? "movie" : "figure", movie ? QSizeF(1280, 960) : QSizeF(2400, 1800), std::move(changed)),
      movie_(movie),
      unit_(remembered("millimetres", false).toBool() ? 1 : 0),
      dotsPerInch_(std::clamp(remembered("dpi", 300).toDouble(), 10.0, 9600.0)),
      background_(std::clamp(remembered("background", 0).toInt(), 0, 2)),
      textScale_(std::clamp(remembered("textScale", 1).toDouble(), 0.5, 2.5)) {
  if (movie) addMovie(hasTrajectory);
  addSize();
  addRow(
      tr("Background"),
      segments(
          "background", {tr("White"), tr("Dark"), tr("Clear")}, [this] { return background_; }, setterOf(background_)),
      tr("Clear is transparent in PNG and TIFF."));
  const auto setTextScale = [this](std::optional<double> scale, Pace) {
    textScale_ = std::clamp(scale.value_or(1), 0.5, 2.5);
    edited();
  };
  addRow(tr("Text size"),
         slider(
             "textScale", [this] { return NumberSlider::State{textScale_, 0, 0.5, 2.5}; }, setTextScale),
         tr("Text grows with the figure; this makes it larger or smaller still."));
  refresh();
}

void FigureForm::addSize() {
  const auto inMillimetres = [this] { return unit_ == 1; };
  if (!movie_) {
    addRow(tr("Size in"),
           segments("sizeUnit", {tr("Pixels"), tr("Millimetres")}, [this] { return unit_; }, setterOf(unit_)));
  }
  addSides([=, this] { return inMillimetres() ? render::kMillimetresPerInch / dotsPerInch_ : 1; }, inMillimetres);
  if (movie_) return;
  const auto setResolution = [=, this](std::optional<double> wanted) {
    const double dotsPerInch = std::clamp(wanted.value_or(300), 10.0, 9600.0);
    if (inMillimetres()) sides *= dotsPerInch / dotsPerInch_;
    dotsPerInch_ = dotsPerInch;
    edited();
  };
  addRow(tr("Dots per inch"), number("dotsPerInch", [this] { return dotsPerInch_; }, setResolution));
  QLabel* other = plainLabel({}, "muted");
  onRefresh([=, this] {
    const QSize size = inMillimetres() ? options().size : (sides * render::kMillimetresPerInch / dotsPerInch_).toSize();
    other->setText((inMillimetres() ? tr("%1 × %2 pixels") : tr("%1 × %2 mm")).arg(size.width()).arg(size.height()));
  });
  addRow(tr("That is"), other);
}

void FigureForm::addMovie(bool hasTrajectory) {
  subject_ = static_cast<int>(hasTrajectory ? MoviePlan::Subject::Trajectory : MoviePlan::Subject::Orbit);
  Segments* subject =
      segments("subject", {tr("Frames"), tr("Orbit"), tr("Solve")}, [this] { return subject_; }, setterOf(subject_));
  subject->button(0)->setEnabled(hasTrajectory);
  addRow(tr("Record"), subject,
         tr("Every frame of the file, one turn around the sample, or the potential at each iteration of the solver."));
  addNumber("orbitFrames", tr("Pictures"), plan_.orbitFrames, 2, 3600);
  showLastRowIf([this] { return moviePlan().subject == MoviePlan::Subject::Orbit; });
  addNumber("framesPerSecond", tr("Per second"), plan_.framesPerSecond, 1, 120);

  QStringList titles;
  for (const render::MovieFormat& format : render::movieFormats()) titles << format.title;
  addRow(tr("Format"), choice("movieFormat", titles, [this] { return format_; }, setterOf(format_)));
  if (titles.size() == 1) addRow({}, plainLabel(tr("Install ffmpeg for MP4, WebM and GIF."), "muted"));
}

render::FigureOptions FigureForm::options() const {
  return {sides.toSize(), static_cast<render::FigureOptions::Background>(background_), textScale_, dotsPerInch_};
}

MoviePlan FigureForm::moviePlan() const {
  MoviePlan plan = plan_;
  plan.subject = static_cast<MoviePlan::Subject>(subject_);
  plan.options = options();
  return plan;
}

QStringList FigureForm::filters() const {
  if (!movie_) return imageFilters();
  QStringList filters;
  for (const render::MovieFormat& format : render::movieFormats())
    filters << QString("%1 (*.%2)").arg(format.title, format.suffix);
  filters.move(format_, 0);
  return filters;
}

void FigureForm::remember() const {
  ExportForm::remember();
  store("millimetres", unit_ == 1);
  store("dpi", dotsPerInch_);
  store("background", background_);
  store("textScale", textScale_);
}

}  // namespace meander
