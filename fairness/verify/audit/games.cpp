#include "fairness/verify/audit/games.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/json_writer.hpp"
#include "base/parallel.hpp"
#include "fairness/verifier.hpp"

namespace fairdelve::fairness::audit {
namespace {

/// One leaf, and all that can be said of its proof without knowing the other leaves.
struct Examined {
  std::int64_t index = 0;
  Leaf leaf;
  std::optional<base::JsonField> json;
  std::optional<Proof> proof;  ///< Nothing if there is none, or it isn't shaped like one.
  std::string unreadable;      ///< Why the verifier has no verdict.
  std::string failure;         ///< The check that failed, and why.
  std::string key;
  bool is_signed = false;
  std::vector<Leaf> terms;
  Leaf own_leaf;
  Counts counts;
};

void examine_proof(Examined& game, const base::JsonField& json) {
  const Proof& proof = game.proof.emplace(read_proof(json));
  game.own_leaf = Leaf::of(Result::kKind, json["result"]["body"].text_at("gameId"), proof.result);
  game.own_leaf.outcome = game.leaf.outcome;
  game.key = json["offer"]["body"].text_at("serverKey");
  Report report;
  try {
    report = verify_statements(json);
  } catch (const base::InputError& fault) {
    game.is_signed = is_signed_throughout(json, proof);
    game.unreadable = fault.what();
    return;
  }
  game.is_signed = report.checks.front().ok;
  if (!report.is_valid()) {
    game.failure =
        fmt::format("it fails the {} check: {}", report.checks.back().name, report.checks.back().detail);
    return;
  }
  const Result result = read_result(json["result"]["body"]);
  game.own_leaf = Leaf::of(result, proof.result);
  game.terms = terms_of(json["offer"]["body"]);
  game.counts = counts_of(game.terms, json["offer"]["body"]["rules"],
                          proof.game_proof ? std::optional(json["gameProof"]["body"]) : std::nullopt, result);
}

Examined examine(const LoggedLeaf& logged, const Stretch& stretch) {
  Examined game{logged.index, leaf_in(logged)};
  const auto json = stretch.proofs.find(logged.index);
  if (game.leaf.kind != Result::kKind || json == stretch.proofs.end()) return game;
  game.json = json->second;
  try {
    examine_proof(game, json->second);
  } catch (const base::InputError& fault) {
    game.unreadable = fault.what();
  }
  return game;
}

/// Follows each game through the log.
class Clerk {
 public:
  Clerk(Memory& memory, std::int64_t log_begins_at) : memory_(memory), log_begins_at_(log_begins_at) {}

  void take(const Examined& entry) {
    const std::string& kind = entry.leaf.kind;
    const bool is_opening = kind == Roster::kKind || kind == GameProof::kKind;
    if (kind.empty() || (is_opening && entry.leaf.hash.empty())) {
      accuse(found::kBrokenLog, entry, fmt::format("entry {} can't be read", entry.index));
    } else if (kind == leaf_kinds::kKey || kind == leaf_kinds::kRules) {
      memory_.keep_term(entry.leaf.subject());
    } else if (is_opening) {
      take_opening(entry, memory_.game(entry.leaf.game_id));
    } else if (kind == Result::kKind || kind == leaf_kinds::kDropped) {
      take_ending(entry, memory_.game(entry.leaf.game_id));
    }
  }

  std::vector<Finding> conclude() {
    memory_.add(counts_);
    return std::move(findings_);
  }

 private:
  void take_opening(const Examined& entry, LoggedGame game) {
    const bool is_roster = entry.leaf.kind == Roster::kKind;
    // A new log repeats the start of a game whose result the old one had yet to place.
    if (Mention& logged = is_roster ? game.roster : game.game_proof;
        !game.ended_by && logged.hash == entry.leaf.hash && logged.index < log_begins_at_) {
      logged.index = entry.index;
      memory_.keep(game);
      return;
    }
    if (game.ended_by || (is_roster ? game.has_begun() : !game.game_proof.hash.empty())) {
      accuse(found::kRepeated, entry, "the log has it begin again",
             game.ended_by.value_or(game.latest().index));
      return;
    }
    if (!game.has_begun()) ++counts_[counted_as::kBegun];
    (is_roster ? game.roster : game.game_proof) = {entry.index, entry.leaf.hash};
    memory_.keep(game);
  }

