// Each lie is correctly signed.

#include <boost/multiprecision/cpp_int.hpp>

#include "tests/fairness/match_forger.hpp"
#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

using ::testing::HasSubstr;

MatchTerms for_stakes(const std::vector<std::string>& amounts) {
  MatchTerms terms{.seats = static_cast<int>(amounts.size())};
  if (amounts.size() == 1) terms.rules = small_rules({{"blockSource", "none"}});
  for (const std::string& amount : amounts) {
    terms.bets.emplace_back(Bet{fmt::format("b-{}", terms.bets.size()), amount, "WOW"});
  }
  return terms;
}

Json paying(Json proof, std::size_t seat, const Json& payout) {
  proof["result"]["body"]["seats"][seat]["payout"] = payout;
  sign_again(proof["result"]);
  return proof;
}

std::optional<Fault> fault_in(const Json& proof) {
  return report_on(proof).checks.back().fault;
}

TEST(Amounts, AreWorkedOutToTheUnit) {
  using Number = boost::multiprecision::uint256_t;
  EXPECT_EQ(payout_of("2500", 1160), "2900");
  EXPECT_EQ(payout_of("1", 999), "0");
  game::Dice dice("amounts", "test");
  for (int round = 0; round < 2000; ++round) {
    std::string amount = std::to_string(dice.between(1, 9));
    for (int more = dice.between(0, 29); more > 0; --more) amount += std::to_string(dice.between(0, 9));
    const int milli = dice.between(0, round % 2 == 0 ? 3000 : 1'000'000'000);
    const std::string payout = payout_of(amount, milli);
    ASSERT_EQ(payout, (Number(amount) * milli / 1000).str());
    ASSERT_EQ(sum_of(amount, payout), (Number(amount) + Number(payout)).str());
  }
}

TEST(BetLies, APayoutThatIsOneUnitOffFails) {
  for (const MatchTerms& terms : {for_stakes({"2501"}), for_stakes({"2501", "2501", "2501"})}) {
    for (const Json& proof : {played_match(terms), cancelled_match(terms, {0})}) {
      ASSERT_EQ(verdict_on(proof), "fair");
      for (std::size_t seat = 0; seat < terms.bets.size(); ++seat) {
        const int owed = std::stoi(proof["result"]["body"]["seats"][seat]["payout"].get<std::string>());
        for (const Json& paid : {Json(std::to_string(owed - 1)), Json(std::to_string(owed + 1)), Json()}) {
          EXPECT_EQ(fault_in(paying(proof, seat, paid)), Fault::false_payout);
        }
      }
    }
  }
  EXPECT_EQ(fault_in(paying(played_match({}), 0, "0")), Fault::false_payout);
}

TEST(BetLies, AStakeThatChangesOnceTheSeedIsKnownFails) {
  for (const std::optional<Bet>& changed :
       {std::optional<Bet>(), {{"b-0", "2499", "WOW"}}, {{"b-0", "2500", "XMR"}}}) {
    MatchTerms terms = for_stakes({"2500"});
    terms.tamper = [&changed](std::vector<SeatEntry>& seats) { seats.front().bet = changed; };
    EXPECT_EQ(verdict_on(played_match(terms)),
              "commitment: the bet of seat 1 isn't the one that was signed before its seed was known");
  }
}

TEST(BetLies, AStakeThatIsChangedAllAlongFailsTheRecord) {
  MatchTerms terms = for_stakes({"25", "25"});
  terms.recorder = 1;
  terms.own_stake = "25";
  EXPECT_EQ(verdict_on(played_match(terms)), "fair");
  terms.own_stake = "2500";
  EXPECT_EQ(verdict_on(played_match(terms)), "record: the roster doesn't hold the bet that you made");
}

TEST(BetLies, AMatchHasEqualStakesOfItsOwn) {
  EXPECT_THAT(verdict_on(played_match(for_stakes({"25", "25", "24"}))),
              HasSubstr("1 and 3 have unequal stakes"));
  EXPECT_EQ(fault_in(played_match(for_stakes({"025", "025"}))), Fault::false_bet);
  MatchTerms terms = for_stakes({"25", "25"});
  terms.bets.back() = terms.bets.front();
  EXPECT_THAT(verdict_on(played_match(terms)), HasSubstr("two seats hold one bet"));
  terms.bets.front().reset();
  EXPECT_THAT(verdict_on(played_match(terms)), HasSubstr("unequal stakes"));
}

TEST(BetReports, NameTheStakeAndThePayout) {
  const Report report = report_on(cancelled_match(for_stakes({"2500"}), {0}));
  EXPECT_THAT(report_text(report, Maps::hidden), HasSubstr("bet b-0 of 2500 WOW pays 2500 WOW"));
  EXPECT_EQ(Json::parse(report_json(report))["payout"], "2500");
}

}  // namespace
}  // namespace fairdelve::fairness
