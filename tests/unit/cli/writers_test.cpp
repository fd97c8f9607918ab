#include <QXmlStreamReader>
#include <cstring>
#include <numeric>

#include "core/io/trajectory.hpp"
#include "core/model/network_values.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/table_csv.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class WritersTest : public QObject {
  Q_OBJECT

  using Reals = std::vector<double>;

  static Table twoAtoms() {
    return {{{"id", std::vector<std::int64_t>{7, 3}},
             {"type", Labels{{"<a b>", "Li"}, {1, 0}}},
             {"x", Reals{0.5, 1}},
             {"y", Reals{1.5, 2}},
             {"z", Reals{2.5, 3}},
             {"role_x_periodic", Labels{{"bottom", "top"}, {0, 1}}},
             {"flux_x_periodic", Reals{3, kNoValue}},
             {"flux_x_x_periodic", Reals{1, kNoValue}},
             {"flux_y_x_periodic", Reals{2, kNoValue}},
             {"flux_z_x_periodic", Reals{-2, kNoValue}}}};
  }

 private slots:
  void aFileShowsOnlyWhatWasCommitted() {
    const Workspace folder;
    const auto path = folder.path("link").toStdString();
    folder.write("file", "old");
    std::filesystem::create_symlink("file", path);
    std::filesystem::permissions(path, std::filesystem::perms(0640));
    OutputFile(path).write("abandoned");
    QCOMPARE(folder.read("file"), "old");
    {
      OutputFile file(path);
      file.write("new");
      QCOMPARE(folder.read("file"), "old");
      file.commit();
      file.write(", more");
      file.commit();
      file.write(", abandoned");
    }
    QCOMPARE(folder.read("file"), "new, more");
    QCOMPARE(folder.names(), QStringList({"file", "link"}));
    QVERIFY(std::filesystem::is_symlink(path));
    QVERIFY(std::filesystem::status(path).permissions() == std::filesystem::perms(0640));
    QVERIFY_THROWS_EXCEPTION(WriteError, saveFile(folder.path(".").toStdString(), "a folder"));
  }

  void csvKeepsTextInertAndTenDigits() {
    const Workspace folder;
    const Table table{{{"=name", Labels{{"=1+1", " @SUM(A1)", "-2+3", "-2", "a,\"b\"\n", "a;+b"}, {0, 1, 2, 3, 4, 5}}},
                       {"value", Reals{1.0 / 3, -1234567.891234, 2e-20, kNoValue, -0.0, 4}}}};
    saveCsv(folder.path("t.csv").toStdString(), table);
    QCOMPARE(folder.read("t.csv"),
             "'=name,value\n'=1+1,0.3333333333\n' "
             "@SUM(A1),-1234567.891\n'-2+3,2e-20\n-2,\n\"a,\"\"b\"\"\n\",0\n\"a;+b\",4\n");
  }

  void aLongTableKeepsItsOrder() {
    const Workspace folder;
    std::vector<std::int64_t> numbers(150'001);
    std::iota(numbers.begin(), numbers.end(), 0);
    saveCsv(folder.path("t.csv").toStdString(), Table{{{"n", numbers}}});
    QByteArray expected = "n\n";
    for (const std::int64_t number : numbers) expected += QByteArray::number(number) + '\n';
    QVERIFY(folder.read("t.csv") == expected);
  }

  void everyKindOfCellSurvivesADumpAndAnXyzFile() {
    const Workspace folder;
    const std::array<Triple<Vec3>, 3> shapes{
        {{{4, 0, 0}, {0, 5, 0}, {0, 0, 6}}, {{10, 0, 0}, {-3, 8, 0}, {2, -2, 6}}, {{0, 4, 0}, {-5, 0, 0}, {1, 1, 6}}}};
    for (const auto& vectors : shapes) {
      for (const char* name : {"a.dump", "a.XYZ"}) {
        const Cell cell{{1, -2, 3}, vectors, {true, false, true}};
        const std::string path = folder.path(name).toStdString();
        saveAtoms(path, twoAtoms(), cell, {.timestep = 250});
        const auto frame = openTrajectory(path)->read(0);
        QVERIFY2(frame->cell == cell, folder.read(name).constData());
        QVERIFY(frame->positions == std::vector<Vec3>({{0.5, 1.5, 2.5}, {1, 2, 3}}));
        QVERIFY(frame->ids == std::vector<std::int64_t>({7, 3}));
        QVERIFY(frame->extras.find("role_x_periodic") != nullptr && frame->extras.find("flux_x_periodic") != nullptr);
        QCOMPARE(frame->extras.find("role_x_periodic")->number(1), 1);
        QCOMPARE(frame->extras.find("flux_x_periodic")->number(0), 3);
        QVERIFY(std::isnan(frame->extras.find("flux_x_periodic")->number(1)));
      }
    }
  }

  void typesThatAreElementsAreNumberedInADump() {
    const Workspace folder;
    Table atoms = twoAtoms();
    atoms.columns.resize(5);
    atoms.columns[1].values = Labels{{"Cl", "Na"}, {1, 0}};
    atoms.columns.push_back({"element", atoms.columns[1].values});
    saveAtoms(folder.path("a.dump").toStdString(), atoms, {}, {});
    QVERIFY(folder.read("a.dump").endsWith("ATOMS id type x y z element\n7 2 0.5 1.5 2.5 Na\n3 1 1 2 3 Cl\n"));
  }

  void vtkXmlHoldsPointsAndVectors() {
    const Workspace folder;
    saveAtoms(folder.path("a.vtp").toStdString(), twoAtoms(), {}, {});
    QXmlStreamReader xml(folder.read("a.vtp"));
    QMap<QString, Reals> arrays;
    while (!xml.atEnd()) {
      if (xml.readNext() != QXmlStreamReader::StartElement || xml.attributes().value("type") != "Float64") continue;
      Reals& values = arrays[xml.attributes().value("Name").toString()];
      const QByteArray bytes = QByteArray::fromBase64(xml.readElementText().toLatin1());
      std::uint64_t declared = 0;
      std::memcpy(&declared, bytes.data(), sizeof declared);
      QCOMPARE(declared + sizeof declared, bytes.size());
      values.resize(declared / sizeof(double));
      std::memcpy(values.data(), bytes.data() + sizeof declared, declared);
    }
    QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
    QCOMPARE(arrays.keys(), QStringList({"cell", "flux_vector_x_periodic", "flux_x_periodic", "origin", "position"}));
    QVERIFY(arrays["position"] == Reals({0.5, 1.5, 2.5, 1, 2, 3}));
    QCOMPARE(arrays["flux_vector_x_periodic"][2], -2);
  }
};

MEANDER_SUITE(WritersTest);

}  // namespace meander::test

#include "writers_test.moc"
