#pragma once

#include <QImage>
#include <QMap>

#include <functional>

/// Inputs for the window, and ways to look at what it writes and draws.
namespace meander::test {

/// Three frames of a simple cubic lattice with spacing 2.5, in a periodic cell. Two blocks of 125 gold atoms are joined
/// along y by a chain of four, which has one dead end; two oxygen atoms (type 2) float beside it. In frame 1 the chain
/// is broken, and in frame 2 there are two chains. The column c_pe is minus the layer's number along y.
QByteArray dumbbellDump();
inline constexpr int kDumbbellAtoms = 257;

/// Sites of a simple cubic lattice with spacing 2.5, in a periodic cell of that many sites, as extended XYZ.
/// `elementAt` gives each site's element, or null to leave it empty.
QByteArray latticeFile(int nx, int ny, int nz, const std::function<const char*(int x, int y, int z)>& elementAt);

/// A gold wire along x, 5 × 5 atoms thick and 12 long, in the middle of a cell that is 40 sites wide.
QByteArray wireFile();

/// An npy file of bytes, with the value that `valueAt` gives each x, y and z.
QByteArray volumeFile(int nx, int ny, int nz, const std::function<int(int x, int y, int z)>& valueAt);
/// From 0 to 31, and the same on every call.
int noiseAt(int x, int y, int z);
/// 40 × 40 × 20 voxels of noisy grey: a bright round core along z, 36 wide, in dark air. Dark, straight channels of
/// 2 × 2 voxels run through it, 5 apart. Dark is 40 to 71, and bright 180 to 211.
QByteArray greyCoreFile();
/// 12 × 10 × 8 voxels in three layers across x: label 0 is 3 thick, label 5 is 3 thick, and label 9 is 6 thick.
QByteArray layersFile();

/// Where meander and meander-cli are.
QString programFolder();

QByteArray readFile(const QString& path);
/// The lines of a CSV file without quoted fields, each as column name to text. Quoted ones must come last.
QList<QMap<QString, QString>> readCsv(const QString& path);
/// The share of the pixels that are near `colour` in hue, and not grey.
double shareOfHue(const QImage& image, const QColor& colour);
/// The share of the pixels that differ clearly.
double shareChanged(const QImage& before, const QImage& after);

}  // namespace meander::test
