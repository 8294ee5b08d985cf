// Each lie is correctly signed.

#include "fairness/log/leaf.hpp"
#include "tests/fairness/match_forger.hpp"
#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using Seats = std::vector<SeatEntry>;

/// With something in the result's body changed.
Json with_result(Json proof, const std::string& pointer, Json value) {
  proof["result"]["body"][Json::json_pointer(pointer)] = std::move(value);
  sign_again(proof["result"]);
  return proof;
}

std::string verdict_after(const std::function<void(Seats&)>& tamper) {
  return verdict_on(played_match({.tamper = tamper}));
}

int seat_ranked(const Json& proof, int rank) {
  const Json& seats = proof["result"]["body"]["seats"];
  return static_cast<int>(
      std::ranges::find_if(seats, [rank](const Json& seat) { return seat["rank"] == rank; }) - seats.begin());
}

Json& recorded_of_match(Json& proof, std::string_view type, int index = 0) {
  for (Json& entry : proof["record"]) {
    for (const char* side : {"sent", "received"}) {
      if (entry.contains(side) && entry[side]["type"] == type && index-- == 0) return entry[side];
    }
  }
  throw std::out_of_range("the record has no such message");
}

TEST(MatchLies, AForfeitPassesOnlyOnTheFirstTickAfterAGap) {
  Json proof = played_match({.seed = "a later forfeit", .recorder = 0, .forfeit_milli = 100});
  const std::string moves = proof["result"]["body"]["seats"][0]["moves"];
  ASSERT_THAT(moves, ::testing::MatchesRegex(".+F"));
  recorded_of_match(proof, "forfeit")["type"] = "ping";
  const auto with_gap_before_view = [&proof](std::size_t turn) {
    Json changed = proof;
    Json& record = changed["record"];
    const auto view = std::ranges::find_if(record, [turn](const Json& entry) {
      return entry.value(Json::json_pointer("/received/type"), "") == "game_update" &&
             entry["received"]["turn"] == turn;
    });
    const Json gap{{"at", (*view)["at"]}, {"gap", true}};
    record.insert(view, gap);
    return changed;
  };
  EXPECT_EQ(verdict_on(with_gap_before_view(moves.size() - 1)), "fair");
  EXPECT_EQ(verdict_on(with_gap_before_view(moves.size() - 2)),
            "record: your seat is forfeit, and you didn't give up");
}

TEST(MatchLies, SeatsReorderedDroppedOrAddedAndASeedSwapped) {
  EXPECT_EQ(verdict_after([](Seats& /*seats*/) {}), "fair");
  EXPECT_EQ(verdict_after([](Seats& seats) { std::swap(seats[1], seats[2]); }),
            "commitment: seat 2 isn't the roster's player");
  EXPECT_EQ(verdict_after([](Seats& seats) { std::swap(seats[1].client_seed, seats[2].client_seed); }),
            "commitment: the seed of seat 2 isn't the one that it sealed");
  EXPECT_EQ(verdict_after([](Seats& seats) { seats.pop_back(); }),
            "commitment: the game has 2 seats, and its roster has 3");
  EXPECT_EQ(verdict_after([](Seats& seats) { seats.push_back({"the house", "luckier"}); }),
            "commitment: the game has 4 seats, and its roster has 3");
  EXPECT_EQ(verdict_after([](Seats& seats) { seats[2].client_seed = "luckier"; }),
            "commitment: the seed of seat 3 isn't the one that it sealed");
}

TEST(MatchLies, ARosterLeftOutOrOfOneSeat) {
  Json proof = played_match({});
  proof.erase("roster");
  EXPECT_EQ(verdict_on(proof), "signatures: the gameProof links to a roster that the proof leaves out");
  proof["gameProof"]["body"].erase("rosterHash");
  EXPECT_EQ(verdict_on(resealed(proof)), "commitment: a match seals its seeds, and this has no roster");
  EXPECT_EQ(verdict_on(played_match({.seats = 1})), "commitment: a match has 2 to 8 seats, and this has 1");
}

TEST(MatchLies, AnotherRosterThanThePlayerWasShown) {
  Json proof = played_match({.seats = 2});
  proof["record"] = played_match({.seats = 3, .recorder = 0})["record"];
  EXPECT_EQ(verdict_on(proof), "record: you were shown another roster");

  proof = played_match({.recorder = 1});
  recorded_of_match(proof, "seal")["seedHash"] = std::string(64, '0');
  EXPECT_EQ(verdict_on(proof), "record: the roster doesn't hold a seal that you sent");
}

TEST(MatchLies, TheWrongWinner) {
  const Json proof = played_match({});
  const std::string first = "/seats/" + std::to_string(seat_ranked(proof, 1));
  const std::string second = "/seats/" + std::to_string(seat_ranked(proof, 2));
  EXPECT_THAT(verdict_on(with_result(with_result(proof, first + "/rank", 2), second + "/rank", 1)),
              StartsWith("replay: the result gives the rank of seat"));
  EXPECT_THAT(verdict_on(with_result(proof, second + "/rank", nullptr)),
              StartsWith("replay: the result gives the rank of seat"));
  EXPECT_THAT(verdict_on(with_result(proof, second + "/multiplierMilli", 2000)),
              StartsWith("replay: the result gives the multiplierMilli"));
  EXPECT_THAT(verdict_on(with_result(proof, second + "/outcome", "outlasted")),
              StartsWith("replay: the result gives the outcome"));
}

