#include "tests/ui/window/fixtures.hpp"

#include <QCoreApplication>
#include <QFile>

#include "tests/support/npy.hpp"

namespace meander::test {

QByteArray dumbbellDump() {
  QString text;
  for (int frame = 0; frame < 3; ++frame) {
    QStringList atoms;
    const auto add = [&atoms](int i, int j, int k, const char* kind = "1 Au") {
      atoms << QString::asprintf("%lld %s %g %g %g %d", atoms.size() + 1, kind, 2.5 * i + 1.25, 2.5 * j + 1.25,
                                 2.5 * k + 1.25, -j);
    };
    for (int site = 0; site < 250; ++site) add(1 + site % 5, site / 25 + (site < 125 ? 0 : 4), 1 + site / 5 % 5);
    for (int j = 5; j <= 8; ++j) {
      const bool parted = frame == 1 && j >= 7;
      if (!parted) add(3, j, 3);
      if (parted || frame == 2) add(1, j, 1);
    }
    add(4, 6, 3);
    add(7, 6, 7, "2 O");
    add(7, 7, 7, "2 O");
    text += QString(
                "ITEM: TIMESTEP\n%1\nITEM: NUMBER OF ATOMS\n%2\nITEM: BOX BOUNDS pp pp pp\n0 20\n0 35\n0 20\n"
                "ITEM: ATOMS id type element x y z c_pe\n%3\n")
                .arg(100 * frame)
                .arg(atoms.size())
                .arg(atoms.join('\n'));
  }
  return text.toUtf8();
}

QByteArray latticeFile(int nx, int ny, int nz, const std::function<const char*(int, int, int)>& elementAt) {
  QStringList atoms;
  for (int index = 0; index < nx * ny * nz; ++index) {
    const int x = index % nx;
    const int y = index / nx % ny;
    const int z = index / (nx * ny);
    if (const char* element = elementAt(x, y, z))
      atoms << QString::asprintf("%s %g %g %g", element, 2.5 * x + 1.25, 2.5 * y + 1.25, 2.5 * z + 1.25);
  }
  return (QString::asprintf("%lld\nLattice=\"%g 0 0 0 %g 0 0 0 %g\"\n", atoms.size(), 2.5 * nx, 2.5 * ny, 2.5 * nz) +
          atoms.join('\n') + '\n')
      .toUtf8();
}

QByteArray wireFile() {
  return latticeFile(12, 40, 40,
                     [](int, int y, int z) { return std::abs(y - 20) < 3 && std::abs(z - 20) < 3 ? "Au" : nullptr; });
}

QByteArray volumeFile(int nx, int ny, int nz, const std::function<int(int, int, int)>& valueAt) {
  std::string voxels;
  for (int index = 0; index < nx * ny * nz; ++index)
    voxels += static_cast<char>(valueAt(index / (ny * nz), index / nz % ny, index % nz));
  return QByteArray::fromStdString(
      npyBytes("|u1", QString("%1, %2, %3").arg(nx).arg(ny).arg(nz).toStdString(), voxels));
}

int noiseAt(int x, int y, int z) {
  const std::uint32_t mixed = static_cast<std::uint32_t>((x * 1021 + y) * 1031 + z) * 2654435761U;
  return static_cast<int>((mixed ^ mixed >> 15) * 2246822519U >> 27);
}

QByteArray greyCoreFile() {
  return volumeFile(40, 40, 20, [](int x, int y, int z) {
    const bool isSolid = std::hypot(x - 19.5, y - 19.5) < 18 && (x % 5 >= 2 || y % 5 >= 2);
    return (isSolid ? 180 : 40) + noiseAt(x, y, z);
  });
}

QByteArray layersFile() {
  return volumeFile(12, 10, 8, [](int x, int, int) { return x < 3 ? 0 : x < 6 ? 5 : 9; });
}

QString programFolder() { return QCoreApplication::applicationDirPath() + "/../../bin"; }

QByteArray readFile(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QList<QMap<QString, QString>> readCsv(const QString& path) {
  const QStringList lines = QString(readFile(path)).remove('\r').split('\n', Qt::SkipEmptyParts);
  const QStringList names = lines.value(0).split(',');
  QList<QMap<QString, QString>> rows;
  for (const QString& line : lines.mid(1)) {
    const QStringList cells = line.split(',');
    rows.emplace_back();
    for (int k = 0; k < names.size(); ++k) rows.back()[names[k]] = cells.value(k);
  }
  return rows;
}

double shareOfHue(const QImage& image, const QColor& colour) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const QColor pixel = image.pixelColor(x, y);
      const int turn = std::abs(pixel.hue() - colour.hue());
      if (pixel.saturation() > 90 && pixel.value() > 40 && std::min(turn, 360 - turn) < 12) ++count;
    }
  }
  return static_cast<double>(count) / (image.width() * image.height());
}

double shareChanged(const QImage& before, const QImage& after) {
  if (before.size() != after.size()) return 1;
  int count = 0;
  for (int y = 0; y < before.height(); ++y) {
    for (int x = 0; x < before.width(); ++x) {
      const QRgb a = before.pixel(x, y);
      const QRgb b = after.pixel(x, y);
      if (std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b)) > 40) ++count;
    }
  }
  return static_cast<double>(count) / (before.width() * before.height());
}

}  // namespace meander::test
