#pragma once

#include "ui/panels/study/study.hpp"

namespace meander {

/// The rows of every sample of a study. They are solved one sample at a time, in the document's idle time and only
/// while they are wanted, and nothing but the rows is kept. Rows that no longer hold are withdrawn.
class StudyResults : public QObject {
 public:
  struct OfSample {
    Settings settings;
    std::optional<std::size_t> frame;  ///< Empty for all.
    FileStamp stamp;
    std::vector<Row> rows;                    ///< By rising frame, and without what checks have added.
    std::map<std::size_t, QString> failures;  ///< Why a frame has no rows.
    std::size_t framesDone = 0;
    bool lacksTopology = false;
    bool complete = false;
  };

  explicit StudyResults(Study& study);

  void setWanted(bool wanted);
  /// Forgets all rows, since the files may have changed.
  void forget();
  /// A sample that is not the shown one has been read anew, and its rows may be of files that were different.
  void noteFiles(int id, const FileStamp& stamp);
  /// After the user has cancelled the work.
  void resume();

  /// Null where nothing is known.
  const OfSample* of(const Study::Sample& sample) const;
  /// With what the sample's checks have found.
  std::vector<Row> rowsOf(const Study::Sample& sample) const;
  /// How many samples have all their rows.
  std::size_t completeCount() const;
  bool stopped() const { return stopped_; }
  /// It rises with every change.
  int revision() const { return revision_; }

  struct Export {
    std::string title;
    Settings settings;
    std::vector<Row> rows;
  };
  /// Of the samples with those ids.
  std::vector<Export> exported(const std::vector<int>& order) const;

 private:
  void update();
  /// These two are true if anything was withdrawn.
  bool withdrawOutdated();
  bool withdrawChanged(int id, const FileStamp& stamp);
  void start(const Study::Sample& sample);
  void stop();
  void tell();

  Study& study_;
  Document& document_;
  std::map<int, OfSample> results_;  ///< By the sample's id.
  int running_ = 0;
  bool wanted_ = false;
  bool stopped_ = false;
  int revision_ = 0;
};

/// The command line's columns, after the sample's title: JSON lines for such a name, else CSV. Throws WriteError.
void saveStudyRows(const std::string& path, std::span<const StudyResults::Export> samples);

}  // namespace meander
