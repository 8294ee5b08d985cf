#include "base/hash.hpp"
#include "fairness/deadline.hpp"
#include "fairness/log/checkpoint.hpp"
#include "fairness/log/figures.hpp"
#include "fairness/log/inclusion.hpp"
#include "fairness/log/leaf.hpp"
#include "fairness/log/tiles.hpp"
#include "fairness/shown_views.hpp"
#include "game/view/view_json.hpp"
#include "tests/fairness/verdicts.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::fairness {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kDisagree = "the server has signed two things that disagree: ";

Receipt receipt_for(const Json& proof, std::string_view moves) {
  return {.game_id = "game-1",
          .game_proof_hash = read_statement({proof["gameProof"], ""}).hash(),
          .turn = std::ssize(moves),
          .moves_hash = base::sha256_hex(moves),
          .at = proof["gameProof"]["body"]["startedAt"]};
}

Json with_receipt(Json proof, const Receipt& receipt, int key = 0) {
  const Json statement =
      Json::parse(sign(body_of(receipt), key_numbered(static_cast<std::uint8_t>(key))).json());
  proof["record"].push_back({{"at", 0}, {"received", {{"type", "receipt"}, {"receipt", statement}}}});
  return proof;
}

TEST(Receipts, ThatTheResultKeepsToAreCounted) {
  Json proof = forfeited_game();
  for (const char* moves : {"", "WW", "WWW"}) proof = with_receipt(proof, receipt_for(proof, moves));
  proof = with_receipt(proof, {.game_id = "another game", .turn = 9});
  EXPECT_THAT(finding_of("record", proof), HasSubstr("the result keeps to 3 receipts"));
  EXPECT_THAT(report_on(proof).doubts, ::testing::IsEmpty());
}

TEST(Receipts, ConvictWithNoOtherEntryOfTheRecord) {
  const Json proof = without_record(forfeited_game());
  const auto expect_conviction = [&](const Receipt& receipt, const std::string& detail) {
    EXPECT_THAT(verdict_on(with_receipt(proof, receipt)),
                StartsWith(std::string("record: ") + kDisagree + detail));
  };
  expect_conviction(receipt_for(proof, "WWWW"), "a receipt for 4 moves of seat 1, and a result with 3");
  expect_conviction(receipt_for(proof, "WU"), "a receipt for the first 2 moves");
  Receipt other = receipt_for(proof, "W");
  other.seat = 1;
  expect_conviction(other, "a receipt for seat 2");
  other.game_proof_hash = base::sha256_hex("other");
  expect_conviction(other, "a receipt for one gameProof");
}

TEST(Receipts, CoverTheViewsFromEachResumeOn) {
  const Json whole = forfeited_game();
  std::vector<game::SeatView> views;
  for (const Json& entry : whole["record"]) {
    if (entry.value("/received/type"_json_pointer, "") == "game_update") {
      views.push_back(game::read_view({entry["received"], ""}));
    }
  }
  ASSERT_EQ(views.size(), 4);
  const auto covering = [&](int from, int to) {
    ShownViews shown;
    for (int turn = from; turn <= to; ++turn) shown.add(views[turn]);
    Receipt receipt = receipt_for(whole, std::string(to, 'W'));
    receipt.from_turn = from;
    receipt.views_hash = base::to_hex(shown.hash);
    return receipt;
  };
  Json proof = whole;
  for (const auto& [from, to] : {std::pair(3, 3), {0, 0}, {1, 2}, {0, 1}, {1, 1}, {1, 2}, {2, 3}}) {
    proof = with_receipt(proof, covering(from, to));
  }
  EXPECT_THAT(finding_of("record", proof), HasSubstr("the result keeps to 7 receipts"));
  EXPECT_THAT(verdict_on(with_receipt(proof, covering(0, 3))),
              HasSubstr("one by which seat 1 resumed at turn 0"));

  views[2].monsters.emplace_back();
  for (const auto& [from, to] : {std::pair(0, 2), {0, 3}, {2, 2}}) {
    EXPECT_EQ(report_on(with_receipt(without_record(whole), covering(from, to))).checks.back().fault,
              Fault::signed_false_view);
  }
  EXPECT_TRUE(report_on(with_receipt(with_receipt(whole, covering(0, 1)), covering(3, 3))).is_valid());
}

