#pragma once

#include <QFile>
#include <QRegularExpression>

namespace meander::test {

/// AddressSanitizer holds freed memory back, so sizes then say nothing; its own leak check takes their place.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kMemoryIsMeasurable = false;
#else
inline constexpr bool kMemoryIsMeasurable = true;
#endif

/// A process's resident memory without its mapped files; NaN once it has ended.
inline double residentMegabytes(qint64 process) {
  QFile status(QString("/proc/%1/status").arg(process));
  const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
  const auto match = QRegularExpression(R"(RssAnon:\s*(\d+) kB)").match(text);
  return match.hasMatch() ? match.captured(1).toDouble() * 1024 / 1e6 : qQNaN();
}

}  // namespace meander::test
