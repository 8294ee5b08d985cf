#include "base/file.hpp"
#include "tests/fairness/verdicts.hpp"
#include "tests/support/paths.hpp"

namespace fairdelve::fairness {
namespace {

void expect_keys_in(const std::string& manual, const Json& value) {
  if (!value.is_structured()) return;
  for (const auto& member : value.items()) {
    if (value.is_object()) {
      const std::string pattern = "[`{\" ]" + member.key() + "[`},:\"]";
      EXPECT_TRUE(::testing::Value(manual, ::testing::ContainsRegex(pattern))) << member.key();
    }
    expect_keys_in(manual, member.value());
  }
}

TEST(FairnessManual, NamesEveryFieldOfAProofAndOfAReport) {
  const std::string manual = base::read_file(testing::source_path("docs/fairness.md"), 1 << 20);
  const Json proof = without_record(Forger().run_out("server_down"));
  expect_keys_in(manual, proof);
  expect_keys_in(manual, Json::parse(report_json(report_on(proof))));
}

}  // namespace
}  // namespace fairdelve::fairness
