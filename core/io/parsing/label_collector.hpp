#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/model/table.hpp"

namespace meander::io {

/// Numbers the distinct words of a column while threads fill it, a block of rows each. The words must outlive it.
class LabelCollector {
 public:
  /// On a cache line of its own, as neighbours belong to other threads.
  class alignas(64) Block {
   public:
    /// For consecutive rows. The code is this block's own until `finish`.
    std::int32_t code(std::size_t row, std::string_view word) {
      if (words_.empty()) begin_ = row;
      end_ = row + 1;
      for (std::size_t i = 0; i < words_.size() && i < kFewWords; ++i) {
        if (words_[i].size() == word.size() && (word.size() == 1 ? words_[i][0] == word[0] : words_[i] == word)) {
          return static_cast<std::int32_t>(i);
        }
      }
      return lookUp(word);
    }

   private:
    friend class LabelCollector;
    static constexpr std::size_t kFewWords = 8;

    std::int32_t lookUp(std::string_view word);

    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::vector<std::string_view> words_;
    std::unordered_map<std::string_view, std::int32_t> codes_;
  };

  explicit LabelCollector(std::size_t blockCount) : blocks_(blockCount) {}

  Block& block(std::size_t number) { return blocks_[number]; }
  /// Turns the blocks' codes in `labels.index` into indices of `labels.names`, which run in order of first use.
  void finish(Labels& labels) const;

 private:
  std::vector<Block> blocks_;
};

}  // namespace meander::io
