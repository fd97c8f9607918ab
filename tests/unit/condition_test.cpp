#include "core/analysis/common/condition.hpp"

#include "core/model/errors.hpp"
#include "core/model/network_values.hpp"
#include "tests/support/suites.hpp"

namespace meander::test {

class ConditionTest : public QObject {
  Q_OBJECT

  static QString passing(const QString& condition) {
    const Table table{{{"c_pe[1]", std::vector{-4.0, -3.0, kNoValue, 2.5e-7}},
                       {"id", std::vector<std::int64_t>{1, 2, 9007199254740992, 9007199254740993}},
                       {"type", Labels{{"1", "10"}, {0, 1, 1, 0}}},
                       {"element", Labels{{"Li", "or"}, {0, 0, 1, 1}}}}};
    const auto lookup = [&](std::string_view name) {
      return table.find(name) != nullptr ? std::optional(*table.find(name)) : std::nullopt;
    };
    QString flags;
    for (const std::uint8_t flag : evaluateCondition(condition.toStdString(), 4, lookup))
      flags += QString::number(flag);
    return flags;
  }

 private slots:
  void selectsRows_data() {
    QTest::addColumn<QString>("expected");
    QTest::newRow("c_pe[1] < -3") << "1000";
    QTest::newRow("c_pe[1]<=-3") << "1100";
    QTest::newRow("c_pe[1] != -3") << "1001";
    QTest::newRow("c_pe[1] > +1e-7") << "0001";
    QTest::newRow("id == 9007199254740993") << "0001";
    QTest::newRow("type > 2") << "0110";
    QTest::newRow("element = Li") << "1100";
    QTest::newRow("element != 'or'") << "1100";
    QTest::newRow("id == 1 or id == 2 and type == 10") << "1100";
    QTest::newRow("(id == 1 || id == 2) && type == 10") << "0100";
  }

  void selectsRows() {
    QFETCH(QString, expected);
    QCOMPARE(passing(QTest::currentDataTag()), expected);
  }

  void refusesBadSyntax() {
    for (const char* condition :
         {"", "id", "id <", "< 3", "id < 3 type", "(id < 3", "id < 3 and", "id == 'a", "1 < id < 3"}) {
      QVERIFY_THROWS_EXCEPTION(UsageError, checkConditionSyntax(condition));
    }
    QVERIFY_THROWS_EXCEPTION(UsageError, checkConditionSyntax(std::string(100000, '(')));
  }

  void refusesWhatDoesNotSuitTheColumn() {
    for (const char* condition : {"mass < 3", "id < three", "id < 3,5", "id < nan", "element < Na"}) {
      QVERIFY_THROWS_EXCEPTION(InputError, passing(condition));
    }
  }
};

MEANDER_SUITE(ConditionTest);

}  // namespace meander::test

#include "condition_test.moc"
