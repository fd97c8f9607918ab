#pragma once

#include <QImage>
#include <QMap>

/// Inputs for the window, and ways to look at what it writes and draws.
namespace meander::test {

/// Three frames of a simple cubic lattice with spacing 2.5, in a periodic cell. Two blocks of 125 gold atoms are joined
/// along y by a chain of four, which has one dead end; two oxygen atoms (type 2) float beside it. In frame 1 the chain
/// is broken, and in frame 2 there are two chains. The column c_pe is minus the layer's number along y.
QByteArray dumbbellDump();
inline constexpr int kDumbbellAtoms = 257;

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
