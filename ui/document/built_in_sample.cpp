#include "ui/document/built_in_sample.hpp"

#include <QDir>
#include <QResource>
#include <QStandardPaths>

#include "core/output/output_file.hpp"
#include "ui/document/generated_samples.hpp"
#include "ui/document/teaching_samples.hpp"

namespace meander {
namespace {

std::string stretchedGoldDump() { return QResource(":/samples/gold-stretch.dump.gz").uncompressedData().toStdString(); }

struct ExampleSource {
  const char* title;
  const char* fileName;
  std::string (*contents)();
};

const ExampleSource& sourceOf(Example example) {
  static constexpr std::array<ExampleSource, kExamples.size()> kSources{
      {{QT_TR_NOOP("Nanoporous &Gold"), "nanoporous-gold.dump", nanoporousGoldDump},
       {QT_TR_NOOP("Gold, &Stretched in Six Frames"), "gold-stretch.dump.gz", stretchedGoldDump},
       {QT_TR_NOOP("Perfect &Crystal"), "perfect-crystal.dump", perfectCrystalDump},
       {QT_TR_NOOP("Network near Its &Threshold"), "threshold-network.dump", thresholdNetworkDump},
       {QT_TR_NOOP("Sphere &Packing"), "sphere-packing.dump", spherePackingDump},
       {QT_TR_NOOP("Composite of &Rods"), "rod-composite.data", rodCompositeData},
       {QT_TR_NOOP("&Lithium Pathways in a Solid Electrolyte"), "ion-conductor.dump", ionConductorDump},
       {QT_TR_NOOP("Graphene with H&oles"), "holey-graphene.xyz", holeyGrapheneXyz},
       {QT_TR_NOOP("&Hopping Atoms, 100 Frames"), "hopping-atoms.xyz", hoppingAtomsXyz}}};
  return kSources[static_cast<std::size_t>(example)];
}

QDir sampleFolder() { return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/meander"}; }

}  // namespace

QString exampleTitle(Example example) { return QObject::tr(sourceOf(example).title); }

QString exampleFileName(Example example) { return sourceOf(example).fileName; }

void adjustForExample(Example example, Settings& settings) {
  if (example == Example::Graphene || example == Example::Hopping) settings.read.lengthUnit = "Å";
  if (example == Example::IonConductor) {
    settings.phase = Phase::Density;
    settings.boundary = Boundary::Periodic;
    settings.sample.types = {"Li"};
  }
  if (example == Example::Rods) {
    settings.bonds = {.junctionCutoff = 3, .junction = 0.1, .decayLength = 0.5};
    settings.pores.radius = 0.5;
    settings.boundary = Boundary::Periodic;
  }
}

std::string examplePath(Example example) { return sampleFolder().filePath(exampleFileName(example)).toStdString(); }

std::string builtInSample(Example example) {
  const std::string bytes = sourceOf(example).contents();
  std::string path = examplePath(example);
  QFile copy(QString::fromStdString(path));
  if (!copy.open(QIODevice::ReadOnly) || copy.readAll() != QByteArrayView(bytes)) {
    sampleFolder().mkpath(".");
    saveFile(path, bytes);
  }
  return path;
}

bool isBuiltInSample(const std::string& path) { return path.starts_with(sampleFolder().path().toStdString() + '/'); }

}  // namespace meander
