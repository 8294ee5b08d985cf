#include <algorithm>
#include <fstream>

#include "base/cipher.hpp"
#include "fairness/seeds.hpp"
#include "fairness/verifier.hpp"
#include "tools/bench/child.hpp"
#include "tools/bench/made_game.hpp"
#include "tools/bench/parts.hpp"

namespace fairdelve::bench {
namespace {

constexpr int kSamples = 5000;

template <class Work>
double mean_micros_of(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  for (int sample = 0; sample < kSamples; ++sample) work(sample);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count() /
         kSamples;
}

}  // namespace

void bench_levels(const Setup& setup, Table& table) {
  const game::SharedRules rules = normal_rules();
  const base::SigningKey key(base::random_key());
  const std::string seed = fairness::new_server_seed();
  const game::Rect size = fairness::deal_level(*rules, seed, 1).deal.floor.level.bounds();
  fmt::print("Means of {} levels of {} by {}, and as many games, on one core\n", kSamples, size.w, size.h);

  const double digger_us = std::stod(
      Child({"node", setup.rivals / "rot.js", std::to_string(size.w), std::to_string(size.h)}).finish());
  const double level_us =
      mean_micros_of([&](int sample) { fairness::deal_level(*rules, seed + std::to_string(sample), 1); });
  Table::show("rot-js digs a level", digger_us, "us");
  Table::show("A level, solved and fingerprinted", level_us, "us");
  table.judge("  against rot-js", level_us / digger_us, "times", 1.0 / 3);
  table.judge("Starting a two-level game",
              mean_micros_of([&](int /*sample*/) { open_game(rules, key); }) / 1000, "ms", 1);

  std::vector<std::string> proofs(kSamples);
  for (std::string& proof : proofs) proof = make_game(rules, key).json();
  const double verify_us = mean_micros_of([&](int sample) {
    base::expect(fairness::verify(base::JsonDocument(proofs[sample]).root(),
                                  fairness::ExpectedKey{key.public_key_hex()})
                     .is_valid(),
                 "a proof isn't valid");
  });
  table.judge("Verifying its proof, without a record", verify_us / 1000, "ms", 1);
}

void bench_page(const Setup& setup, Table& table) {
  constexpr int kGames = 9;
  const base::SigningKey key(base::random_key());
  const std::filesystem::path file = setup.scratch / "proof.json";
  std::vector<double> times_ms;
  double download_bytes = 0;
  for (int game = 0; game < kGames; ++game) {
    std::ofstream(file) << make_recorded_win(key);
    const base::JsonDocument figures(
        Child({"node", setup.rivals.parent_path() / "page.js", setup.server.url.origin(), file}).finish());
    times_ms.push_back(static_cast<double>(figures.root()["micros"].integer()) / 1000);
    download_bytes = static_cast<double>(figures.root()["bytes"].integer());
  }
  std::ranges::sort(times_ms);
  table.judge("A page verifies a two-level game, median", times_ms[kGames / 2], "ms", 100);
  Table::show("  the slowest", times_ms.back(), "ms");
  table.judge("The module and its worker, as a download", download_bytes / 1000, "KB", 400);
}

void bench_journey(const Setup& setup, Table& table) {
  const base::JsonDocument figures(
      Child({"node", setup.rivals.parent_path() / "journey.js", setup.server.url.origin()}).finish());
  const auto near_ms = static_cast<double>(figures.root()["nearMs"].integer());
  const auto far_ms = static_cast<double>(figures.root()["farMs"].integer());
  Table::show("A journey of 25 steps, with no delay", near_ms, "ms");
  table.judge("  with a round trip of 200 ms", far_ms / near_ms, "times", 1.2);
}

}  // namespace fairdelve::bench
