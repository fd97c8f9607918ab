#pragma once

#include <hdf5.h>

#include <mutex>

#include "core/io/bytes/local_file.hpp"
#include "core/io/volumes/arrays.hpp"

namespace meander::io {

/// Owns one of HDF5's identifiers.
class Hdf5Handle {
 public:
  explicit Hdf5Handle(hid_t id) : id_(id) {}
  ~Hdf5Handle() { H5Idec_ref(id_); }
  Hdf5Handle(const Hdf5Handle&) = delete;
  Hdf5Handle& operator=(const Hdf5Handle&) = delete;

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

/// Gives this thread the HDF5 library, which not every build guards itself, and keeps it from printing errors.
class Hdf5Session {
 public:
  explicit Hdf5Session(const Progress& progress);
  ~Hdf5Session();
  Hdf5Session(const Hdf5Session&) = delete;
  Hdf5Session& operator=(const Hdf5Session&) = delete;

 private:
  std::unique_lock<std::timed_mutex> lock_;
  H5E_auto2_t earlierPrinter_ = nullptr;
  void* earlierPrinterData_ = nullptr;
};

/// The cursor's file, open for reading. The cursor words the errors, and its views are no longer valid.
class Hdf5File {
 public:
  explicit Hdf5File(const Cursor& cursor);

  std::uint64_t size() const { return local_.size(); }
  /// The paths that hard links give, so none leads into another file.
  std::vector<std::string> datasetNames() const;
  Hdf5Handle openDataset(const std::string& name) const;
  ArrayShape shapeOf(hid_t dataset) const;
  /// Empty unless the object has that attribute, as one string of fixed length.
  std::string textAttribute(hid_t object, const char* name) const;

  /// Throws InputError, with the library's reason, for a result that tells of failure.
  template <class T>
  T checked(T result) const {
    if (result < 0) failOnDamage();
    return result;
  }

 private:
  hid_t open() const;
  [[noreturn]] void failOnDamage() const;

  const Cursor& cursor_;
  LocalFile local_;
  Hdf5Session session_;
  Hdf5Handle file_;
};

/// MATLAB's version 7.3 is HDF5 with the axes reversed.
enum class Hdf5Dialect { Plain, Matlab };

Frame readHdf5Volume(const Cursor& cursor, const ReadSettings& settings, Hdf5Dialect dialect);

}  // namespace meander::io
