#include <QDir>

#include "core/output/output_file.hpp"
#include "tests/ui/tour/manual.hpp"
#include "tests/ui/tour/visitor.hpp"
#include "ui/render/charts/plot_file.hpp"

namespace meander::test {

/// Writes docs/tour.md and its pictures. If MEANDER_SCREENSHOTS names a folder, the whole window at every page goes
/// there too.
class WriteManual : public QObject {
  Q_OBJECT

  static void save(const QImage& image, const QString& path) {
    // For PNG, quality 0 is the strongest compression, without loss.
    QVERIFY(QFileInfo(path).dir().mkpath(".") &&
            image.convertToFormat(QImage::Format_RGB32).save(path, nullptr, path.endsWith("png") ? 0 : 82));
  }

 private slots:
  void walk() {
    const QDir docs(sourcePath("docs"));
    const QString review = qEnvironmentVariable("MEANDER_SCREENSHOTS");
    Visitor user({1366, 768});
    user.begin();
    Manual manual;
    for (const tour::Place place : user.places()) {
      // Drawing would slow the stages that are timed.
      user.lookAway();
      user.tour().goTo(place);
      user.watch();
      user.reveal();
      user.view.setUpdatesEnabled(true);
      QTest::qWait(250);  // For the spotlight.
      const QString lesson = user.tour().page().lesson;
      if (Manual::hasPicture(lesson))
        save(user.view.picture().scaledToHeight(460, Qt::SmoothTransformation),
             docs.filePath(Manual::picturePath(lesson)));
      if (const render::Plot& plot = user.tour().pageContent().plot; !plot.series.empty()) {
        save(render::plotImage(plot, {.millimetres{106.7, 66}, .dotsPerInch = 200}),
             docs.filePath(Manual::plotPath(lesson)));
      }
      if (lesson == "yours") save(user.window.grab().toImage(), docs.filePath("images/tour/window.png"));
      if (!review.isEmpty()) {
        save(user.window.grab().toImage(),
             QString::asprintf("%s/%02d-%d.jpg", qPrintable(review), place.step + 1, place.page + 1));
      }
      manual.add(user.tour(), user.tour().facts());
    }
    saveFile(sourcePath("docs/tour.md"), manual.text().toStdString());
  }
};

MEANDER_SUITE(WriteManual);

}  // namespace meander::test

#include "write_manual.moc"
