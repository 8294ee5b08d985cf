// Each cases/NAME.json holds the `rules` of an offer, and cases/NAME.txt what they deal. Old proofs depend on
// it, so a difference means that the change needs a new generator or rules version, not a new file.
// tests/golden/check-compilers writes the transcript of a new case.

#include <set>

#include <gtest/gtest.h>

#include "base/file.hpp"
#include "fairness/verifier.hpp"
#include "game/generator.hpp"
#include "tests/golden/transcript.hpp"
#include "tests/support/paths.hpp"

namespace fairdelve::golden {
namespace {

std::string text_of(const std::filesystem::path& path) {
  return base::read_file(path, 1 << 20);
}

std::set<std::filesystem::path> rules_files() {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(testing::source_path("tests/golden/cases"))) {
    if (entry.path().extension() == ".json") files.insert(entry.path());
  }
  return files;
}

TEST(Golden, LevelsLinesAndReplaysAreUnchanged) {
  for (std::filesystem::path file : rules_files()) {
    const std::string transcript = transcript_of(text_of(file));
    EXPECT_EQ(transcript, text_of(file.replace_extension(".txt"))) << file;
  }
}

TEST(Golden, ProofsThatPlayersHoldStillVerify) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(testing::source_path("tests/golden/proofs"))) {
    const fairness::Report report = fairness::verify(base::JsonDocument(text_of(file)).root(), std::nullopt);
    EXPECT_TRUE(report.is_valid()) << file << report.checks.back().detail;
    EXPECT_EQ(report.checks.back().name, "record") << file;
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(Golden, EveryCurrentGeneratorHasACase) {
  std::set<const game::Generator*> covered;
  for (const std::filesystem::path& file : rules_files()) {
    covered.insert(game::read_rules(base::JsonDocument(text_of(file)).root())->generator);
  }
  for (const game::Generator* generator : game::current_generators()) {
    EXPECT_TRUE(covered.contains(generator)) << generator->name;
  }
}

}  // namespace
}  // namespace fairdelve::golden
