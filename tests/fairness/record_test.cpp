// Lies that hold together on their own, and that only the player's record can expose.

#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

/// The verdict once one value of a recorded message is replaced.
std::string verdict_if_told(Json proof, std::string_view type, int index, const std::string& pointer,
                            Json value) {
  Json& message = recorded(proof, type, index);
  message = edited(message, pointer, std::move(value));
  return verdict_on(proof);
}

Json swapped(Json proof, std::size_t first, std::size_t second) {
  std::swap(proof["record"][first], proof["record"][second]);
  return proof;
}

TEST(RecordCheck, FindsPlayThatWasShownAsAnotherGames) {
  const std::string verdict = "record: you were shown another game in the place of this one";
  Json proof = forfeited_game();
  for (Json& entry : proof["record"]) {
    if (entry.value(Json::json_pointer("/received/type"), "") == "game_update") {
      entry["received"]["gameId"] = "other";
    }
  }
  const Json watched{
      {"type", "game_start"}, {"spectating", true}, {"gameProof", {{"body", {{"gameId", "other"}}}}}};
  EXPECT_EQ(verdict_if_told(proof, "game_start", 0, "", watched), verdict);
  EXPECT_EQ(verdict_if_told(proof, "game_start", 0, "/type", "nothing"), verdict);
}

TEST(RecordCheck, FindsStatementsReplacedAfterTheyWereShown) {
  const Json proof = forfeited_game();
  const auto verdict_if_replaced = [&proof](const std::string& pointer, Json value) {
    return verdict_on(edited(forged(proof, pointer, std::move(value)), "/record", proof["record"]));
  };
  EXPECT_EQ(verdict_if_replaced("/offer/body/rules/escapeMultiplierMilli", 1),
            "record: you were shown another offer");
  EXPECT_EQ(verdict_if_replaced("/gameProof/body/seats/0/playerId", "friend"),
            "record: you were shown another gameProof");
  EXPECT_EQ(verdict_if_replaced("/result/body/extra", 1), "record: you were shown another ending");
  EXPECT_EQ(verdict_if_told(proof, "game_over", 0, "/outcome", "escaped"),
            "record: you were shown another ending");
}

TEST(RecordCheck, FindsAnotherGameStartedInThePlaceOfTheOneOffered) {
  const Json other = Forger({.game_id = "game-2"}).forfeit();
  Json proof = forfeited_game();
  recorded(proof, "game_start")["gameProof"] = other["gameProof"];
  EXPECT_EQ(verdict_on(proof), "record: you were shown another gameProof");
  EXPECT_EQ(verdict_on(edited(other, "/record", proof["record"])),
            "record: the record doesn't hold this game's offer");
  EXPECT_EQ(verdict_on(edited(other, "/record", forfeited_game()["record"])),
            "record: the record is of another game");
}

TEST(RecordCheck, FindsASeedThatTheServerChose) {
  const std::string verdict = "record: the game's client seed isn't one that you sent";
  EXPECT_EQ(verdict_if_told(forfeited_game(), "start", 0, "/clientSeed", "mine"), verdict);
  EXPECT_EQ(verdict_on(without_recorded(forfeited_game(), "start")), verdict);
  EXPECT_EQ(verdict_on(swapped(forfeited_game(), 1, 2)), verdict);
}

TEST(RecordCheck, FindsCommitmentsThatCameTooLate) {
  EXPECT_EQ(verdict_on(swapped(forfeited_game(), 0, 1)), "record: your seed was sent before the offer came");
  EXPECT_EQ(verdict_on(swapped(forfeited_game(), 2, 3)),
            "record: you were shown a view before the levels were committed to");
}

