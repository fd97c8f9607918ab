#include "core/io/parsing/label_collector.hpp"

#include "core/io/parsing/parallel.hpp"

namespace meander::io {

std::int32_t LabelCollector::Block::lookUp(std::string_view word) {
  const auto [entry, isNew] = codes_.try_emplace(word, static_cast<std::int32_t>(words_.size()));
  if (isNew) words_.push_back(word);
  return entry->second;
}

void LabelCollector::finish(Labels& labels) const {
  Block all;
  std::vector<std::vector<std::int32_t>> indexOfCode(blocks_.size());
  for (std::size_t b = 0; b < blocks_.size(); ++b) {
    for (const std::string_view word : blocks_[b].words_) indexOfCode[b].push_back(all.lookUp(word));
  }
  labels.names.assign(all.words_.begin(), all.words_.end());
  forEachBlock(blocks_.size(), [&](std::size_t b) {
    for (std::size_t row = blocks_[b].begin_; row < blocks_[b].end_; ++row) {
      labels.index[row] = indexOfCode[b][labels.index[row]];
    }
  });
}

}  // namespace meander::io
