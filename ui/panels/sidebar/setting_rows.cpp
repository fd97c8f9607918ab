#include "ui/panels/sidebar/setting_rows.hpp"

#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

QString controlName(const SettingsBinding& binding, const Setting& setting) {
  QString name = binding.prefix;
  for (const QString& part : qs(setting.about.name).split('-'))
    name += name.isEmpty() ? part : part[0].toUpper() + part.mid(1);
  return name;
}

/// Empty for the default.
std::function<QString()> wordGetter(const SettingsBinding& binding, const Setting& setting) {
  return [binding, &setting] { return joinWords(setting.words(binding.get())); };
}

std::function<bool(const QString&)> wordSetter(const SettingsBinding& binding, const Setting& setting) {
  return [binding, &setting](const QString& word) {
    const Setting::Words words(word.isEmpty() ? 0 : 1, word.toStdString());
    return binding.edit(qs(setting.about.title).toLower(), [&](Settings& next) { setting.set(words, next); });
  };
}

QWidget* ownChoices(Form& form, const SettingsBinding& binding, const Setting& setting) {
  QStringList words;
  QStringList titles;
  for (const Setting::Choice& choice : setting.choices) {
    Settings chosen;
    setting.set({std::string(choice.word)}, chosen);
    const bool isDefault = !setting.isGiven(chosen);
    words.insert(isDefault ? 0 : words.size(), isDefault ? QString() : qs(choice.word));
    titles.insert(isDefault ? 0 : titles.size(), qs(choice.title));
  }
  if (!words.contains(QString())) {
    words.prepend({});
    titles.prepend(QObject::tr("Automatic"));
  }
  return choiceControl(form, binding, setting, words, titles);
}

/// It takes a decimal comma too.
QWidget* numberControl(Form& form, const SettingsBinding& binding, const Setting& setting) {
  return form.number(
      controlName(binding, setting), [get = wordGetter(binding, setting)] { return parseNumber(get()); },
      [set = wordSetter(binding, setting)](std::optional<double> value) {
        set(value ? QString::number(*value, 'g', QLocale::FloatingPointShortest) : QString());
      },
      [&setting] { return qs(setting.about.byDefault); });
}

}  // namespace

void addSettingRow(Form& form, const Setting& setting, QWidget* control) {
  form.addRow(qs(setting.about.title), control, qs(setting.explanation()));
}

QWidget* choiceControl(Form& form, const SettingsBinding& binding, const Setting& setting, const QStringList& words,
                       const QStringList& titles) {
  return form.choice(
      controlName(binding, setting), titles,
      [words, get = wordGetter(binding, setting)] { return static_cast<int>(words.indexOf(get())); },
      [words, set = wordSetter(binding, setting)](int index) { set(words[index]); });
}

QWidget* plainControl(Form& form, const SettingsBinding& binding, const Setting& setting) {
  if (setting.control == Setting::Control::Choice) return ownChoices(form, binding, setting);
  if (setting.control == Setting::Control::Number) return numberControl(form, binding, setting);
  const auto set = wordSetter(binding, setting);
  QWidget* field =
      form.text(controlName(binding, setting), qs(setting.about.byDefault), wordGetter(binding, setting), set);
  if (setting.control != Setting::Control::File) return field;
  const QString title = qs(setting.about.title);
  return sideBySide({field, iconButton("open", QObject::tr("Choose a %1").arg(title.toLower()),
                                       [&form, title, set] { askToOpen(&form, title, set); })});
}

}  // namespace meander
