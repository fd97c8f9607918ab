#include "tests/unit/io/files.hpp"

namespace meander::test {

class AtomStylesTest : public QObject {
  Q_OBJECT

  /// Of one atom, whose row should give type 2 at (4, 5, 6).
  static std::string oneAtom(const std::string& style, const std::string& row, const std::string& header = "") {
    return "title\n1 atoms\n2 atom types\n" + header +
           "0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n\nMasses\n\n1 1\n2 1\n\nAtoms # " + style + "\n\n" + row + "\n";
  }

 private slots:
  void aNamedStyleGivesItsColumns() {
    const std::vector<std::pair<std::string, std::string>> rows{{"tdpd", "1 2 4 5 6 1.5"},
                                                                {"tdpd", "1 2 4 5 6 1.5 0.5 0.25"},
                                                                {"rheo", "1 2 0 1.5 4 5 6"},
                                                                {"rheo/thermal", "1 2 0 1.5 7 4 5 6"},
                                                                {"wavepacket", "1 2 -1 1 0.5 1 1 0 4 5 6"},
                                                                {"amoeba", "1 1 2 0.5 4 5 6"},
                                                                {"oxdna", "1 2 4 5 6"},
                                                                {"meso", "1 2 1000 0 1 4 5 6"},
                                                                {"template", "1 1 1 1 2 4 5 6"},
                                                                {"template", "1 2 1 1 3 4 5 6"},
                                                                {"dielectric", "1 1 2 0.5 4 5 6 0 0 1 1.5 2 3 4 0.5"},
                                                                {"dielectric", "1 2 0.5 4 5 6 0 0 1 1.5 2 3 4 0.5"},
                                                                {"atom_style Charge/kk", "1 2 1 4 5 6"},
                                                                {"hybrid tdpd 2 charge", "1 2 4 5 6 0.1 0.2 -1"}};
    for (const auto& [style, row] : rows) {
      for (const char* images : {"", " 0 1 -1"}) {
        const FramePointer frame = readBytes(oneAtom(style, row + images)).at(0);
        QVERIFY2(frame->positions[0] == Vec3({4, 5, 6}) && typesOf(*frame) == "2", style.c_str());
        QCOMPARE(frame->columnNames.back() == "iz", *images != 0);
      }
    }
  }

  void anUnknownStyleIsNotGuessed() {
    QVERIFY_CONTAINS(errorOf([] { readBytes(oneAtom("sphere/mine", "1 2 1 4 5 6")); }), R"(atom style "sphere/mine")");
    QCOMPARE(readBytes(oneAtom("id type charge x y z", "1 2 0.5 4 5 6")).at(0)->positions[0], (Vec3{4, 5, 6}));
  }

  void aHybridStyleKeepsItsDiameters() {
    const std::string spins = "\n\nVelocities\n\n1 0 0 0 0 0 0";
    for (const std::string& bytes :
         {oneAtom("hybrid charge sphere", "1 2 4 5 6 2 0.6 4.5"),
          oneAtom("hybrid", "1 2 4 5 6 0.6 4.5 0 0 0 0" + spins), oneAtom("hybrid", "1 2 4 5 6 -1 0.6 4.5" + spins),
          oneAtom("hybrid", "1 2 4 5 6 0.6 2500 2" + spins),
          oneAtom("hybrid", "1 2 4 5 6 0.6 4.5 -1 0.5 0 0.5" + spins),
          oneAtom("hybrid", "1 2 4 5 6 3 0.6 4.5 0 0 0" + spins, "1 bond types\n"),
          oneAtom("hybrid", "1 2 4 5 6 0 4.5 0.6 0 0 0" + spins + " 0 0 0", "0 ellipsoids\n")}) {
      QCOMPARE(readBytes(bytes).at(0)->radii, std::vector{0.3});
    }
    const std::string open = oneAtom("hybrid", "1 2 4 5 6 2 0.6 4.5" + spins);
    QVERIFY(readBytes(open).at(0)->radii.empty());
    QVERIFY_CONTAINS(sentences(readBytes(open).at(0)->notices), "Warning: The file does not name its hybrid");
    QCOMPARE(readBytes(open, {.atomStyle = "hybrid sphere charge"}).at(0)->radii, std::vector{1.0});

    const FramePointer points = readBytes(oneAtom("hybrid", "1 2 4 5 6 0.5 3\n\nVelocities\n\n1 0 0 0")).at(0);
    QVERIFY(points->radii.empty());
    QVERIFY(sentences(points->notices).find("hybrid") == std::string::npos);
  }
};

MEANDER_SUITE(AtomStylesTest);

}  // namespace meander::test

#include "atom_styles_test.moc"
