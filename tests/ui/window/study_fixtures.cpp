#include "tests/ui/window/study_fixtures.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>

namespace meander::test {
namespace {

int studyColumnUnder(const QTableView& table, const QString& header) {
  int column = 0;
  while (column < table.model()->columnCount() && table.model()->headerData(column, Qt::Horizontal) != header) ++column;
  if (column == table.model()->columnCount())
    throw std::runtime_error("the table has no column " + header.toStdString());
  return column;
}

}  // namespace

QByteArray joggedChannelFile(int jog) {
  return volumeFile(10, 10, 3, [jog](int x, int y, int z) {
    const bool inChannel = y < 5 ? x == 1 : y > 5 ? x == 1 + jog : x >= 1 && x <= 1 + jog;
    return inChannel && z == 1 ? 1 : 0;
  });
}

QStringList joggedChannels(const Driver& user, const std::vector<int>& jogs) {
  QStringList paths;
  for (const int jog : jogs) paths << user.file(QString("jog_%1.npy").arg(jog), joggedChannelFile(jog));
  return paths;
}

QByteArray dumbbellFrame(int frame, int step) {
  const QString lines = QString(dumbbellDump()).split("ITEM: TIMESTEP\n")[frame + 1].section('\n', 1);
  return QString("ITEM: TIMESTEP\n%1\n%2").arg(step).arg(lines).toUtf8();
}

QStringList studyColumn(Driver& user, const QString& header) {
  const auto& table = dynamic_cast<QTableView&>(user.reach("studyTable"));
  const int column = studyColumnUnder(table, header);
  QStringList texts;
  for (int row = 0; row < table.model()->rowCount(); ++row)
    texts << table.model()->index(row, column).data().toString();
  return texts;
}

void clickStudyCell(Driver& user, int row, const QString& header) {
  auto& table = dynamic_cast<QTableView&>(user.reach("studyTable"));
  const QModelIndex cell = table.model()->index(row, studyColumnUnder(table, header));
  table.scrollTo(cell);
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
  user.settle();
}

void clickStudyHeader(Driver& user, const QString& header) {
  const auto& table = dynamic_cast<QTableView&>(user.reach("studyTable"));
  QHeaderView& headers = *table.horizontalHeader();
  const int column = studyColumnUnder(table, header);
  QTest::mouseClick(headers.viewport(), Qt::LeftButton, {},
                    {headers.sectionViewportPosition(column) + headers.sectionSize(column) / 2, headers.height() / 2});
  user.settle();
}

QStringList sampleTitles(Driver& user) {
  const auto& list = dynamic_cast<QComboBox&>(user.reach("shownSample"));
  QStringList titles;
  for (int index = 0; index < list.count(); ++index) titles << list.itemText(index);
  return titles;
}

}  // namespace meander::test
