#include <QJsonDocument>
#include <QXmlStreamReader>

#include "tests/support/npy.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class PoresTest : public QObject {
  Q_OBJECT

  /// 3 × 2 × 2 voxels: a line of label 2 along x at y = 1, z = 0, and one of label 1 beside it.
  static QByteArray lines() {
    return QByteArray::fromStdString(npyBytes("|u1", "3, 2, 2", std::string("\1\0\2\0\1\0\2\0\1\0\2\0", 12)));
  }

  /// The attributes of the image, and the bytes of each array.
  static QMap<QString, QByteArray> partsOfImage(const QByteArray& file) {
    QMap<QString, QByteArray> parts;
    for (QXmlStreamReader xml(file); !xml.atEnd(); xml.readNext()) {
      if (!xml.isStartElement()) continue;
      const QXmlStreamAttributes attributes = xml.attributes();
      if (xml.name() == u"DataArray") {
        parts[attributes.value("Name").toString()] = QByteArray::fromBase64(xml.readElementText().toLatin1()).mid(8);
      } else if (xml.name() == u"ImageData") {
        for (const auto& attribute : attributes) parts[attribute.name().toString()] = attribute.value().toLatin1();
      }
    }
    return parts;
  }

 private slots:
  void aFolderOfStructuresGivesOneTable() {
    const Workspace folder;
    QVERIFY_EXIT(folder.shell("mkdir set empty"), 0);
    for (const int edge : {6, 7}) {
      folder.write(QString("set/c%1.cif").arg(edge),
                   QString("data_x\n_cell_length_a %1\n_cell_length_b %1\n_cell_length_c %1\nloop_\n_atom_site_label\n"
                           "_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nC1 0 0 0\n")
                       .arg(edge)
                       .toUtf8());
    }
    folder.write("set/README.txt", "Two crystals.\n");
    // The second run finds the first one's table in the folder.
    for (int run = 0; run < 2; ++run)
      QVERIFY_EXIT(folder.run("analyze set --phase pores --axis x --boundary periodic -o set/all.csv"), 0);
    const auto rows = csvRows(folder.read("set/all.csv"));
    QCOMPARE(rows.size(), 2);
    QCOMPARE(rows[1]["file"], "set/c7.cif");
    QCOMPARE(rows[1]["length_unit"], "Å");
    QCOMPARE_CLOSE(rows[1]["density"].toDouble(), 12.011 * 1.66054 / 343, 1e-4);
    QVERIFY_CONTAINS(folder.run("analyze empty").err, "holds no file");
  }

  void aLengthUnitScalesTheRadiiAndGivesADensity() {
    const Workspace folder;
    folder.write("a.xyz", "1\nLattice=\"0.7 0 0 0 0.7 0 0 0 0.7\"\nC 0 0 0\n");
    const QJsonObject row =
        jsonRows(folder.run("analyze a.xyz --phase pores --axis x --length-unit nm --format json").out).value(0);
    QCOMPARE(row["probe"], 0.13);
    QCOMPARE_CLOSE(row["density"].toDouble(), 12.011 * 1.66054 / 343, 1e-4);
    QVERIFY_EXIT(folder.run("analyze a.xyz --length-unit feet"), 2);
  }

  void aVolumeImpliesPores() {
    const Workspace folder;
    folder.write("v", lines());
    const auto rows = jsonRows(folder.run("analyze v --labels 2 --spacing 2,1,1 --format json").out);
    QCOMPARE(rows.size(), 3);
    QCOMPARE(rows[0]["phase"], "pores");
    QCOMPARE(rows[0]["conductivity"], 0.25);
    QCOMPARE(rows[0]["length"], 6);
    QCOMPARE(rows[1]["connected"], false);
    QVERIFY_CONTAINS(folder.run("analyze v").out, "3 × 2 × 2 voxels");
    QVERIFY_CONTAINS(folder.run("analyze v --types 2").err, "--labels chooses");

    const QJsonObject info = QJsonDocument::fromJson(folder.run("info v --format json").out).object();
    QCOMPARE(info["voxels"], QJsonArray({3, 2, 2}));
    QCOMPARE(info["labels"][2], QJsonObject({{"value", 2}, {"voxels", 3}, {"conducts", true}}));
  }

  void aSettingWithoutEffectIsTold() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const auto note = [&](const QString& flags) {
      const Outcome outcome = folder.run("analyze a.dump --axis x --voxel 0.5 --format json " + flags);
      return jsonRows(outcome.out).value(0).value("note").toString().toUtf8();
    };
    QVERIFY_CONTAINS(note(""), "no effect without --phase pores");
    QVERIFY_CONTAINS(note("--phase pores --slab 1"), "the electrodes lie on the cell's faces");
    QVERIFY_CONTAINS(note("--phase atoms --spacing 1,1,1"), "only on a volume");
    const QByteArray named = note("--phase atoms");
    QVERIFY2(named.contains("g(r)") && !named.contains("no effect"), named.constData());
  }

  void fieldsAreVtkImageData() {
    const Workspace folder;
    folder.write("v", lines());
    QVERIFY_EXIT(folder.run("analyze v --labels 2 --cell 3,2,4,90,90,60 --periodic y --fields-out f.vti"), 0);
    const auto parts = partsOfImage(folder.read("f.vti"));
    QCOMPARE(parts["WholeExtent"], "0 3 0 2 0 2");
    QCOMPARE_CLOSE(parts["Direction"].split(' ').at(1).toDouble(), 0.5, 1e-12);
    QCOMPARE(parts["open"], QByteArray("\0\0\0\1\1\1\0\0\0\0\0\0", 12));
    QCOMPARE(parts["flux_vector_x_electrodes"].size(), 12 * 3 * 4);
    const auto* potential = reinterpret_cast<const float*>(parts.find("potential_x_electrodes")->constData());
    QVERIFY(std::isnan(potential[0]));
    QCOMPARE(potential[4], 0.5F);
  }

  void anOutputOfTheOtherPhaseIsRefused() {
    const Workspace folder;
    folder.write("v", lines());
    folder.write("a.dump", latticeFrame(0));
    for (const char* words : {"v --atoms-out a.csv", "a.dump --fields-out f.vti", "v --fields-out f.csv", "v -o f.vti",
                              "v --labels 2:1", "v --spacing 1,1", "a.dump --phase pores --probe -1"}) {
      QVERIFY_EXIT(folder.run(QString("analyze ") + words), 2);
    }
    QCOMPARE(folder.names(), QStringList({"a.dump", "v"}));
  }

  void aTrajectoryOfPoresResumes() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3));
    const QString command =
        "analyze a.dump --backend cpu --phase pores --radius 0.55 --voxel 0.5 --axis z --resume -o out.csv "
        "--fields-out "
        "f.vti --pore-sizes-out sizes.csv --profile-out profile.csv --paths-out paths.csv --check-out check.csv";
    QVERIFY_EXIT(folder.run(command), 0);
    QMap<QString, QByteArray> whole;
    for (const QString& name : folder.names()) whole[name] = folder.read(name);
    QVERIFY(whole.contains("f.2.vti") && !csvRows(whole["out.csv"]).last()["tau_factor_error"].isEmpty());

    folder.write("out.csv", whole["out.csv"].left(whole["out.csv"].size() * 2 / 3));
    QVERIFY(QFile::remove(folder.path("f.2.vti")));
    QVERIFY_EXIT(folder.run(command + " --probe 0.01"), 2);
    QVERIFY_EXIT(folder.run(command), 0);
    for (const QString& name : whole.keys()) QVERIFY2(folder.read(name) == whole[name], qPrintable(name));
  }
};

MEANDER_SUITE(PoresTest);

}  // namespace meander::test

#include "pores_test.moc"
