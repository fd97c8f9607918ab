#include "ui/panels/export/figure_form.hpp"

#include <QSettings>

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr double kMillimetresPerInch = 25.4;

QString figureKey(bool movie, const char* name) { return QString(movie ? "movie/" : "figure/") + name; }

}  // namespace

FigureForm::FigureForm(bool movie, bool hasTrajectory, std::function<void()> changed)
    : movie_(movie), changed_(std::move(changed)) {
  const QSettings saved;
  pixels_ = saved.value(figureKey(movie, "size"), movie ? QSizeF(1280, 960) : QSizeF(2400, 1800)).toSizeF();
  inMillimetres_ = saved.value(figureKey(movie, "millimetres"), false).toBool();
  dotsPerInch_ = std::clamp(saved.value(figureKey(movie, "dpi"), 300).toDouble(), 10.0, 9600.0);
  background_ = std::clamp(saved.value(figureKey(movie, "background"), 0).toInt(), 0, 2);
  textScale_ = std::clamp(saved.value(figureKey(movie, "textScale"), 1).toDouble(), 0.5, 2.5);

  if (movie) addMovie(hasTrajectory);
  addSize();
  addRow(tr("Background"),
         segments(
             "background", {tr("White"), tr("Dark"), tr("Clear")}, [this] { return background_; },
             [this](int index) { background_ = index, edited(); }),
         tr("Clear is transparent in PNG and TIFF."));
  addRow(tr("Text size"),
         slider(
             "textScale", [this] { return NumberSlider::State{textScale_, 0, 0.5, 2.5}; },
             [this](std::optional<double> scale, Pace) {
               textScale_ = std::clamp(scale.value_or(1), 0.5, 2.5), edited();
             }),
         tr("Text grows with the figure; this makes it larger or smaller still."));
  refresh();
}

void FigureForm::addSize() {
  const auto perPixel = [this] { return inMillimetres_ ? kMillimetresPerInch / dotsPerInch_ : 1; };
  if (!movie_) {
    addRow(tr("Size in"), segments(
                              "sizeUnit", {tr("Pixels"), tr("Millimetres")}, [this] { return inMillimetres_ ? 1 : 0; },
                              [this](int index) { inMillimetres_ = index == 1, edited(); }));
  }
  for (const bool isWidth : {true, false}) {
    qreal& side = isWidth ? pixels_.rwidth() : pixels_.rheight();
    const auto get = [this, &side, perPixel] {
      return inMillimetres_ ? std::round(10 * side * perPixel()) / 10 : std::round(side);
    };
    const auto set = [this, &side, perPixel](std::optional<double> length) {
      if (length) side = std::clamp(*length / perPixel(), 0.0, 1e6);
      edited();
    };
    addRow(isWidth ? tr("Width") : tr("Height"), number(isWidth ? "figureWidth" : "figureHeight", get, set));
  }
  if (movie_) return;
  const auto setResolution = [this](std::optional<double> wanted) {
    const double dotsPerInch = std::clamp(wanted.value_or(300), 10.0, 9600.0);
    if (inMillimetres_) pixels_ *= dotsPerInch / dotsPerInch_;
    dotsPerInch_ = dotsPerInch;
    edited();
  };
  addRow(tr("Dots per inch"), number("dotsPerInch", [this] { return dotsPerInch_; }, setResolution));
  QLabel* other = plainLabel({}, "muted");
  onRefresh([this, other] {
    const QSizeF size = inMillimetres_ ? QSizeF(options().size) : pixels_ * kMillimetresPerInch / dotsPerInch_;
    other->setText((inMillimetres_ ? tr("%1 × %2 pixels") : tr("%1 × %2 mm"))
                       .arg(qRound(size.width()))
                       .arg(qRound(size.height())));
  });
  addRow(tr("That is"), other);
}

void FigureForm::addMovie(bool hasTrajectory) {
  plan_.subject = hasTrajectory ? MoviePlan::Subject::Trajectory : MoviePlan::Subject::Orbit;
  Segments* subject = segments(
      "subject", {tr("Frames"), tr("Orbit"), tr("Solve")}, [this] { return static_cast<int>(plan_.subject); },
      [this](int index) { plan_.subject = static_cast<MoviePlan::Subject>(index), edited(); });
  subject->button(0)->setEnabled(hasTrajectory);
  addRow(tr("Record"), subject,
         tr("Every frame of the file, one turn around the sample, or the potential at each iteration of the solver."));
  addWholeNumber("orbitFrames", tr("Pictures"), plan_.orbitFrames, 2, 3600);
  showLastRowIf([this] { return plan_.subject == MoviePlan::Subject::Orbit; });
  addWholeNumber("framesPerSecond", tr("Per second"), plan_.framesPerSecond, 1, 120);
}

void FigureForm::addWholeNumber(const QString& name, const QString& label, int& value, int low, int high) {
  addRow(label, number(
                    name, [&value] { return value; },
                    [this, &value, low, high](std::optional<double> typed) {
                      value = qRound(std::clamp<double>(typed.value_or(value), low, high));
                      edited();
                    }));
}

void FigureForm::edited() {
  refresh();
  changed_();
}

render::FigureOptions FigureForm::options() const {
  return {pixels_.toSize(), static_cast<render::FigureOptions::Background>(background_), textScale_, dotsPerInch_};
}

MoviePlan FigureForm::moviePlan() const {
  MoviePlan plan = plan_;
  plan.options = options();
  return plan;
}

QString FigureForm::problem() const {
  const auto [least, most] = std::minmax({options().size.width(), options().size.height()});
  if (least >= render::kSmallestFigureSide && most <= render::kLargestFigureSide) return {};
  return tr("Each side must be between %1 and %2 pixels.")
      .arg(render::kSmallestFigureSide)
      .arg(countText(render::kLargestFigureSide));
}

void FigureForm::remember() const {
  QSettings saved;
  saved.setValue(figureKey(movie_, "size"), pixels_);
  saved.setValue(figureKey(movie_, "millimetres"), inMillimetres_);
  saved.setValue(figureKey(movie_, "dpi"), dotsPerInch_);
  saved.setValue(figureKey(movie_, "background"), background_);
  saved.setValue(figureKey(movie_, "textScale"), textScale_);
}

}  // namespace meander
