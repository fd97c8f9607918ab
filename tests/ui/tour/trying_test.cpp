#include <QClipboard>
#include <QGuiApplication>

#include "tests/ui/tour/visitor.hpp"
#include "ui/render/charts/plot_view.hpp"
#include "ui/tour/formula_view.hpp"

namespace meander::test {

class TryingThingsOut : public QObject {
  Q_OBJECT

  std::unique_ptr<Visitor> visitor_;

 private slots:
  void initTestCase() {
    visitor_ = std::make_unique<Visitor>();
    visitor_->lookAway();
    visitor_->begin();
  }

  void cleanupTestCase() { visitor_.reset(); }

  void judgesAPrediction() {
    Visitor& user = *visitor_;
    user.jumpTo("sponge");
    QVERIFY(!user.pageText().contains("tortuosity"));
    user.use("tourChoice1");
    user.expect("Not quite. The answer: Worse.");
    user.jumpTo("sponge");
    user.use("tourChoice2");
    user.expect("Right.");
  }

  void letsTheNetworkFallApart() {
    Visitor& user = *visitor_;
    user.jumpTo("cutoff");
    auto& plot = *user.find("rdfPage").findChild<render::PlotView*>();
    user.drag(plot, plot.pointOf(3.5, 1), plot.pointOf(2.65, 1));
    user.watch();
    user.expect("has fallen apart");
    user.expect("pieces " + QLocale(QLocale::English).toString(qlonglong{user.document.structure()->summary.clusters}));
    // The next page starts from the sample's own settings.
    user.jumpTo("neighbours");
    QVERIFY(!user.workspace.settings().bonds.cutoff);
  }

  void followsAChangedSetting() {
    Visitor& user = *visitor_;
    user.jumpTo("length");
    const double before = *user.document.row({})->length;
    user.type("slab", "12");
    user.watch();
    const double after = *user.document.row({})->length;
    QVERIFY(after < before - 10);
    user.expect(QString::asprintf("electrodes, %.1f Å", after));
    user.type("slab", "60");
    user.watch();
    user.expect("cannot be placed");
    user.use("tourReset");
    user.expect(QString::asprintf("electrodes, %.1f Å", before));
  }

  void showsTheMeanOfAClickedAtom() {
    Visitor& user = *visitor_;
    user.jumpTo("mean");
    const std::vector<float>& roles = user.document.solution()->fields.at(Field::Role).values;
    QPoint point = user.view.sampleRect().center();
    const auto isFree = [&](std::int32_t atom) {
      return atom >= 0 && roles[atom] == static_cast<float>(Role::Backbone);
    };
    while (!isFree(user.view.atomAt(point)) && point.x() > 0) point.rx() -= 5;
    const std::int32_t atom = user.view.atomAt(point);
    QVERIFY(isFree(atom));
    QTest::mouseClick(&user.view, Qt::LeftButton, {}, point);
    user.watch();
    const QString potential =
        QString::number(user.document.solution()->fields.at(Field::Potential).values[atom], 'f', 4);
    user.expect(QString("its %1 neighbours %2").arg(user.document.structure()->coordination[atom]).arg(potential));
    user.expect(QString("atom %1, as solved %2").arg(user.document.structure()->frame->ids[atom]).arg(potential));

    // The inset's middle disc has the colour that the legend gives that potential.
    const QImage marks = user.find("tourMarks").grab().toImage();
    const render::Colouring& legend = user.view.scene().colouring;
    const QColor wanted =
        render::colourAt(legend.map, (potential.toDouble() - legend.low) / (legend.high - legend.low));
    const QColor disc = marks.pixelColor(140, user.view.sampleRect().height() - 140 + 22);
    QCOMPARE_LE(std::abs(disc.red() - wanted.red()) + std::abs(disc.green() - wanted.green()) +
                    std::abs(disc.blue() - wanted.blue()),
                3);
  }

  void picksNoAtomOfACopy() {
    Visitor& user = *visitor_;
    user.jumpTo("periodic");
    emit user.view.atomClicked(static_cast<std::int32_t>(user.document.structure()->positions.size()) + 5, {});
    QVERIFY(user.workspace.presenter.selection().empty());
  }

  void lightsATermByMouseAndKey() {
    Visitor& user = *visitor_;
    user.jumpTo("conductivity");
    user.view.setUpdatesEnabled(true);
    const QImage plain = user.view.picture();
    auto& formula = user.find<tour::FormulaView>("tourFormula");
    QTest::mouseClick(&formula, Qt::LeftButton, {}, formula.areaOf("current").center().toPoint());
    QVERIFY(shareChanged(plain, user.view.picture()) > 0.1);
    user.lookAway();
    QTest::keyClick(&formula, Qt::Key_Space);
    QCOMPARE(user.tour().litTerm(), "length");
  }

  void showsTheMethodsThatItCopies() {
    Visitor& user = *visitor_;
    user.jumpTo("report");
    user.use("tour_copyMethods");
    user.expect(QGuiApplication::clipboard()->text());
    QVERIFY(QGuiApplication::clipboard()->text().size() > 200);
  }
};

MEANDER_SUITE(TryingThingsOut);

}  // namespace meander::test

#include "trying_test.moc"
