#include "core/api/run_outputs.hpp"

#include <fmt/format.h>

namespace meander {
namespace {

constexpr RunOutput kRunOutputs[] = {
    {"summary", "&Summary", "The mean, standard deviation and error of each result over the frames",
     RunOutput::Kind::Summary},
    {"mean-rdf", "Mean Pair &Distribution", "g(r), averaged over the frames", RunOutput::Kind::Mean, "rdf"},
    {"mean-profile", "Mean &Profiles", "The profiles, averaged over the frames", RunOutput::Kind::Mean, "profile",
     TableAverage::Matching::SameShare},
    {"mean-pore-sizes", "Mean Pore Si&zes", "For pores: the pore sizes, averaged over the frames",
     RunOutput::Kind::Mean, "pore-sizes", TableAverage::Matching::Distribution},
    {"msd", "&Mean Squared Displacement", "The selected atoms' mean squared displacement along each axis, against time",
     RunOutput::Kind::Displacements}};

class ChosenFrames final : public Trajectory {
 public:
  ChosenFrames(std::shared_ptr<Trajectory> whole, std::vector<std::size_t> indices)
      : whole_(std::move(whole)), indices_(std::move(indices)) {}

  const std::string& path() const override { return whole_->path(); }
  std::string fileOf(std::size_t index) const override { return whole_->fileOf(indices_.at(index)); }
  std::string format() const override { return whole_->format(); }
  bool hasFrame(std::size_t index, const Progress&) override { return index < indices_.size(); }
  std::size_t frameCount(const Progress&) override { return indices_.size(); }
  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override {
    if (index >= indices_.size()) failForMissingFrame(index, progress);
    return whole_->read(indices_[index], progress);
  }
  std::vector<Notice> notices() const override { return whole_->notices(); }

 private:
  std::shared_ptr<Trajectory> whole_;
  std::vector<std::size_t> indices_;
};

}  // namespace

Subjects RunOutput::appliesTo() const {
  if (kind == Kind::Mean) return outputNamed(averaged).appliesTo;
  return kind == Kind::Displacements ? kFilesOfAtoms : kEverything;
}

std::span<const RunOutput> runOutputCatalogue() { return kRunOutputs; }

const RunOutput& runOutputNamed(std::string_view name) {
  const auto* found = std::ranges::find(kRunOutputs, name, &RunOutput::name);
  if (found == std::end(kRunOutputs)) throw UsageError(fmt::format("no output is named '{}'", name));
  return *found;
}

std::shared_ptr<Trajectory> chooseFrames(std::shared_ptr<Trajectory> whole, std::vector<std::size_t> indices) {
  return std::make_shared<ChosenFrames>(std::move(whole), std::move(indices));
}

}  // namespace meander
