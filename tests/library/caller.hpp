#pragma once

#include <meander.h>

#include <QByteArray>
#include <stdexcept>

#include "tests/support/structures.hpp"

namespace meander::test {

/// One meander_analysis. It converts to its handle; its own methods throw where the library fails.
class Caller {
 public:
  explicit Caller(std::int32_t backend) { require(meander_create(backend, &handle_)); }
  ~Caller() { meander_destroy(handle_); }
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  operator meander_analysis*() const { return handle_; }

  static void require(meander_status status) {
    if (status != MEANDER_OK) throw std::runtime_error(meander_last_error());
  }

  /// Its positions and its cell.
  void give(const Frame& frame) const {
    const Cell& cell = *frame.cell;
    const std::int32_t periodic[] = {cell.periodic.x, cell.periodic.y, cell.periodic.z};
    require(meander_set_atoms(handle_, std::ssize(frame.positions),
                              reinterpret_cast<const double*>(frame.positions.data())));
    require(meander_set_cell(handle_, reinterpret_cast<const double*>(&cell.vectors),
                             reinterpret_cast<const double*>(&cell.origin), periodic));
  }

  void solve(std::int32_t axis = MEANDER_AXIS_Y, std::int32_t boundary = MEANDER_BOUNDARY_ELECTRODES) const {
    require(meander_solve(handle_, axis, boundary));
  }

  double number(const char* name) const {
    double value = 0;
    require(meander_get_number(handle_, name, &value));
    return value;
  }

  QByteArray text(const char* name) const {
    const char* words = nullptr;
    require(meander_get_text(handle_, name, &words));
    return words;
  }

  std::vector<double> field(const char* name, std::size_t count) const {
    std::vector<double> values(count);
    require(meander_get_field(handle_, name, std::ssize(values), values.data()));
    return values;
  }

 private:
  meander_analysis* handle_ = nullptr;
};

}  // namespace meander::test