TEST(Receipts, ConvictNobodyUnlessTheOffersKeySignedThem) {
  const Json proof = forfeited_game();
  EXPECT_EQ(verdict_on(with_receipt(proof, receipt_for(proof, "WWWW"), 1)),
            "record: you were sent a receipt that isn't signed by the offer's key");
}

TEST(Receipts, FromAfterTheSignedEndRaiseADoubt) {
  const Json proof = forfeited_game();
  Receipt late = receipt_for(proof, "WWW");
  late.at = proof["result"]["body"]["endedAt"].get<base::Millis>() + 500;
  EXPECT_THAT(report_on(with_receipt(proof, late)).doubts,
              ::testing::ElementsAre(HasSubstr("0.500 s after")));
}

/// `proof`, with the inclusion proofs of a log that holds `logged`.
Json with_log(const Json& proof, const Json& logged, int vouching_key = 0) {
  TiledTree tree(0, {});
  std::vector<LoggedLeaf> leaves;
  for (const Leaf& leaf : leaves_of(read_proof({logged, ""}), read_result({logged["result"]["body"], ""}))) {
    tree.append(R"({"kind":"filler"})");
    leaves.push_back({tree.size(), leaf.json()});
    tree.append(leaf.json());
  }
  const Statement voucher =
      vouch_for(LogKey::of(key_numbered(9)), key_numbered(static_cast<std::uint8_t>(vouching_key)));
  const std::string checkpoint = sign_checkpoint(tree.head_at(tree.size()), key_numbered(9));
  return Json::parse(with_inclusion(proof.dump(), inclusion_json(voucher, checkpoint, tree, leaves)));
}

TEST(LogCheck, PassesOnlyWithEachStatementUnderACheckpointThatTheServerVouchesFor) {
  const Json game = forfeited_game();
  const Json proof = with_log(game, game);
  EXPECT_THAT(finding_of("log", proof), StartsWith("the game is among the 4 entries of fairdelve/log/"));
  EXPECT_EQ(finding_of("log", game), "(not checked)");
  EXPECT_EQ(proof["log"]["entries"][1]["leaf"], R"({"gameId":"game-1","hash":")" +
                                                    read_statement({game["result"], ""}).hash() +
                                                    R"(","kind":"result","outcome":"forfeit"})");

  EXPECT_EQ(verdict_on(with_log(game, game, 1)), "log: the server's key doesn't vouch for the log's");
  EXPECT_EQ(verdict_on(edited(proof, "/log/entries/1/index", 2)), "log: entry 2 isn't under the checkpoint");
  EXPECT_EQ(verdict_on(edited(proof, "/log/entries/1", proof["log"]["entries"][0])),
            "log: nothing shows that the result is logged");
  EXPECT_THAT(verdict_on(edited(proof, "/log/checkpoint", sign_checkpoint({4, {}}, key_numbered(8)))),
              HasSubstr("another log"));
  EXPECT_THAT(verdict_on(with_log(game, Forger().play("WW").forfeit())),
              StartsWith(std::string("log: ") + kDisagree + "its log holds another result"));
}

class Cosigned : public ::testing::Test {
 protected:
  static NoteKey witness(int number) {
    return NoteKey::of("w.example", NoteKey::Type::witness, key_numbered(static_cast<std::uint8_t>(number)));
  }

  void add_cosignature(int number, base::Millis after_end_ms = 1000, int signing_key = 0) {
    const std::string note = proof["log"]["checkpoint"];
    const base::Millis at = proof["result"]["body"]["endedAt"].get<base::Millis>() + after_end_ms;
    proof["log"]["checkpoint"] =
        note + cosign(Note(note).text, at, witness(number),
                      key_numbered(static_cast<std::uint8_t>(signing_key == 0 ? number : signing_key)));
  }

  Report report(const std::string& more_policy = "") const {
    const Policy policy(fmt::format("{}witness a {}\nwitness b {}\ngroup both all a b\nquorum both",
                                    more_policy, witness(1).text(), witness(2).text()));
    Report found = verify({proof, ""}, std::nullopt, nullptr, &policy);
    insist_on_quorum(found, policy);
    return found;
  }

  Json proof = with_log(forfeited_game(), forfeited_game());
};

