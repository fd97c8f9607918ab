#include "ui/render/view/gl_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <QtGui/qopengl.h>
#include <QDir>
#include <QLibrary>

#include <algorithm>
#include <array>
#include <vector>

namespace meander::render {
namespace {

class EglContext : public GlContext {
 public:
  /// The display is never terminated, since all its contexts in the process would go with it.
  explicit EglContext(EGLDisplay display) : display_(display) {
    constexpr std::array<EGLint, 5> kConfig{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                            EGL_NONE};
    constexpr std::array<EGLint, 7> kVersion{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 2, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    // VTK draws into buffers of its own, so the surface's size does not matter.
    constexpr std::array<EGLint, 5> kSize{EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return;
    if (eglChooseConfig(display, kConfig.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) return;
    surface_ = eglCreatePbufferSurface(display, config, kSize.data());
    context_ = eglCreateContext(display, config, EGL_NO_CONTEXT, kVersion.data());
  }

  ~EglContext() override {
    if (context_ != EGL_NO_CONTEXT && eglGetCurrentContext() == context_) EglContext::doneCurrent();
    if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
    if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
  }

  bool makeCurrent() override {
    return context_ != EGL_NO_CONTEXT && eglMakeCurrent(display_, surface_, surface_, context_) == EGL_TRUE;
  }
  void doneCurrent() override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }
  QFunctionPointer function(const char* name) const override { return eglGetProcAddress(name); }
  QString source() const override { return QStringLiteral("EGL"); }

 private:
  EGLDisplay display_;
  EGLSurface surface_ = EGL_NO_SURFACE;
  EGLContext context_ = EGL_NO_CONTEXT;
};

/// OSMesa is loaded at run time, since few machines have it. Its names and numbers are those of GL/osmesa.h.
class OsMesaContext : public GlContext {
 public:
  OsMesaContext() {
    for (const int version : {8, 6}) {
      if (!library_.isLoaded()) library_.setFileNameAndVersion("OSMesa", version);
      library_.load();
    }
    constexpr int kProfile = 0x33;
    constexpr int kCoreProfile = 0x34;
    constexpr int kMajorVersion = 0x36;
    constexpr int kMinorVersion = 0x37;
    constexpr std::array kVersion{kProfile, kCoreProfile, kMajorVersion, 3, kMinorVersion, 2, 0};
    if (auto* create = entry<void*(const int*, void*)>("OSMesaCreateContextAttribs"))
      context_ = create(kVersion.data(), nullptr);
  }

  ~OsMesaContext() override {
    if (context_ != nullptr) entry<void(void*)>("OSMesaDestroyContext")(context_);
  }

  bool makeCurrent() override { return context_ != nullptr && attach(context_, pixel_.data()); }
  void doneCurrent() override { attach(nullptr, nullptr); }
  QFunctionPointer function(const char* name) const override {
    return entry<QFunctionPointer(const char*)>("OSMesaGetProcAddress")(name);
  }
  QString source() const override { return QStringLiteral("OSMesa"); }

 private:
  template <class Signature>
  Signature* entry(const char* name) const {
    return reinterpret_cast<Signature*>(library_.resolve(name));
  }

  bool attach(void* context, void* pixel) const {
    auto* call = entry<GLboolean(void*, void*, GLenum, GLsizei, GLsizei)>("OSMesaMakeCurrent");
    return call(context, pixel, GL_UNSIGNED_BYTE, 1, 1) != 0;
  }

  mutable QLibrary library_;
  void* context_ = nullptr;
  std::array<GLubyte, 4> pixel_{};
};

/// In a container NVIDIA's driver is often mounted where EGL does not look. Call this before EGL's first use.
void findMountedDriver() {
  const QString mounted = QStringLiteral("/usr/local/nvidia/share/glvnd/egl_vendor.d");
  if (qEnvironmentVariableIsSet("__EGL_VENDOR_LIBRARY_DIRS") || !QDir(mounted).exists()) return;
  qputenv("__EGL_VENDOR_LIBRARY_DIRS",
          mounted.toLocal8Bit() + ":/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d");
}

/// Graphics cards first. A batch job sees cards that it may not use, so any of these may fail to start.
std::vector<EGLDisplay> headlessDisplays() {
  findMountedDriver();
  // Mesa would warn of every card that is not its own.
  if (!qEnvironmentVariableIsSet("EGL_LOG_LEVEL")) qputenv("EGL_LOG_LEVEL", "fatal");
  const auto listDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  const auto describe = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  std::vector<EGLDeviceEXT> devices(64);
  EGLint count = 0;
  if (listDevices != nullptr && describe != nullptr)
    listDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
    return !QByteArrayView(describe(device, EGL_EXTENSIONS)).contains("EGL_MESA_device_software");
  });
  std::vector<EGLDisplay> displays;
  displays.reserve(devices.size() + 1);
  for (EGLDeviceEXT device : devices)
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
  // An old Mesa lists no devices.
  displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

}  // namespace

std::unique_ptr<GlContext> headlessContext() {
  static const std::vector<EGLDisplay> kDisplays = headlessDisplays();
  for (EGLDisplay display : kDisplays) {
    if (auto context = std::make_unique<EglContext>(display); context->makeCurrent()) return context;
  }
  if (auto context = std::make_unique<OsMesaContext>(); context->makeCurrent()) return context;
  return nullptr;
}

QString describeDriver(GlContext& context) {
  context.makeCurrent();
  const auto text = reinterpret_cast<const char* (*)(GLenum)>(context.function("glGetString"));
  return QStringLiteral("%1 on %2, through %3").arg(text(GL_VERSION), text(GL_RENDERER), context.source());
}

}  // namespace meander::render
