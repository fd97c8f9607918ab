#include "ui/panels/sidebar/read_options.hpp"

#include "core/io/trajectory.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {

void addReadOptions(Form& form, const QString& prefix, const std::function<ReadSettings()>& get,
                    const std::function<void(const ReadSettings&)>& set) {
  const auto addChoice = [&](const QString& name, const QString& label, std::string ReadSettings::* member,
                             const QStringList& words, const QStringList& titles, const QString& help) {
    const auto choose = [=](int index) {
      ReadSettings read = get();
      read.*member = words[index].toStdString();
      set(read);
    };
    form.addRow(label,
                form.choice(
                    prefix + name, titles, [=] { return static_cast<int>(words.indexOf(qs(get().*member))); }, choose),
                help);
  };

  QStringList formats{""};
  QStringList formatTitles{QObject::tr("By content")};
  for (const auto& format : readableFormats()) {
    formats << qs(format.name);
    formatTitles << qs(format.title);
  }
  addChoice("Format", QObject::tr("Format"), &ReadSettings::format, formats, formatTitles,
            QObject::tr("How the file is read."));

  QStringList styles;
  for (const std::string& style : atomStyleNames()) styles << qs(style);
  addChoice("AtomStyle", QObject::tr("Atom style"), &ReadSettings::atomStyle, QStringList{""} + styles,
            QStringList{QObject::tr("From the file, or guessed")} + styles, QObject::tr("For a LAMMPS data file."));

  const QStringList units{"Å", "pm", "nm", "µm", "mm", "cm", "m", "bohr"};
  addChoice("LengthUnit", QObject::tr("Length unit"), &ReadSettings::lengthUnit, QStringList{""} + units,
            QStringList{QObject::tr("From the file")} + units,
            QObject::tr("Names the unit of the file's lengths, for radii and densities. It converts nothing."));

  const auto name = [=](const QString& text) {
    ReadSettings read = get();
    read.columns = splitWords(text);
    set(read);
    return true;
  };
  form.addRow(
      QObject::tr("Columns"),
      form.text(
          prefix + "Columns", QObject::tr("such as id, type, x, y, z"), [=] { return joinWords(get().columns); }, name),
      QObject::tr("A name for each column, for a file that gives none."));
}

}  // namespace meander
