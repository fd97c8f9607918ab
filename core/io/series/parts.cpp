#include "core/io/series/parts.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <map>
#include <mutex>

#include "core/io/md/topology.hpp"
#include "core/io/overrides.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

template <class T>
void appendValues(std::vector<T>& values, const std::vector<T>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

void appendValues(Labels& labels, const Labels& more) {
  std::vector<std::int32_t> codes;
  for (const std::string& name : more.names) {
    codes.push_back(static_cast<std::int32_t>(std::ranges::find(labels.names, name) - labels.names.begin()));
    if (codes.back() == std::ssize(labels.names)) labels.names.push_back(name);
  }
  for (const std::int32_t code : more.index) labels.index.push_back(codes[code]);
}

/// Collects the parts of one frame.
class FrameJoiner {
 public:
  void add(const Frame& part) {
    if (!whole_ || whole_->atomCount() == 0) {
      if (whole_) requireSameStep(part);
      whole_ = std::make_shared<Frame>(part);
    } else {
      requireSameStep(part);
      if (part.atomCount() > 0) appendAtoms(part);
    }
    Labels names{.index = part.types};
    for (const AtomType& type : part.typeTable) {
      names.names.push_back(type.name);
      // A part guesses elements from its own atoms alone.
      const auto [known, isNew] = typeOfName_.emplace(type.name, type);
      if (known->second.element != type.element) known->second.element.clear();
    }
    appendValues(typeNames_, names);
  }

  std::shared_ptr<Frame> finish(const std::string& name) && {
    whole_->file = name;
    setTypes(*whole_, std::move(typeNames_));
    for (AtomType& type : whole_->typeTable) type = typeOfName_.at(type.name);
    if (std::ranges::count(whole_->columnNames, "id") == 0) numberAtoms(*whole_);
    if (const auto id = findRepeatedId(whole_->ids))
      throw InputError(fmt::format("{}, frame {}: two parts have the atom with id {}", name, whole_->index, *id));
    return whole_;
  }

 private:
  void requireSameStep(const Frame& part) const {
    if (part.timestep == whole_->timestep) return;
    throw InputError(fmt::format("{}, frame {}: it is of step {}, but its fellow part {} is of step {}", part.file,
                                 part.index, part.timestep.value_or(0), whole_->file, whole_->timestep.value_or(0)));
  }

  void appendAtoms(const Frame& part) {
    const auto kindOf = [](const Column& column) { return column.values.index(); };
    if (part.columnNames != whole_->columnNames ||
        !std::ranges::equal(part.extras.columns, whole_->extras.columns, {}, kindOf, kindOf)) {
      throw InputError(fmt::format("{}, frame {}: its columns are not those of its fellow part {}", part.file,
                                   part.index, whole_->file));
    }
    appendValues(whole_->positions, part.positions);
    appendValues(whole_->ids, part.ids);
    appendValues(whole_->radii, part.radii);
    for (std::size_t c = 0; c < part.extras.columns.size(); ++c) {
      const auto append = [&]<class Values>(Values& values) {
        appendValues(values, std::get<Values>(part.extras.columns[c].values));
      };
      std::visit(append, whole_->extras.columns[c].values);
    }
  }

  std::shared_ptr<Frame> whole_;
  Labels typeNames_;
  std::map<std::string, AtomType> typeOfName_;
};

/// A large job has more parts than the 1,024 files that a process may usually have open unless it asks.
void allowOpenFiles(std::size_t parts) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || 8 * parts < limit.rlim_cur) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

class PartsTrajectory final : public Trajectory {
 public:
  PartsTrajectory(const Input& parts, ReadSettings settings, const Progress& progress)
      : name_(parts.name), settings_(std::move(settings)) {
    validateOverrides(settings_);
    allowOpenFiles(parts.members.size());
    // The other settings concern the whole frame.
    const ReadSettings ofParts{.format = settings_.format, .columns = settings_.columns};
    for (const Input& part : parts.members) parts_.push_back(openInput(part, ofParts, progress));
  }

  const std::string& path() const override { return name_; }
  std::string format() const override { return parts_.front()->format(); }

  /// A frame that some processor has not written yet is unfinished.
  bool hasFrame(std::size_t index, const Progress& progress) override {
    return std::ranges::all_of(parts_, [&](const auto& part) { return part->hasFrame(index, progress); });
  }

  std::size_t frameCount(const Progress& progress) override {
    std::size_t count = std::numeric_limits<std::size_t>::max();
    for (const auto& part : parts_) count = std::min(count, part->frameCount(progress));
    return count;
  }

  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override {
    if (!hasFrame(index, progress)) failForMissingFrame(index, progress);
    FrameJoiner joiner;
    for (const auto& part : parts_) joiner.add(*part->read(index, progress));
    const std::shared_ptr<Frame> frame = std::move(joiner).finish(name_);
    frame->notices.push_back(
        Notice::info(Notice::Topic::File,
                     fmt::format("The atoms are joined from {} files, one for each processor.", parts_.size())));
    const std::scoped_lock lock(mutex_);
    topology_.applyTo(*frame, progress);
    applyOverrides(*frame, settings_);
    return frame;
  }

  std::vector<Notice> notices() const override {
    std::vector<Notice> all;
    for (const auto& part : parts_) appendValues(all, part->notices());
    return all;
  }

 private:
  std::string name_;
  ReadSettings settings_;
  std::vector<std::shared_ptr<Trajectory>> parts_;
  std::mutex mutex_;  ///< Guards the topology.
  Topology topology_{name_, settings_};
};

}  // namespace

std::shared_ptr<Trajectory> openParts(const Input& parts, const ReadSettings& settings, const Progress& progress) {
  return std::make_shared<PartsTrajectory>(parts, settings, progress);
}

}  // namespace meander::io
