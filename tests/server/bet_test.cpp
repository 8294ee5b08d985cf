#include "base/canonical_json.hpp"
#include "fairness/verifier.hpp"
#include "server/store/bet_tables.hpp"
#include "tests/rig/tickets.hpp"
#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

class Bets : public ::testing::Test {
 protected:
  Heard sign_in(Guest& guest, std::string_view player_id, const BetTerms& bet) {
    return guest.say(protocol::Hello{.ticket = bet_ticket(player_id, rig.now(), bet)});
  }
  Heard bet(Guest& guest, const BetTerms& terms) {
    return guest.say(protocol::PlaceBet{bet_ticket(guest.player_id(), rig.now(), terms)});
  }
  static Heard seal(Guest& guest) {
    guest.take_offer();
    return guest.say(guest.seal());
  }
  void cancel(const std::string& bet_id) {
    const Batch batch{SpentBet{{bet_id, "2500", "WOW"}, "anyone", std::nullopt, rig.now(), rig.now()}};
    ASSERT_THAT(rig.tables().commit({&batch, 1}), IsEmpty());
  }
  BetRow row_of(const std::string& bet_id) { return rig.tables().look_up(ask::Bets{{bet_id}}).bets.at(0); }
  void restart_with(testing::Environment settings) {
    settings.insert({"TICKET_SECRET", kSiteSecret});
    rig.configure(settings);
    rig.restart();
    ann.connect();
  }
  /// Each with a bet of its own name, in one public queue, up to the offer.
  void queue_all() {
    for (const auto& [guest, id] : {std::pair{&ann, "ann"}, {&bob, "bob"}, {&eve, "eve"}}) {
      sign_in(*guest, id, {.id = id, .mode = "race", .life_ms = guest == &bob ? 300 : 60'000});
      guest->say(protocol::MatchJoin{"race"});
    }
    for (Guest* guest : {&ann, &bob, &eve}) guest->heard();
  }

  Rig rig{testing::Environment{
      {"TICKET_SECRET", kSiteSecret}, {"ALLOW_BEATABLE_ODDS", "true"}, {"MATCH_SEATS", "3"}}};
  Guest ann{rig};
  Guest bob{rig};
  Guest eve{rig};
};

TEST_F(Bets, BuyOneGameAndAreSignedWithTheirPayout) {
  const std::string amount(30, '9');
  sign_in(ann, "ann", {"b-1", amount});
  ASSERT_THAT(seal(ann), ElementsAre("roster"));
  EXPECT_TRUE(row_of("b-1").is_live);
  ann.say(ann.acceptance());
  EXPECT_THAT(bet(ann, {"b-2"}), ElementsAre("error in_game"));
  rig.restart();
  ann.come_back();
  for (const std::string& line : ann.lines()) ann.play(line);
  rig.pass(10'000);

  const base::JsonField seat = ann.result()["seats"].items().at(0);
  ASSERT_EQ(seat["outcome"].text(), "escaped");
  const std::string payout = fairness::payout_of(amount, seat["multiplierMilli"].integer());
  EXPECT_EQ(seat["payout"].text(), payout);
  EXPECT_EQ(row_of("b-1").payout, payout);
  EXPECT_TRUE(fairness::verify(ann.last("game_over")["proof"], std::nullopt).is_valid());
  const std::string summary = rig.tables().look_up(ask::Endings{0, 9}).at(0).summary_json;
  EXPECT_THAT(summary, HasSubstr(R"("payout":")" + payout));
  EXPECT_EQ(base::canonical_json(base::JsonDocument(summary).root().value()), summary);
  EXPECT_EQ(rig.tables().look_up(ask::DayTotals{}).at(0).stakes, amount);

  ann.heard();
  ann.start_game();
  EXPECT_FALSE(ann.promise()["seats"].items().at(0).find("bet"));
  ann.say(protocol::Forfeit{});
  EXPECT_FALSE(ann.result()["seats"].items().at(0).find("payout"));
  bet(ann, {"b-1", amount});
  EXPECT_THAT(seal(ann), ElementsAre("error bet_spent"));
}

TEST_F(Bets, NeverTurnIntoAFreeGame) {
  sign_in(ann, "ann", {.id = "b-1", .life_ms = 1000});
  ann.take_offer();
  EXPECT_THAT(ann.say(ann.acceptance()), ElementsAre("error bet_mismatch"));
  EXPECT_THAT(ann.say(protocol::MatchJoin{"race"}), ElementsAre("error bet_mismatch"));
  EXPECT_THAT(ann.say(protocol::PlaceBet{bet_ticket("bob", rig.now(), {"b-2"})}),
              ElementsAre("error bad_ticket"));
  rig.pass(1000);
  for (int tries = 0; tries < 2; ++tries) EXPECT_THAT(seal(ann), ElementsAre("error bet_expired"));

  cancel("b-3");
  bet(ann, {"b-3"});
  for (int tries = 0; tries < 2; ++tries) EXPECT_THAT(seal(ann), ElementsAre("error bet_spent"));
  bet(ann, {.id = "b-4", .mode = "race"});
  EXPECT_THAT(seal(ann), ElementsAre("error bet_mismatch"));
  EXPECT_THAT(ann.say(protocol::PlaceBet{}), ElementsAre("bet_ready"));
  EXPECT_THAT(seal(ann), ElementsAre("roster"));
}

TEST_F(Bets, StayGoodIfTheStoreRefusesTheRoster) {
  sign_in(ann, "ann", {"b-1"});
  ann.take_offer();
  rig.store().refuse_writes();
  EXPECT_THAT(ann.say(ann.seal()), ElementsAre("error unavailable"));
  rig.store().recover();
  ASSERT_THAT(ann.say(ann.seal()), ElementsAre("roster"));
  EXPECT_EQ(row_of("b-1").game_id, ann.last("roster")["roster"]["body"]["gameId"].text());
}

TEST_F(Bets, AreRefundedByACancelledGame) {
  sign_in(ann, "ann", {"b-1"});
  seal(ann);
  rig.restart();
  ann.come_back();
  EXPECT_EQ(ann.result()["seats"].items().at(0)["payout"].text(), "2500");
  EXPECT_TRUE(fairness::verify(ann.last("game_over")["proof"], std::nullopt).is_valid());
}

TEST_F(Bets, AreRefusedWhereTheHouseOrThePlayerMustLose) {
  auto answer_under = [this, count = 0](const testing::Environment& settings) mutable {
    restart_with(settings);
    const std::string id = std::to_string(++count);
    sign_in(ann, id, {id});
    return seal(ann).front() == "roster" ? "taken" : ann.last("error")["message"].text();
  };
  EXPECT_EQ(answer_under({}), "taken");
  const Wager wager{{"b", "1", "WOW"}};
  for (const std::string delay : {"0", "2000"}) {
    Rig with_daemon({{"BLOCK_SOURCE", "daemon"}, {"EXIT_DELAY_MS", delay}});
    EXPECT_EQ(mismatch_of(wager, with_daemon.rules(), false).has_value(), delay == "0");
  }
  EXPECT_THAT(answer_under({{"ESCAPE_MULTIPLIER", "1.5"}}), HasSubstr("can be beaten"));
  EXPECT_EQ(answer_under({{"ESCAPE_MULTIPLIER", "1.5"}, {"ALLOW_BEATABLE_ODDS", "true"}}), "taken");
  EXPECT_THAT(
      answer_under({{"BLOCK_SOURCE", "none"}, {"ESCAPE_MULTIPLIER", "1"}, {"TREASURE_MULTIPLIER", "1"}}),
      HasSubstr("nothing can be won"));
}

TEST_F(Bets, FromBeforeARestoreStartNoGame) {
  sign_in(ann, "ann", {"b-1"});
  bet_tables::note_restore(rig.tables().database(), rig.now());
  EXPECT_THAT(seal(ann), ElementsAre("error unavailable"));
  rig.registry().orders.refresh(rig.store(), rig.executors()[0], [](bool /*is_fresh*/) {});
  rig.settle();
  EXPECT_THAT(bet(ann, {"b-1"}), ElementsAre("error bad_ticket"));
  rig.pass(kBetClockSlackMs);
  bet(ann, {"b-2"});
  EXPECT_THAT(seal(ann), ElementsAre("roster"));
}

TEST_F(Bets, OfDifferentSizesWaitApart) {
  sign_in(ann, "ann", {"a", "10", "race"});
  sign_in(bob, "bob", {"b", "11", "race"});
  eve.say(protocol::Hello{});
  for (const std::optional<std::string>& room : {std::optional<std::string>(), {"cellar"}}) {
    for (Guest* guest : {&ann, &bob, &eve}) {
      EXPECT_THAT(guest->say(protocol::MatchJoin{"race", {}, room}), ElementsAre("match_lobby 1"));
    }
  }
  EXPECT_THAT(bet(ann, {"c", "11", "race"}), ElementsAre("error in_game"));
}

TEST_F(Bets, ThatAreSpentRemoveOnlyTheirOwnSeat) {
  queue_all();
  cancel("bob");
  for (Guest* guest : {&ann, &bob, &eve}) guest->send(guest->seal());
  EXPECT_THAT(bob.hear(), ElementsAre("error bet_spent"));
  EXPECT_EQ(ann.heard().back(), "match_lobby 2");
  rig.pass(ann.last("match_lobby")["startsInMs"].integer());
  for (Guest* guest : {&ann, &eve}) guest->say(guest->seal());
  EXPECT_EQ(row_of("ann").game_id, ann.last("roster")["roster"]["body"]["gameId"].text());
  EXPECT_EQ(row_of("eve").game_id, ann.last("roster")["roster"]["body"]["gameId"].text());
}

TEST_F(Bets, ThatHaveExpiredRemoveOnlyTheirOwnSeat) {
  queue_all();
  rig.pass(300);
  EXPECT_THAT(bob.say(bob.seal()), ElementsAre("error bet_expired"));
  for (Guest* guest : {&ann, &eve}) guest->say(guest->seal());
  EXPECT_EQ(ann.last("roster")["roster"]["body"]["seats"].items().size(), 2);
}

TEST_F(Bets, OfAMatchThatASeatCancelsAreRefundedAndQueueNobodyAgain) {
  queue_all();
  for (Guest* guest : {&ann, &bob, &eve}) guest->say(guest->seal());
  ann.say(ann.acceptance());
  rig.pass(2 * kRevealMs);
  EXPECT_EQ(ann.heard().back(), "game_over void");
  EXPECT_EQ(row_of("ann").payout, "2500");
}

}  // namespace
}  // namespace fairdelve::server
