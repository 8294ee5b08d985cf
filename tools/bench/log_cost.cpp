#include <future>

#include "base/cipher.hpp"
#include "fairness/log/counts.hpp"
#include "fairness/log/leaf.hpp"
#include "tools/bench/made_game.hpp"
#include "tools/bench/parts.hpp"

namespace fairdelve::bench {
namespace {

/// What a server does for a game's leaves before it stores them, and so does without a log too.
double micros_to_make_leaves() {
  constexpr int kGames = 500;
  const game::SharedRules rules = normal_rules();
  const base::SigningKey key(base::random_key());
  std::chrono::duration<double, std::micro> spent{};
  for (int game = 0; game < kGames; ++game) {
    const fairness::Proof proof = make_game(rules, key);
    const fairness::Result result = fairness::read_result(base::JsonDocument(proof.result.body).root());
    const base::JsonDocument promise(proof.game_proof.value_or(fairness::Statement{}).body);
    // A server remembers these from game to game.
    const base::JsonDocument offer(proof.offer.body);
    const std::vector<fairness::Leaf> terms = fairness::terms_of(offer.root());
    const auto began = std::chrono::steady_clock::now();
    for (const auto& leaves : {terms, leaves_of(proof, result)}) {
      for (const fairness::Leaf& leaf : leaves) leaf.json();
    }
    counts_of(terms, offer.root()["rules"], promise.root(), result);
    spent += std::chrono::steady_clock::now() - began;
  }
  return spent.count() / kGames;
}

}  // namespace

void bench_log(const Setup& setup, Table& table) {
  Load half = setup.load;
  half.players /= 2;
  fmt::print("Two servers at once, one without a log, each with {} players\n", half.players);
  const double leaves_us = micros_to_make_leaves();
  auto beside = std::async(std::launch::async, [&] { return measure_games(setup.baseline, half); });
  const Measurement logged = measure_games(setup.server, half);
  const Measurement unlogged = beside.get();

  const double games_per_move = static_cast<double>(bot::total_of(unlogged.tally.outcomes)) /
                                static_cast<double>(unlogged.tally.moves.count());
  const double bare_us = unlogged.cpu_micros_per_answer - (leaves_us * games_per_move);
  Table::show("Server CPU per move, with the log", logged.cpu_micros_per_answer, "us");
  Table::show("  without it", bare_us, "us");
  table.judge("  the log adds", 100 * ((logged.cpu_micros_per_answer / bare_us) - 1), "%", 5);
}

}  // namespace fairdelve::bench
