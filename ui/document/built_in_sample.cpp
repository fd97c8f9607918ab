#include "ui/document/built_in_sample.hpp"

#include <QDir>
#include <QResource>
#include <QStandardPaths>

#include "core/output/output_file.hpp"

namespace meander {

std::string builtInSample() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/meander");
  const QByteArray bytes = QResource(":/samples/gold-stretch.dump.gz").uncompressedData();
  QFile copy(folder.filePath("gold-stretch.dump.gz"));
  std::string path = copy.fileName().toStdString();
  if (!copy.open(QIODevice::ReadOnly) || copy.readAll() != bytes) {
    folder.mkpath(".");
    saveFile(path, std::string_view(bytes.constData(), bytes.size()));
  }
  return path;
}

}  // namespace meander
