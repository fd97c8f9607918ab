#include "ui/panels/study/study_view.hpp"

#include <QJsonDocument>
#include <QJsonObject>

#include "core/model/settings.hpp"

namespace meander {

std::string studyViewToJson(const StudyView& view) {
  QJsonObject json;
  if (view.beside) json["beside"] = static_cast<qint64>(*view.beside);
  if (const TableOptions& options = view.table; options != TableOptions()) {
    QJsonObject table{{"all_frames", options.allFrames},
                      {"quantity", options.quantity},
                      {"against", options.against},
                      {"sorted_by", options.sortedBy},
                      {"descending", options.descending}};
    if (options.boundary) table["boundary"] = QString::fromUtf8(nameOf(*options.boundary));
    json["table"] = table;
  }
  return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

StudyView studyViewFromJson(const std::string& text) {
  const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
  StudyView view;
  if (const int beside = json["beside"].toInt(-1); beside >= 0) view.beside = beside;
  const QJsonObject table = json["table"].toObject();
  TableOptions& options = view.table;
  options.allFrames = table["all_frames"].toBool();
  options.quantity = table["quantity"].toString(options.quantity);
  options.against = table["against"].toString();
  options.sortedBy = table["sorted_by"].toString();
  options.descending = table["descending"].toBool();
  for (const Boundary boundary : {Boundary::Electrodes, Boundary::Periodic}) {
    if (table["boundary"].toString().toStdString() == nameOf(boundary)) options.boundary = boundary;
  }
  return view;
}

}  // namespace meander
