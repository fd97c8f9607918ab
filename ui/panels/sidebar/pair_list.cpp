#include "ui/panels/sidebar/pair_list.hpp"

#include <algorithm>

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr std::size_t kMostOfferedTypes = 100;

}  // namespace

PairList::PairList(const QString& name, QString title, std::function<void(const std::vector<PairValue>&)> commit)
    : title_(std::move(title)), commit_(std::move(commit)), layout_(new QVBoxLayout(this)) {
  setObjectName(name);
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  QToolButton* add = iconButton("add", tr("Add a pair"), [this] { addPair(); });
  add->setObjectName(name + "Add");
  add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  layout_->addWidget(add, 0, Qt::AlignLeft);
}

void PairList::display(const std::vector<PairValue>& pairs, const std::vector<AtomType>& types, double startValue) {
  pairs_ = pairs;
  startValue_ = startValue;
  words_.clear();
  const auto offer = [this](const std::string& word) {
    if (!word.empty() && std::ranges::count(words_, word) == 0) words_.push_back(word);
  };
  const auto offered = std::span(types).first(std::min(types.size(), kMostOfferedTypes));
  for (const AtomType& type : offered) offer(type.element);
  for (const AtomType& type : offered) offer(type.name);
  for (const PairValue& pair : pairs) offer(pair.first), offer(pair.second);
  QStringList items;
  for (const std::string& word : words_) items << qs(word);

  for (; rows_.size() > pairs.size(); rows_.pop_back()) delete rows_.back().widget;
  while (rows_.size() < pairs.size()) appendRow();
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    for (int side = 0; side < 2; ++side) {
      rows_[index].types[side]->setItems(items);
      rows_[index].types[side]->setCurrentText(qs(side == 0 ? pairs[index].first : pairs[index].second));
    }
    rows_[index].value->display(pairs[index].value);
  }
}

void PairList::appendRow() {
  const std::size_t index = rows_.size();
  const auto changePair = [this, index](const std::function<void(PairValue&)>& how) {
    change([&](std::vector<PairValue>& pairs) { how(pairs[index]); });
  };
  PairRow row{nullptr, {new Choice, new Choice}, new NumberField([changePair](std::optional<double> value) {
                if (value) changePair([&](PairValue& pair) { pair.value = *value; });
              })};
  row.value->setObjectName(objectName() + QString::number(index));
  row.value->setAccessibleName(tr("%1: value").arg(title_));
  for (int side = 0; side < 2; ++side) {
    row.types[side]->setObjectName(row.value->objectName() + (side == 0 ? "First" : "Second"));
    row.types[side]->setMinimumWidth(52);
    row.types[side]->setAccessibleName(side == 0 ? tr("%1: first type").arg(title_)
                                                 : tr("%1: second type").arg(title_));
    connect(row.types[side], &QComboBox::activated, this, [this, side, changePair](int chosen) {
      changePair([&](PairValue& pair) { (side == 0 ? pair.first : pair.second) = words_[chosen]; });
    });
  }
  QToolButton* remove = iconButton("close", tr("Remove this pair"), [this, index] {
    if (index < pairs_.size())
      change([index](std::vector<PairValue>& pairs) { pairs.erase(pairs.begin() + static_cast<long>(index)); });
  });
  row.widget = sideBySide({sideBySide({row.types[0], row.types[1], row.value}, true), remove});
  layout_->insertWidget(static_cast<int>(index), row.widget);
  rows_.push_back(row);
}

void PairList::addPair() {
  // The first pair that has no value yet, unlike types before like ones.
  for (std::size_t step = 1; step <= words_.size(); ++step) {
    for (std::size_t first = 0; first < words_.size(); ++first) {
      const PairValue fresh{words_[first], words_[(first + step) % words_.size()], startValue_};
      const auto same = [&](const PairValue& pair) {
        return std::minmax(pair.first, pair.second) == std::minmax(fresh.first, fresh.second);
      };
      if (std::ranges::none_of(pairs_, same))
        return change([&](std::vector<PairValue>& pairs) { pairs.push_back(fresh); });
    }
  }
}

void PairList::change(const std::function<void(std::vector<PairValue>&)>& how) {
  std::vector<PairValue> pairs = pairs_;
  how(pairs);
  commit_(pairs);
}

}  // namespace meander
