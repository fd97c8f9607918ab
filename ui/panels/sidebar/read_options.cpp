#include "ui/panels/sidebar/read_options.hpp"

#include "core/io/trajectory.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

using ReadWord = std::string ReadSettings::*;

/// Sets one member. A control may keep the function.
template <class T>
std::function<bool(const T&)> readSetter(const ReadOptions& options, T ReadSettings::* member) {
  return [options, member](const T& value) {
    ReadSettings read = options.get();
    read.*member = value;
    options.set(read);
    return true;
  };
}

/// The first title stands for the empty word.
QWidget* readChoice(Form& form, const ReadOptions& options, const QString& name, ReadWord member, QStringList words,
                    const QStringList& titles) {
  words.prepend("");
  return form.choice(
      options.prefix + name, titles, [=] { return static_cast<int>(words.indexOf(qs(options.get().*member))); },
      [words, set = readSetter(options, member)](int index) { set(words[index].toStdString()); });
}

QWidget* readText(Form& form, const ReadOptions& options, const QString& name, ReadWord member,
                  const QString& placeholder) {
  return form.text(
      options.prefix + name, placeholder, [=] { return qs(options.get().*member); },
      [set = readSetter(options, member)](const QString& text) { return set(text.trimmed().toStdString()); });
}

QWidget* shapeField(Form& form, const ReadOptions& options) {
  const auto text = [options] {
    QStringList counts;
    for (const std::int64_t count : options.get().shape) counts << QString::number(count);
    return counts.join(", ");
  };
  const auto take = [set = readSetter(options, &ReadSettings::shape)](const QString& typed) {
    std::vector<std::int64_t> shape;
    for (const std::string& word : splitWords(QString(typed).replace(u'×', ' ').replace('x', ' ')))
      shape.push_back(qs(word).toLongLong());
    const bool isSound = shape.empty() || ((shape.size() == 2 || shape.size() == 3) && std::ranges::min(shape) > 0);
    return isSound && set(shape);
  };
  return form.text(options.prefix + "Shape", QObject::tr("such as 512, 512, 300"), text, take);
}

}  // namespace

void addTopologyRow(Form& form, const ReadOptions& options) {
  const auto choose = [&form, set = readSetter(options, &ReadSettings::topology)] {
    askToOpen(&form, QObject::tr("Topology"), [set](const QString& path) { set(path.toStdString()); });
  };
  form.addRow(QObject::tr("Topology"),
              sideBySide({readText(form, options, "Topology", &ReadSettings::topology,
                                   QObject::tr("the file’s own, or one beside it")),
                          iconButton("open", QObject::tr("Choose a topology"), choose)}),
              QObject::tr("A structure or a PSF, TPR or Amber topology that names the trajectory’s atoms. With “none”, "
                          "all atoms are of one type."));
}

void addReadOptions(Form& form, const ReadOptions& options, const std::function<std::string()>& format) {
  QStringList formats;
  QStringList formatTitles{QObject::tr("By content")};
  QStringList ofAtoms;
  for (const FormatInfo& known : readableFormats()) {
    formats << qs(known.name);
    formatTitles << qs(known.title);
    if (!known.isVolume) ofAtoms << qs(known.name);
  }
  const auto showFor = [&](const QStringList& names) {
    form.showLastRowIf([=] { return format().empty() || names.contains(qs(format())); });
  };
  form.addRow(QObject::tr("Format"), readChoice(form, options, "Format", &ReadSettings::format, formats, formatTitles),
              QObject::tr("How the file is read."));

  const QStringList units{"Å", "pm", "nm", "µm", "mm", "cm", "m", "bohr"};
  form.addRow(QObject::tr("Length unit"),
              readChoice(form, options, "LengthUnit", &ReadSettings::lengthUnit, units,
                         QStringList{QObject::tr("From the file")} + units),
              QObject::tr("Names the unit of the file's lengths, for radii and densities. It converts nothing."));

  QStringList styles;
  for (const std::string& style : atomStyleNames()) styles << qs(style);
  form.addRow(QObject::tr("Atom style"),
              readChoice(form, options, "AtomStyle", &ReadSettings::atomStyle, styles,
                         QStringList{QObject::tr("From the file, or guessed")} + styles),
              QObject::tr("For a LAMMPS data file."));
  showFor({"lammps-data"});

  form.addRow(
      QObject::tr("Columns"),
      form.text(
          options.prefix + "Columns", QObject::tr("such as id, type, x, y, z"),
          [options] { return joinWords(options.get().columns); },
          [set = readSetter(options, &ReadSettings::columns)](const QString& text) { return set(splitWords(text)); }),
      QObject::tr("A name for each column, for a file that gives none."));
  showFor({"lammps-dump", "lammps-binary", "lammps-data", "xyz", "table"});

  addTopologyRow(form, options);
  showFor(ofAtoms);

  form.addRow(QObject::tr("Array"),
              readText(form, options, "Dataset", &ReadSettings::dataset, QObject::tr("the only one")),
              QObject::tr("The name of the array to read, in a file that holds several."));
  showFor({"npz", "hdf5", "matlab", "vti"});

  form.addRow(QObject::tr("Voxels"), shapeField(form, options),
              QObject::tr("How many voxels a raw file has along x, y and z."));
  showFor({"raw"});
  form.addRow(QObject::tr("Voxel type"),
              readText(form, options, "Dtype", &ReadSettings::dtype, QObject::tr("such as uint8 or float32")),
              QObject::tr("How a raw file stores a voxel, by NumPy’s names."));
  showFor({"raw"});
}

}  // namespace meander
