#include <array>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "base/cipher.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"
#include "base/sql/sqlite.hpp"
#include "fairness/log/leaf.hpp"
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

AuditRun audit(const Subject& server, const std::filesystem::path& verifier,
               const std::filesystem::path& state) {
  const std::string output = state.string() + ".json";
  std::array<std::string, 6> words{verifier, "audit", server.url.origin(), "--json", "--state", state};
  std::array<char*, words.size() + 1> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);

  AuditRun run;
  pid_t pid = 0;
  const auto began = std::chrono::steady_clock::now();
  const int refusal = posix_spawn(&pid, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = -1;
  while (refusal == 0 && waitpid(pid, &status, WNOHANG) == 0) {
    run.most_resident_bytes = std::max(run.most_resident_bytes, usage_of(pid).resident_bytes);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  if (status != 0) throw std::runtime_error("the audit didn't pass");
  const base::JsonDocument report(base::read_file(output, fairness::kMaxProofBytes));
  run.games = static_cast<double>(report.root()["figures"]["games"].integer());
  run.chi_square = std::stod(report.root()["figures"]["deadlines"]["chiSquare"].dump());
  return run;
}

}  // namespace

void fill_with_games(const std::filesystem::path& store_file, int games) {
  constexpr int kGamesAtOnce = 1000;
  const game::SharedRules rules = normal_rules();
  const base::SigningKey key(base::random_key());
  base::sql::Sqlite store(store_file);
  for (int made = 0; made < games; made += kGamesAtOnce) {
    std::vector<fairness::Proof> proofs(std::min(kGamesAtOnce, games - made));
    base::parallel_for(proofs.size(), [&](std::size_t i) { proofs[i] = make_game(rules, key); });
    store.transact([&] {
      for (const fairness::Proof& proof : proofs) store_game(store, proof);
    });
  }
}

void bench_audit(const Subject& small, const Subject& large, const std::filesystem::path& verifier,
                 const std::filesystem::path& scratch, Table& table) {
  const AuditRun few = audit(small, verifier, scratch / "few");
  const AuditRun many = audit(large, verifier, scratch / "many");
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