TEST(RecordCheck, FindsAnyFalsePartOfAView) {
  Json proof = forfeited_game();
  const Json view = recorded(proof, "game_update", 2);
  std::string row = view["view"]["rows"][0];
  row[0] = '$';
  const std::vector<std::pair<std::string, Json>> lies{
      {"/depth", 2},
      {"/maxDepth", 1},
      {"/player/x", view["player"]["x"].get<int>() + 1},
      {"/player/hasTreasure", true},
      {"/view/y", view["view"]["y"].get<int>() + 1},
      {"/view/rows/0", row},
      {"/monsters/-", {{"kind", "hunter"}, {"x", 1}, {"y", 1}}}};
  for (const auto& [pointer, value] : lies) {
    EXPECT_EQ(verdict_if_told(proof, "game_update", 2, pointer, value),
              "record: the view that you were shown at turn 2 is false")
        << pointer;
  }
}

TEST(RecordCheck, FindsViewsThatAreBrokenOrOutOfPlace) {
  const Json proof = forfeited_game();
  EXPECT_EQ(verdict_if_told(proof, "game_update", 0, "/gameId", "game-2"),
            "record: record[3].received is a view of another game");
  EXPECT_EQ(verdict_if_told(proof, "game_update", 3, "/turn", 1),
            "record: the game went back from turn 2 to 1");
  EXPECT_EQ(verdict_if_told(proof, "game_update", 0, "/view/rows", 7),
            "record: you were sent a broken message: record[3].received.view.rows must be a list");
}

TEST(RecordCheck, FindsAFalseExploredMap) {
  EXPECT_EQ(verdict_if_told(Forger().play("W").resume().forfeit(), "game_start", 1, "/explored/rows", {"#"}),
            "record: the explored map that you were shown at turn 1 is false");
}

TEST(RecordCheck, FindsLootOrFurnitureThatWasNeverSeen) {
  const Json proof = Forger().play("W").resume().forfeit();
  const Json thing{{"kind", "chest"}, {"x", 1}, {"y", 1}, {"value", 5}, {"rarity", "rare"}};
  for (const char* list : {"/explored/loot", "/explored/interior"}) {
    EXPECT_EQ(verdict_if_told(proof, "game_start", 1, list, Json::array({thing})),
              "record: the explored map that you were shown at turn 1 is false");
  }
}

TEST(RecordCheck, FindsAViewThatWasFalselyCalledTheLast) {
  EXPECT_EQ(verdict_if_told(forfeited_game(), "game_update", 1, "/last", true),
            "record: you were told that turn 1 was your last, and it wasn't");
}

TEST(RecordCheck, FindsAStepThatWasSentAheadAndPlayedInSightOfAMonster) {
  Forger game;
  const std::string line = game.winning_line();
  while (is_clear(view_of(game.engine(), 0))) game.play(line.substr(game.engine().turn(), 1));
  const int turn = game.engine().turn();
  const Json proof = game.play(line.substr(turn, 1)).forfeit();
  EXPECT_EQ(verdict_if_told(proof, "player_move", turn - 1, "/ifClear", true), verdict_on(proof));
  EXPECT_EQ(
      verdict_if_told(proof, "player_move", turn, "/ifClear", true),
      fmt::format("record: move {} was sent ahead, and was played though a monster was in sight", turn + 1));
}

TEST(RecordCheck, FindsAFalseEvent) {
  Forger game;
  const Json proof = game.play(game.line_through(1)).forfeit();
  const std::string verdict =
      fmt::format("record: you were told of an event at turn {} that didn't happen", game.engine().turn());
  EXPECT_EQ(verdict_if_told(proof, "game_event", 0, "/event", "treasure_found"), verdict);
  EXPECT_EQ(verdict_if_told(proof, "game_event", 0, "/depth", 1), verdict);
  EXPECT_EQ(verdict_if_told(proof, "game_event", 0, "/maxDepth", 3), verdict);
}

