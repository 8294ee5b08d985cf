#include "base/cipher.hpp"
#include "base/parallel.hpp"
#include "base/sql/sqlite.hpp"
#include "fairness/log/leaf.hpp"
#include "tools/bench/child.hpp"
#include "tools/bench/made_game.hpp"
#include "tools/bench/parts.hpp"

namespace fairdelve::bench {
namespace {

void store_game(base::sql::Database& store, const fairness::Proof& proof) {
  const fairness::Result result = fairness::read_result(base::JsonDocument(proof.result.body).root());
  store.run("INSERT INTO finished_games VALUES (NULL, ?, '', 0, '{}', ?)", result.game_id, proof.json());
  for (const auto& leaves :
       {fairness::terms_of(base::JsonDocument(proof.offer.body).root()), leaves_of(proof, result)}) {
    for (const fairness::Leaf& leaf : leaves) {
      store.run("INSERT INTO log_queue VALUES (NULL, ?, ?, ?, '')", leaf.kind, leaf.subject(), leaf.json());
    }
  }
}

struct AuditRun {
  double games = 0;
  double seconds = 0;
  double most_resident_bytes = 0;
  double chi_square = 0;
};

AuditRun audit(const Setup& setup, const Subject& server, const std::string& state) {
  Child verifier(
      {setup.program("verify"), "audit", server.url.origin(), "--json", "--state", setup.scratch / state});
  const base::JsonDocument report(verifier.finish());
  const base::JsonField figures = report.root()["figures"];
  return {static_cast<double>(figures["games"].integer()), verifier.seconds(), verifier.most_resident_bytes(),
          std::stod(figures["deadlines"]["chiSquare"].dump())};
}

}  // namespace

void fill_with_games(const Setup& setup, Table& /*table*/) {
  const int games = setup.games;
  constexpr int kGamesAtOnce = 1000;
  const game::SharedRules rules = normal_rules();
  const base::SigningKey key(base::random_key());
  base::sql::Sqlite store(setup.store);
  for (int made = 0; made < games; made += kGamesAtOnce) {
    std::vector<fairness::Proof> proofs(std::min(kGamesAtOnce, games - made));
    base::parallel_for(proofs.size(), [&](std::size_t i) { proofs[i] = make_game(rules, key); });
    store.transact([&] {
      for (const fairness::Proof& proof : proofs) store_game(store, proof);
    });
  }
}

void bench_audit(const Setup& setup, Table& table) {
  const AuditRun few = audit(setup, setup.baseline, "few");
  const AuditRun many = audit(setup, setup.server, "many");
  fmt::print("An audit of {} games, and one of {}, on {} cores\n", many.games, few.games, base::core_count());
  Table::show("Games audited", many.games / many.seconds, "a second");
  table.judge("  for each game", 1000 * many.seconds / many.games, "ms", 1);
  table.judge("  time, against a tenth of the games", many.seconds / few.seconds, "times", 12);
  Table::show("The auditor's memory at its peak", many.most_resident_bytes / 1e6, "MB");
  table.judge("  against a tenth of the games", many.most_resident_bytes / few.most_resident_bytes, "times",
              1.2);
  Table::show("Chi-square of the deadlines, 9 expected", many.chi_square, "");
}

}  // namespace fairdelve::bench
