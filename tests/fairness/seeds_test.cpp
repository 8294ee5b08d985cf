// The known answers come from sha256sum and openssl, by the commands in docs/proofs.md.

#include "fairness/seeds.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "base/hash.hpp"
#include "fairness/deadline.hpp"
#include "fairness/statement.hpp"
#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

using Seeds = std::vector<std::string>;

Json fingerprints_of(const Forger& game) {
  return Json::parse(body_of(game.promise()).text)["layoutFingerprints"];
}

TEST(Seeds, CommitmentHashesTheSeedAsText) {
  EXPECT_EQ(commitment_to(kServerSeed), "6c86c6aac5fb24bcf5d9939cb7d7d5645ce39418f449e03b262dd4fa14b4b92b");
}

TEST(Seeds, MasterSeedIsTheHmacOfTheClientSeedsAsSent) {
  EXPECT_EQ(master_seed(kServerSeed, Seeds{"lucky é"}),
            "9d7b0fed60cd468cac1ef332e9d8c8b06c7c592a9375366d524bb157ee429fb4");
  EXPECT_EQ(master_seed(kServerSeed, Seeds{"one", " two "}),
            "265496ddcea23127960ad046efa53127e174f4e4e50c71909cbf290bc5067d6b");
}

TEST(Seeds, LevelSeedsNameTheirDepthBelowTheFirst) {
  EXPECT_EQ(level_seed("master", 1), "master");
  EXPECT_EQ(level_seed("master", 2), "master:L2");
  EXPECT_EQ(level_seed("master", 32), "master:L32");
}

TEST(Seeds, FingerprintHashesTheLevelSeedAndTheCanonicalLevel) {
  game::Level level = game::Level::of_rock(5, 3);
  level.rooms.push_back({"hall", {1, 1, 3, 1}});
  for (const game::Point tile : level.rooms.front().area) level.tiles[tile] = game::Tile::floor;
  level.entrance = {1, 1};
  level.exit = {3, 1};
  level.monsters.push_back({.at = {2, 1}});
  EXPECT_EQ(fingerprint("seed:L2", level),
            "68acbb8659d04468359dc968567436fe85573bdec1b3087946cb5c1efd752609");
}

TEST(Seeds, StatementsAreSignedAndHashedInCanonicalForm) {
  const Statement statement = sign(Json::parse(R"({"b": [1, null], "a": "\u00e9\n"})"), key_numbered(0));
  EXPECT_EQ(statement.hash(), "645e835fd5933053ef224ae9b6100a5a6709464aa623206eee4f0c6ab5d30b3e");
  EXPECT_EQ(statement.signature,
            "4f72a5cb1b343205e6b373762d9df4a19b7a30f4915dab77e65b9f59656729fb"
            "66828a00938d228377dd134f3efcaabbc8c632238233ca5c316f7eedd39b3302");
}

TEST(Seeds, AServerSeedIsNewAndExactly64LowerCaseHexCharacters) {
  const std::set<std::string> seeds{new_server_seed(), new_server_seed(), new_server_seed()};
  EXPECT_EQ(seeds.size(), 3U);
  for (const std::string& seed : seeds) EXPECT_TRUE(is_server_seed(seed)) << seed;
  for (const std::string& seed : Seeds{"", std::string(63, 'a'), std::string(65, 'a'), std::string(128, 'a'),
                                       std::string(64, 'A'), std::string(64, 'g')}) {
    EXPECT_FALSE(is_server_seed(seed)) << seed;
  }
}

TEST(Seeds, OnlyAnOverlongServerSeedWouldMakeTheCommitmentTheKey) {
  const auto commitment_is_the_key = [](std::string_view seed) {
    return master_seed(seed, Seeds{"client"}) ==
           base::to_hex(base::hmac_sha256(base::sha256(seed), "client"));
  };
  EXPECT_FALSE(commitment_is_the_key(new_server_seed()));
  EXPECT_TRUE(commitment_is_the_key(new_server_seed() + "0"));
}

TEST(Seeds, AClientSeedIsUpTo128BytesOfPlainText) {
  for (const std::string& seed :
       Seeds{"a", " ", "\"<é>\\", std::string(128, 'a'), std::string(126, 'a') + "é"}) {
    EXPECT_TRUE(is_client_seed(seed)) << seed;
  }
  for (const std::string& seed : Seeds{"", std::string(129, 'a'), std::string(127, 'a') + "é", "a\nb", "a\t",
                                       std::string(1, '\0'), "\x7f", "\xc2\x85", "caf\xe9"}) {
    EXPECT_FALSE(is_client_seed(seed)) << seed;
  }
}

TEST(Seeds, NothingButTheSeedsAndTheRulesFeedsTheDice) {
  const auto views_in = [](Forger& game) {
    Json proof = game.play(game.winning_line()).finish();
    Json views;
    for (int turn = 0; turn <= game.engine().turn(); ++turn) {
      views.emplace_back(recorded(proof, "game_update", turn)).erase("gameId");
    }
    return views;
  };
  Forger game;
  Forger twin({.game_id = "other", .player_id = "other", .key = key_numbered(9), .issued_at = 5});
  EXPECT_EQ(fingerprints_of(twin), fingerprints_of(game));
  EXPECT_EQ(views_in(twin), views_in(game));

  // The verifier, which is handed all of those, comes to the same levels and the same block.
  EXPECT_EQ(finding_of("deadline", twin.finish()), finding_of("deadline", game.finish()));
  EXPECT_NE(fingerprints_of(Forger({.client_seed = "lucky é "})), fingerprints_of(game));
}

TEST(SimulatedBlock, LandsWhereTheStreamSays) {
  const game::SharedRules rules = small_rules({{"blockTimeMs", 60'000}, {"graceMs", 2000}});
  EXPECT_EQ(simulated_block_delay(*rules, "a"), 34'700);
  EXPECT_EQ(simulated_block_delay(*rules, "b"), 100'500);
  EXPECT_EQ(simulated_block_delay(*rules, "c"), 149'400);
  EXPECT_EQ(simulated_block_delay(*small_rules({{"blockSource", "none"}}), "a"), std::nullopt);
}

TEST(SimulatedBlock, HasItsMeanAfterTheGraceTimeAndNoMemory) {
  constexpr int kGames = 10'000;
  for (const int mean_ms : {200, 250, 6000}) {
    const game::SharedRules rules = small_rules({{"blockTimeMs", mean_ms}, {"graceMs", 2050}});
    std::vector<base::Millis> waits(kGames);
    for (int i = 0; i < kGames; ++i) {
      waits[i] = simulated_block_delay(*rules, std::to_string(i)).value() - 2050;
    }
    EXPECT_EQ(std::ranges::min(waits), 100);

    for (const base::Millis waited : {0, mean_ms / 100 * 100}) {
      std::erase_if(waits, [waited](base::Millis wait) { return wait <= waited; });
      const auto games = static_cast<double>(waits.size());
      const double rest =
          (std::accumulate(waits.begin(), waits.end(), 0.0) / games) - static_cast<double>(waited);
      EXPECT_NEAR(rest, mean_ms, 4 * mean_ms / std::sqrt(games)) << "after " << waited;
    }
  }
}

}  // namespace
}  // namespace fairdelve::fairness