TEST_F(Cosigned, GetsNoVerdictUntilItHasTheQuorum) {
  add_cosignature(3);
  EXPECT_THAT(testing::refusal_of([&] { report(); }), HasSubstr("cosigned by no witness of the policy"));
  add_cosignature(1);
  add_cosignature(1);
  EXPECT_THAT(testing::refusal_of([&] { report(); }), HasSubstr("quorum yet: it is cosigned by a;"));
  add_cosignature(2);
  EXPECT_TRUE(report().is_valid());
  EXPECT_THAT(report().doubts, ::testing::IsEmpty());

  EXPECT_TRUE(report("log " + LogKey::of(key_numbered(9)).text() + "\n").is_valid());
  EXPECT_THAT(testing::refusal_of([&] { report("log " + LogKey::of(key_numbered(8)).text() + "\n"); }),
              HasSubstr("isn't one that the policy lists"));
  proof.erase("log");
  EXPECT_THAT(testing::refusal_of([&] { report(); }), HasSubstr("holds no checkpoint"));
}

TEST_F(Cosigned, FailsForAFalseCosignatureAndHidesNoOtherFailure) {
  proof["log"]["entries"][1]["index"] = 2;
  EXPECT_EQ(report().checks.back().fault, Fault::not_logged);
  proof["log"]["entries"][1]["index"] = 3;
  add_cosignature(1, 1000, 9);
  EXPECT_EQ(report().checks.back().fault, Fault::false_cosignature);
}

TEST_F(Cosigned, GetsANoteForAStampOverFiveMinutesAfterAWitnessSawIt) {
  const Json plain = proof;
  add_cosignature(1, -299'000);
  add_cosignature(2);
  EXPECT_THAT(report().doubts, ::testing::IsEmpty());
  proof = plain;
  add_cosignature(1);
  add_cosignature(2, -301'000);
  EXPECT_TRUE(report().is_valid());
  EXPECT_THAT(report().doubts, ::testing::ElementsAre(HasSubstr("after the witness b saw it")));
}

/// Of 2,000 seeds, those that `is_played`.
Json deadline_figure(int block_time_ms, const std::function<bool(base::Millis wait_ms)>& is_played) {
  Json proof = forfeited_game();
  proof["offer"]["body"]["rules"]["blockTimeMs"] = block_time_ms;
  const GameProof promise = read_game_proof({proof["gameProof"]["body"], ""});
  Result result = read_result({proof["result"]["body"], ""});
  const base::JsonField offer(proof["offer"]["body"], "");
  Counts counts;
  for (int seed = 0; seed < 2000; ++seed) {
    result.server_seed = base::sha256_hex(std::to_string(seed));
    if (!is_played(simulated_block_wait(block_time_ms, master_seed_of(result.server_seed, promise.seats)))) {
      continue;
    }
    add_to(counts, counts_of(terms_of(offer), offer["rules"], base::JsonField(proof["gameProof"]["body"], ""),
                             result));
  }
  return figures_of(counts, [](const std::string& /*id*/) { return ""; })["deadlines"];
}

TEST(Figures, FindFairDeadlinesAsPromisedAndChosenOnesSuspicious) {
  for (const int block_time_ms : {200, 5000}) {
    EXPECT_EQ(deadline_figure(block_time_ms, [](base::Millis) { return true; })["verdict"], "as_promised");
    const auto is_short = [block_time_ms](base::Millis wait_ms) { return wait_ms <= 2 * block_time_ms; };
    EXPECT_EQ(deadline_figure(block_time_ms, is_short)["verdict"], "suspicious") << block_time_ms;
  }
  EXPECT_EQ(deadline_figure(200, [](base::Millis wait_ms) { return wait_ms > 700; })["verdict"], "too_few");
}

TEST(Figures, GiveTheChanceOfAChiSquareAsTheTablesDo) {
  Counts counts;
  for (int decile = 0; decile < kDeciles; ++decile) counts["deadline/" + std::to_string(decile)] = 1000;
  counts["deadline/0"] += 92;
  counts["deadline/1"] -= 92;
  const Json figure = figures_of(counts, {})["deadlines"];
  EXPECT_NEAR(figure["chiSquare"], 16.928, 1e-9);
  EXPECT_NEAR(figure["p"], 0.05, 0.0005);
}

}  // namespace
}  // namespace fairdelve::fairness