  void take_ending(const Examined& entry, LoggedGame game) {
    if (game.ended_by && game.ended_by != entry.index) {
      accuse(found::kRepeated, entry, "the log has it end twice", game.ended_by);
      return;
    }
    // A game counts as begun again once it is fit to be counted as ended.
    if (game.has_begun() && !game.ended_by) --counts_[counted_as::kBegun];
    game.ended_by = entry.index;
    const std::size_t accusations = findings_.size();
    if (entry.leaf.kind == Result::kKind) hold_to_log(entry, game);
    game.is_settled = findings_.size() == accusations || findings_.back().is_for_good;
    if (findings_.size() == accusations && game.has_begun()) {
      ++counts_[counted_as::kBegun];
      add_to(counts_, entry.leaf.kind == Result::kKind ? entry.counts : Counts{{counted_as::kDropped, 1}});
    }
    memory_.keep(game);
  }

  void hold_to_log(const Examined& entry, const LoggedGame& game) {
    const bool is_the_logged_one = entry.own_leaf.hash == entry.leaf.hash;
    if (!entry.proof || !entry.json || !entry.is_signed ||
        (!is_the_logged_one && (entry.own_leaf.game_id != game.id || !memory_.has_term(entry.key)))) {
      accuse(found::kWithheld, entry, "the log has its result, and the server has no true proof of it")
          .is_for_good = false;
    } else if (entry.own_leaf != entry.leaf) {
      accuse(found::kRewritten, entry, "the server has another result than the one in its log");
    } else if (!entry.unreadable.empty()) {
      accuse(found::kUnreadable, entry, entry.unreadable).is_for_good = false;
    } else if (!entry.failure.empty()) {
      accuse(found::kUnfair, entry, entry.failure);
    } else if (is_logged(entry, Roster::kKind, entry.proof->roster, game.roster) &&
               is_logged(entry, GameProof::kKind, entry.proof->game_proof, game.game_proof)) {
      hold_to_terms(entry, *entry.json);
    }
  }

  bool is_logged(const Examined& entry, std::string_view kind, const std::optional<Statement>& statement,
                 const Mention& logged) {
    if (logged.hash == (statement ? statement->hash() : "")) return true;
    if (logged.hash.empty()) {
      accuse(found::kUnlogged, entry, fmt::format("its {} isn't in the log before its result", kind));
    } else {
      accuse(found::kRewritten, entry, fmt::format("its result doesn't follow from the {} in the log", kind),
             logged.index);
    }
    return false;
  }

  void hold_to_terms(const Examined& entry, const base::JsonField& json) {
    for (const Leaf& term : entry.terms) {
      if (memory_.has_term(term.subject())) continue;
      accuse(found::kUnlogged, entry,
             fmt::format("the log doesn't name its {} before its result", term.kind));
      return;
    }
    memory_.keep_rules(entry.terms.back().hash, json["offer"]["body"]["rules"]);
  }

  Finding& accuse(std::string_view kind, const Examined& entry, std::string detail,
                  std::optional<std::int64_t> earlier_leaf = std::nullopt) {
    Finding& finding = findings_.emplace_back(Finding{kind, std::move(detail), entry.leaf.game_id});
    if (earlier_leaf) finding.leaves.push_back(*earlier_leaf);
    finding.leaves.push_back(entry.index);
    if (entry.proof) finding.evidence_json = base::json_object("proof", *entry.proof);
    finding.is_for_good = true;
    return finding;
  }

  Memory& memory_;
  std::int64_t log_begins_at_;
  Counts counts_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> judge_games(const Stretch& stretch, const ServedLog& log, Memory& memory) {
  std::vector<Examined> entries(stretch.leaves.size());
  base::parallel_for(entries.size(),
                     [&](std::size_t i) { entries[i] = examine(stretch.leaves[i], stretch); });
  Clerk clerk(memory, log.first);
  for (const Examined& entry : entries) clerk.take(entry);
  return clerk.conclude();
}

}  // namespace fairdelve::fairness::audit