TEST(MatchLies, AShortPotOrAnotherReasonForWinningIt) {
  const Json proof = played_match({});
  const int winner = seat_ranked(proof, 1);
  EXPECT_EQ(
      verdict_on(with_result(proof, fmt::format("/seats/{}/multiplierMilli", winner), 2849)),
      fmt::format("replay: the result gives the multiplierMilli of seat {} as 2849, and the moves give 2850",
                  winner + 1));
  EXPECT_THAT(verdict_on(with_result(proof, "/wonBy", "depth")),
              StartsWith("replay: the result gives wonBy"));
}

TEST(MatchLies, TicksCutOffAddedOrTooFast) {
  const Json proof = played_match({});
  const std::string moves = "/seats/" + std::to_string(seat_ranked(proof, 1)) + "/moves";
  const auto played = proof["result"]["body"][Json::json_pointer(moves)].get<std::string>();
  EXPECT_THAT(verdict_on(with_result(proof, moves, played + 'W')), HasSubstr("follows the end"));
  EXPECT_THAT(verdict_on(with_result(proof, moves, played.substr(0, 3))), HasSubstr("move 4 of seat"));
  EXPECT_THAT(
      verdict_on(with_result(proof, "/endedAt", proof["result"]["body"]["endedAt"].get<base::Millis>() - 1)),
      StartsWith("deadline: the countdown and"));

  Json stopped = proof;
  for (Json& seat : stopped["result"]["body"]["seats"]) seat.update({{"moves", "W"}, {"outcome", "forfeit"}});
  sign_again(stopped["result"]);
  EXPECT_EQ(verdict_on(stopped), R"(replay: the result says "forfeit", but the moves leave seat 1 in play)");
}

TEST(MatchRecord, NeedsEachStepToHaveBeenSentButNotEachSentStepPlayed) {
  const Json honest = played_match({.recorder = 1});
  Json proof = honest;
  const Json passed_over{{"at", proof["record"][6]["at"]},
                         {"sent", {{"type", "player_move"}, {"turn", 9}, {"direction", "wait"}}}};
  proof["record"].insert(proof["record"].begin() + 7, passed_over);
  EXPECT_EQ(verdict_on(proof), "fair");

  proof = honest;
  recorded_of_match(proof, "player_move", 2)["direction"] = "wait";
  EXPECT_THAT(verdict_on(proof), StartsWith("record: move 3 is"));
}

TEST(MatchRecord, ShowsAFalseRivalStandingOrSeat) {
  const Json honest = played_match({.recorder = 1});
  const auto verdict_with = [&honest](std::string_view type, const char* pointer, Json value) {
    Json proof = honest;
    recorded_of_match(proof, type)[Json::json_pointer(pointer)] = std::move(value);
    return verdict_on(proof);
  };
  EXPECT_EQ(verdict_with("game_update", "/rivals", Json::array()),
            "record: the view that you were shown at turn 0 is false");
  EXPECT_EQ(verdict_with("match_standings", "/seats/0/depth", 2),
            "record: the standings that you were shown at tick 0 are false");
  EXPECT_EQ(verdict_with("roster", "/seat", 0), "record: you were told that your seat is 1, and it is 2");
  EXPECT_EQ(verdict_with("game_over", "/rank", 7), "record: you were shown another ending");
}

Json& add_to_record(Json& proof, int position, const char* side, Json message) {
  Json& record = proof["record"];
  record.insert(record.begin() + position, Json{{"at", record[position]["at"]}, {side, std::move(message)}});
  return proof;
}

Json start_of_another_game() {
  return {{"type", "game_start"},
          {"resumed", true},
          {"gameProof", {{"body", {{"gameId", "other"}}}, {"signature", ""}}}};
}

TEST(MatchRecord, IsJudgedToTheEndWhateverTheServerSaysOfLeaving) {
  Json proof = played_match({.recorder = 1});
  recorded_of_match(proof, "game_update", 1)["rivals"] = Json::array({{{"seat", 0}, {"x", 0}, {"y", 0}}});
  Json diverted = proof;
  EXPECT_EQ(verdict_on(add_to_record(diverted, 8, "received", start_of_another_game())),
            "record: you were shown another gameProof");
  add_to_record(proof, 8, "received", {{"type", "match_left"}});
  EXPECT_EQ(verdict_on(add_to_record(proof, 8, "sent", {{"type", "match_leave"}})),
            "record: the view that you were shown at turn 1 is false");
}

TEST(MatchRecord, MayHoldAGameWatchedBeforeItOrPlayedAfterLeavingIt) {
  Json proof = played_match({.recorder = 1});
  for (const bool is_after : {true, false}) {
    const int position = is_after ? static_cast<int>(proof["record"].size()) - 1 : 2;
    add_to_record(proof, position, "received", {{"type", "game_event"}, {"event", "descend"}});
    add_to_record(proof, position, "received", {{"type", "game_update"}, {"gameId", "other"}});
    add_to_record(proof, position, "received", start_of_another_game());
    if (is_after) add_to_record(proof, position, "sent", {{"type", "match_leave"}});
    EXPECT_EQ(verdict_on(proof), "fair");
  }
}

