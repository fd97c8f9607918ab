#include "tests/unit/cli/program.hpp"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <random>

namespace meander::test {
namespace {

QByteArray contentsOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList csvFields(const QString& line) {
  QStringList fields{""};
  bool quoted = false;
  for (qsizetype at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && !(quoted && line.mid(at, 2) == "\"\"")) {
      quoted = !quoted;
    } else if (line[at] == ',' && !quoted) {
      fields << "";
    } else {
      fields.last() += line[at];
      if (line[at] == '"') ++at;
    }
  }
  return fields;
}

}  // namespace

void Workspace::write(const QString& name, const QByteArray& bytes) const {
  QFile file(path(name));
  QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
  QCOMPARE(file.write(bytes), bytes.size());
}

QByteArray Workspace::read(const QString& name) const { return contentsOf(path(name)); }

QStringList Workspace::names() const { return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden, QDir::Name); }

QMap<QString, QByteArray> Workspace::contents() const {
  QMap<QString, QByteArray> files;
  for (const QString& name : names()) files[name] = read(name);
  return files;
}

void Workspace::start(QProcess& process, const QString& script) const {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("CLI", environment.value("MEANDER_CLI", MEANDER_CLI));
  environment.insert("GOLD", sourcePath("resources/samples/gold-stretch.dump.gz").c_str());
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(folder_.path());
  process.setStandardInputFile(QProcess::nullDevice());
  process.start("sh", {"-c", script});
}

Outcome Workspace::shell(const QString& script) const {
  QProcess process;
  start(process, script);
  return finish(process);
}

Outcome finish(QProcess& process) {
  constexpr int kPatienceMs = 240'000;
  if (!process.waitForFinished(kPatienceMs)) return {-2, {}, "it did not end"};
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

QByteArray latticeFrame(int timestep, unsigned seed, int side) {
  std::mt19937 random(seed);
  QString atoms;
  int count = 0;
  for (int site = 0; site < side * side * side; ++site) {
    if (seed != 0 && random() % 5 == 0) continue;
    const int layer = site / side / side;
    atoms += QString::asprintf("%d %d %d.5 %d.5 %d.5 %d\n", site + 1, 1 + layer % 2, site % side, site / side % side,
                               layer, count++);
  }
  return (QString("ITEM: TIMESTEP\n%1\nITEM: NUMBER OF ATOMS\n%2\nITEM: BOX BOUNDS pp pp pp\n0 %3\n0 %3\n0 %3\n"
                  "ITEM: ATOMS id type x y z c_n\n")
              .arg(timestep)
              .arg(count)
              .arg(side) +
          atoms)
      .toUtf8();
}

QByteArray latticeTrajectory(int frames) {
  QByteArray text;
  for (int frame = 0; frame < frames; ++frame) text += latticeFrame(100 * frame, frame + 1);
  return text;
}

QByteArray damagedFrame(int timestep) { return latticeFrame(timestep).replace("\n1 1 0.5 ", "\n1 1 oops "); }

QByteArrayList linesOf(const QByteArray& text) { return text.split('\n').first(text.count('\n')); }

QList<QJsonObject> jsonRows(const QByteArray& text) {
  QList<QJsonObject> rows;
  for (const QByteArray& line : linesOf(text)) {
    const QJsonDocument document = QJsonDocument::fromJson(line);
    if (!document.isObject()) QTest::qFail(("not a JSON object: " + line).constData(), __FILE__, __LINE__);
    rows << document.object();
  }
  return rows;
}

QList<QMap<QString, QString>> csvRows(const QByteArray& text) {
  QByteArrayList lines = linesOf(text);
  const QStringList names = lines.isEmpty() ? QStringList() : csvFields(lines.takeFirst());
  QList<QMap<QString, QString>> rows;
  for (const QByteArray& line : lines) {
    const QStringList fields = csvFields(line);
    if (fields.size() != names.size())
      QTest::qFail(("does not fit the header: " + line).constData(), __FILE__, __LINE__);
    rows.emplace_back();
    for (qsizetype k = 0; k < names.size(); ++k) rows.last()[names[k]] = fields.value(k);
  }
  return rows;
}

QList<int> integersOf(const QList<QJsonObject>& rows, const char* column) {
  QList<int> values;
  for (const QJsonObject& row : rows) values << row[column].toInt(-1);
  return values;
}

void compareWithGoldOracle(const QList<QJsonObject>& rows) {
  const QMap<QString, double> tolerances{{"length", 1e-5},       {"conductivity", 1e-5},  {"connected_fraction", 1e-9},
                                         {"tau_factor", 1e-5},   {"tau_connected", 1e-5}, {"tau_geodesic", 1e-5},
                                         {"tau_shortest", 1e-5}, {"tau_flux", 1e-4},      {"tau_gradient", 1e-3}};
  const auto expectedRows = jsonRows(contentsOf(sourcePath("tests/data/gold-stretch.expected.jsonl").c_str()));
  QCOMPARE(expectedRows.size(), 36);
  QCOMPARE(rows.size(), 36);
  for (qsizetype k = 0; k < rows.size(); ++k) {
    for (const QString& column : expectedRows[k].keys()) {
      const QJsonValue expected = expectedRows[k][column];
      const QJsonValue actual = rows[k][column];
      const bool agrees =
          tolerances.contains(column) && expected.isDouble() && actual.isDouble()
              ? std::abs(actual.toDouble() - expected.toDouble()) <= tolerances[column] * expected.toDouble()
              : actual == expected;
      QVERIFY2(agrees, qPrintable(QString("row %1: %2 is %3, not %4")
                                      .arg(k)
                                      .arg(column, actual.toVariant().toString(), expected.toVariant().toString())));
    }
  }
}

}  // namespace meander::test
