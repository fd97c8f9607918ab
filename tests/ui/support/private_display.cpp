#include "tests/ui/support/private_display.hpp"

#include <sys/prctl.h>

#include <csignal>

#include "core/model/errors.hpp"

namespace meander::test {

PrivateDisplay::PrivateDisplay() {
  // A test that crashes must not leave its server behind.
  server_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
  // Xvfb picks a free display, and writes its number once it accepts clients.
  server_.start("Xvfb", {"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "2100x1300x24"});
  if (!server_.waitForStarted()) {
    throw Error(
        "Window tests need Xvfb. Install it (the package xvfb or xorg-x11-server-Xvfb), or set "
        "MEANDER_TEST_DISPLAY=1 to use your own display.");
  }
  while (!server_.canReadLine()) {
    if (!server_.waitForReadyRead(60'000)) {
      throw Error("Xvfb did not start: " + server_.readAllStandardError().toStdString());
    }
  }
  qputenv("DISPLAY", ":" + server_.readLine().trimmed());
  qputenv("QT_QPA_PLATFORM", "xcb");
  qunsetenv("WAYLAND_DISPLAY");
}

PrivateDisplay::~PrivateDisplay() {
  server_.terminate();
  server_.waitForFinished();
}

}  // namespace meander::test