TEST(RecordCheck, FindsMovesDroppedAddedOrChanged) {
  const Json proof = forfeited_game();
  EXPECT_EQ(verdict_on(forged(proof, "/result/body/seats/0/moves", "WW")),
            "record: you were shown turn 3, and the result has 2 moves");
  EXPECT_EQ(verdict_on(forged(proof, "/result/body/seats/0/moves", "WWWW")),
            "record: move 4 is wait, which you didn't send");
  EXPECT_EQ(verdict_if_told(proof, "player_move", 1, "/direction", "up"),
            "record: move 2 is wait, which you didn't send");
  EXPECT_EQ(verdict_on(swapped(proof, 4, 5)), "record: move 1 is wait, which you didn't send");
}

TEST(RecordCheck, AGapExcusesNothingAfterTheResume) {
  EXPECT_EQ(verdict_on(Forger().play_elsewhere("W").resume().play_elsewhere("W").forfeit()),
            "record: move 2 is wait, which you didn't send");
  EXPECT_EQ(verdict_if_told(Forger().play_elsewhere("W").resume().forfeit(), "game_update", 1, "/depth", 2),
            "record: the view that you were shown at turn 1 is false");
}

Json with_gap_mark(Json proof, bool is_open, std::size_t index) {
  proof["record"].insert(proof["record"].begin() + static_cast<int>(index),
                         Json{{"at", 0}, {"gap", is_open}});
  return proof;
}

TEST(RecordCheck, AServerCannotOpenAGapInARecordThatMarksItsOwn) {
  const Json invented_forfeit = Forger().welcome().end(game::Outcome::forfeit).finish();
  const Json invented_move = Forger().play_elsewhere("W").resume().forfeit();
  EXPECT_EQ(verdict_on(with_gap_mark(invented_move, false, 0)),
            "record: move 1 is wait, which you didn't send");
  EXPECT_THAT(verdict_on(with_gap_mark(invented_forfeit, false, 0)),
              ::testing::HasSubstr("the game is forfeit"));

  const std::size_t before_game_over = invented_forfeit["record"].size() - 1;
  const Json excused = with_gap_mark(with_gap_mark(invented_forfeit, true, before_game_over), false, 0);
  for (const Json& proof : {invented_forfeit, invented_move, excused}) {
    EXPECT_THAT(report_text(report_on(proof), Maps::hidden),
                ::testing::ContainsRegex("^FAIR.*but read the notes.*the server invented it"));
  }
}

TEST(RecordCheck, SaysWhenNoEndingBoundsTheDuration) {
  const Json timed_out = Forger().play("W").run_out();
  EXPECT_TRUE(report_on(timed_out).doubts.empty());
  EXPECT_THAT(notes_on(report_on(without_recorded(timed_out, "game_over"))),
              ::testing::Contains(::testing::HasSubstr("may have been cut short")));
}

TEST(RecordCheck, ARefusedForfeitCannotBeUsedAfterThePlayerPlaysOn) {
  const auto played_on = [] {
    Forger game;
    game.send({{"type", "forfeit"}}).refuse("unavailable").play("WW");
    return game;
  };
  EXPECT_THAT(verdict_on(played_on().end(game::Outcome::forfeit).finish()),
              ::testing::HasSubstr("the game is forfeit"));
  EXPECT_EQ(verdict_on(played_on().forfeit()), "fair");
}

TEST(RecordCheck, FindsAForfeitThatThePlayerNeverGave) {
  const std::string verdict =
      "record: the game is forfeit, and you neither gave up nor sat out its idle limit";
  EXPECT_EQ(verdict_on(without_recorded(forfeited_game(), "forfeit")), verdict);
  EXPECT_EQ(verdict_on(Forger().resume().end(game::Outcome::forfeit).finish()), verdict);
  EXPECT_EQ(verdict_on(game_without_block().pass(590'000).end(game::Outcome::forfeit).finish()), verdict);
  EXPECT_EQ(
      verdict_on(
          game_without_block().pass(590'000).play("W").pass(20'000).end(game::Outcome::forfeit).finish()),
      verdict);
}

}  // namespace
}  // namespace fairdelve::fairness
