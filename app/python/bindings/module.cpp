#include "app/python/bindings/bindings.hpp"
#include "core/model/errors.hpp"
#include "core/model/version.hpp"

namespace meander::python {
namespace {

void raiseAs(const char* name, const std::exception& error) {
  const nb::object type = nb::module_::import_("meander.errors").attr(name);
  PyErr_SetObject(type.ptr(), type.attr("from_core")(strOf(error.what())).ptr());
}

void translate(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const UsageError& error) {
    raiseAs("UsageError", error);
  } catch (const InputError& error) {
    raiseAs("InputError", error);
  } catch (const LimitError& error) {
    raiseAs("LimitError", error);
  } catch (const DeviceMemoryError& error) {
    raiseAs("LimitError", error);
  } catch (const DeviceError& error) {
    raiseAs("DeviceError", error);
  } catch (const Error& error) {
    raiseAs("Error", error);
  }
}

}  // namespace
}  // namespace meander::python

NB_MODULE(_core, module) {
  using namespace meander::python;
  // Objects that outlive the interpreter, as a daemon thread's do, are no concern of the user's.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = meander::version();
  bindRunner(module);
  bindCatalogues(module);
  bindArrays(module);
  bindFiles(module);
  bindEngine(module);
  bindRuns(module);
  bindAtomFiles(module);
}
