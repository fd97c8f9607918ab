#pragma once

#include <QProcess>

namespace meander::test {

/// An Xvfb that only this process and its children use. Make it before the QApplication, which it must outlive.
class PrivateDisplay {
 public:
  /// Points DISPLAY at the new server. Throws Error, saying what to install, if it does not start.
  PrivateDisplay();
  ~PrivateDisplay();

 private:
  QProcess server_;
};

}  // namespace meander::test
