#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace meander::python {

/// A `str` that may hold a file's name. Those are bytes, so they travel as Python's own do: as UTF-8 with
/// "surrogateescape".
struct Text {
  std::string bytes;
};

inline nanobind::object strOf(std::string_view bytes) {
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "surrogateescape");
  if (text == nullptr) throw nanobind::python_error();
  return nanobind::steal(text);
}

}  // namespace meander::python

template <>
struct nanobind::detail::type_caster<meander::python::Text> {
  NB_TYPE_CASTER(meander::python::Text, const_name("str"))

  bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
    const auto encoded = steal<bytes>(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"));
    if (!encoded.is_valid()) {
      PyErr_Clear();
      return false;
    }
    value.bytes.assign(encoded.c_str(), encoded.size());
    return true;
  }

  static handle from_cpp(const meander::python::Text& text, rv_policy, cleanup_list*) noexcept {
    return PyUnicode_DecodeUTF8(text.bytes.data(), std::ssize(text.bytes), "surrogateescape");
  }
};
