#include <gmock/gmock.h>

#include "base/json.hpp"
#include "fairness/statement.hpp"
#include "tests/support/refusal.hpp"
#include "tools/bot/latencies.hpp"
#include "tools/bot/record.hpp"

namespace fairdelve::bot {
namespace {

TEST(Latencies, PercentilesAreRoundedUpByLessThanOnePercent) {
  Latencies odd;
  Latencies all;
  for (int ms = 1; ms <= 1000; ++ms) (ms % 2 == 1 ? odd : all).add(std::chrono::milliseconds(ms));
  all.add(odd);
  EXPECT_EQ(all.count(), 1000);
  for (const auto& [share, exact] : {std::pair(0.0, 1.0), {0.5, 500.0}, {0.99, 990.0}, {1.0, 1000.0}}) {
    EXPECT_GE(all.percentile_ms(share), exact);
    EXPECT_LT(all.percentile_ms(share), exact * 1.01);
  }
  EXPECT_EQ(Latencies().percentile_ms(0.5), 0);
}

TEST(Record, JoinsAProofUnlessAVerifierWouldRefuseIt) {
  const fairness::Proof proof{{"{}", "a"}, fairness::Statement{"{}", "b"}, {"{}", "c"}};
  Record record;
  record.begin(0);
  record.note_sent(1, R"({"type":"a"})");
  record.note_received(2, R"({"type":"b"})");
  const base::JsonDocument joined(record.joined_to(proof));
  EXPECT_EQ(fairness::read_proof(joined.root()), proof);
  EXPECT_EQ(joined.root()["record"].dump(),
            R"([{"at":0,"gap":false},{"at":1,"sent":{"type":"a"}},{"at":2,"received":{"type":"b"}}])");

  record.note_received(3, std::string(31, '[') + std::string(31, ']'));
  EXPECT_EQ(testing::refusal_of([&] { record.joined_to(proof); }), "it is nested more than 32 deep");
  record.note_received(4, '"' + std::string(fairness::kMaxProofBytes, 'x') + '"');
  EXPECT_EQ(testing::refusal_of([&] { record.joined_to(proof); }), "it is larger than 16 MiB");
}

}  // namespace
}  // namespace fairdelve::bot
