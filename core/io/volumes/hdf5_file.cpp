#include "core/io/volumes/hdf5_file.hpp"

#include <fmt/format.h>

#include <chrono>

namespace meander::io {

Hdf5Session::Hdf5Session(const Progress& progress) {
  static std::timed_mutex mutex;
  lock_ = std::unique_lock(mutex, std::defer_lock);
  while (!lock_.try_lock_for(std::chrono::milliseconds(20))) progress.throwIfStopped();
  // At exit the library would complain of what it leaked on a damaged file. Nothing is written, so nothing is lost.
  H5dont_atexit();
  H5Eget_auto2(H5E_DEFAULT, &earlierPrinter_, &earlierPrinterData_);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Hdf5Session::~Hdf5Session() { H5Eset_auto2(H5E_DEFAULT, earlierPrinter_, earlierPrinterData_); }

Hdf5File::Hdf5File(const Cursor& cursor)
    : cursor_(cursor),
      local_(cursor.source(), cursor.path(), cursor.progress()),
      session_(cursor.progress()),
      file_(open()) {}

hid_t Hdf5File::open() const {
  const Hdf5Handle access(checked(H5Pcreate(H5P_FILE_ACCESS)));
  // Many clusters' file systems have no locks.
  checked(H5Pset_file_locking(access, false, true));
  return checked(H5Fopen(local_.path().c_str(), H5F_ACC_RDONLY, access));
}

std::vector<std::string> Hdf5File::datasetNames() const {
  const auto collect = [](hid_t, const char* name, const H5O_info2_t* info, void* names) -> herr_t {
    try {
      if (info->type == H5O_TYPE_DATASET) static_cast<std::vector<std::string>*>(names)->emplace_back(name);
      return 0;
    } catch (const std::bad_alloc&) {
      return -1;
    }
  };
  std::vector<std::string> names;
  checked(H5Ovisit3(file_, H5_INDEX_NAME, H5_ITER_INC, collect, &names, H5O_INFO_BASIC));
  return names;
}

Hdf5Handle Hdf5File::openDataset(const std::string& name) const {
  const Hdf5Handle access(checked(H5Pcreate(H5P_DATASET_ACCESS)));
  const auto refuse = [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) { return -1; };
  checked(H5Pset_elink_cb(access, refuse, nullptr));
  return Hdf5Handle(checked(H5Dopen2(file_, name.c_str(), access)));
}

ArrayShape Hdf5File::shapeOf(hid_t dataset) const {
  const Hdf5Handle space(checked(H5Dget_space(dataset)));
  std::vector<hsize_t> lengths(checked(H5Sget_simple_extent_ndims(space)));
  checked(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
  return {lengths.begin(), lengths.end()};
}

std::string Hdf5File::textAttribute(hid_t object, const char* name) const {
  if (checked(H5Aexists(object, name)) == 0) return {};
  const Hdf5Handle attribute(checked(H5Aopen(object, name, H5P_DEFAULT)));
  const Hdf5Handle type(checked(H5Aget_type(attribute)));
  const Hdf5Handle space(checked(H5Aget_space(attribute)));
  std::array<char, 256> text{};
  const bool fits = H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
                    H5Tget_size(type) < text.size() && H5Sget_simple_extent_npoints(space) == 1;
  if (fits) checked(H5Aread(attribute, type, text.data()));
  return text.data();
}

void Hdf5File::failOnDamage() const {
  using Reason = std::array<char, 200>;
  const auto keepDeepest = [](unsigned depth, const H5E_error2_t* error, void* kept) -> herr_t {
    Reason& text = *static_cast<Reason*>(kept);
    if (depth == 0 && error->desc != nullptr) std::string_view(error->desc).copy(text.data(), text.size() - 1);
    return 0;
  };
  Reason reason{};
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepDeepest, &reason);
  const std::string_view words = reason.data();
  const char* cause = words.starts_with("bad version number")
                          ? "the file is damaged, or uses features of a later HDF5 than " H5_VERSION
                          : "the file is damaged or cut off";
  throw InputError(cursor_.located(0, fmt::format("{} (HDF5: {:?})", cause, words)));
}

}  // namespace meander::io