TEST(MatchRecord, MayHoldNewsOfAWatchedGameThatCrossedTheSeal) {
  Json proof = played_match({.recorder = 1});
  int after = 1;
  while (proof["record"].at(after - 1).value(Json::json_pointer("/sent/type"), "") != "start") ++after;
  add_to_record(proof, after, "received", {{"type", "game_update"}, {"gameId", "other"}});
  add_to_record(proof, after, "received", edited(start_of_another_game(), "/spectating", true));
  EXPECT_EQ(verdict_on(proof), "fair");
  EXPECT_EQ(verdict_on(add_to_record(proof, after, "received", start_of_another_game())),
            "record: you were shown another gameProof");
}

TEST(MatchRecord, MayEndAsASpectatorsOnlyAfterLeaving) {
  int losers = 0;
  for (const int recorder : {0, 1}) {
    Json proof = played_match({.recorder = recorder});
    Json& ending = recorded_of_match(proof, "game_over", 0);
    const std::string winners = outcome_of(read_result({proof["result"]["body"], ""}));
    if (ending["outcome"] == winners) continue;
    ++losers;
    ending = {{"type", "game_over"}, {"gameId", ending["gameId"]}, {"outcome", winners}};
    EXPECT_EQ(verdict_on(proof), "record: you were shown another ending");
    add_to_record(proof, static_cast<int>(proof["record"].size()) - 1, "sent", {{"type", "match_leave"}});
    EXPECT_EQ(verdict_on(proof), "fair");
  }
  EXPECT_GT(losers, 0);
}

TEST(MatchRecord, NotesASeatWhoseStepsAreAllPassedOver) {
  MatchTerms terms{.rules = small_match(game::modes::kRace, {{"monsterSpeedMilli", 0}}), .recorder = 1};
  EXPECT_THAT(report_on(played_match(terms)).doubts, IsEmpty());
  terms.ignores_recorder = true;
  EXPECT_THAT(report_on(played_match(terms)).doubts, Contains(HasSubstr("the server passed over them")));
}

TEST(CancelledGame, MustHaveWaitedByThePlayersClockToo) {
  Json proof = cancelled_match({.recorder = 0}, {1});
  proof["record"].back()["at"] = proof["record"].front()["at"];
  EXPECT_THAT(verdict_on(proof), StartsWith("record: the server is said to have waited 10.000 s"));
}

TEST(CancelledGame, IsVoidAndWarnsAPlayerWhoIsBlamedForASeedThatWasSent) {
  const Report blameless = report_on(cancelled_match({.recorder = 0}, {1, 2}));
  EXPECT_THAT(report_text(blameless, Maps::shown),
              StartsWith("VOID  game match-1: cancelled before it began"));
  EXPECT_EQ(Json::parse(report_json(blameless))["missing"], Json({1, 2}));
  EXPECT_THAT(blameless.doubts, IsEmpty());
  EXPECT_THAT(report_on(cancelled_match({.recorder = 1}, {1})).doubts,
              Contains(HasSubstr("blamed for a seed that you sent")));
}

TEST(CancelledGame, NeedsItsSeedAReasonAndTheWholeWait) {
  const Json proof = cancelled_match({}, {1});
  const auto ended_at = proof["result"]["body"]["endedAt"].get<base::Millis>();
  const std::vector<std::tuple<const char*, Json, const char*>> lies{
      {"/serverSeed", std::string(64, '0'), "commitment: the revealed seed isn't"},
      {"/rosterHash", std::string(64, '0'), "signatures: the result links to another roster"},
      {"/endedAt", ended_at - 1, "deadline: it was cancelled after 9.999 s"},
      {"/missing", Json::array(), "deadline: it is cancelled for a missing seed, and names no seat"},
      {"/missing", {1, 3}, "deadline: missing must list seats"},
      {"/missing", {1, 1}, "deadline: missing must list seats"},
      {"/reason", "server_down", "deadline: it blames a seat"},
      {"/reason", "bad map", "deadline: it is cancelled for no known reason"},
      {"/seats/1/multiplierMilli", 0, "deadline: a cancelled game is void for each seat"},
  };
  for (const auto& [pointer, value, verdict] : lies) {
    EXPECT_THAT(verdict_on(with_result(proof, pointer, value)), StartsWith(verdict));
  }
}

TEST(CancelledGame, CannotStandInForOneThatWasPlayed) {
  const Json played = played_match({.recorder = 0});
  Json proof = played;
  proof.erase("gameProof");
  EXPECT_EQ(verdict_on(proof), "signatures: the result links to a gameProof that the proof leaves out");
  proof = cancelled_match({}, {1});
  proof["record"] = played["record"];
  EXPECT_EQ(verdict_on(proof), "record: you were shown another gameProof");
}

}  // namespace
}  // namespace fairdelve::fairness
