#include "fairness/verify/audit/auditor.hpp"

#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "fairness/log/figures.hpp"
#include "fairness/verify/audit/games.hpp"
#include "fairness/verify/audit/open_games.hpp"
#include "fairness/verify/audit/quorum.hpp"
#include "fairness/verify/audit/seen.hpp"

namespace fairdelve::fairness::audit {
namespace {

constexpr int kSpotChecks = 20;

/// Blames an InputError on the file.
template <class Work>
auto on_seen(const Seen& seen, const Work& work) {
  try {
    return work();
  } catch (const base::InputError& fault) {
    throw base::unusable("--seen", seen.file, fault.what());
  }
}

class Auditor {
 public:
  Auditor(const Orders& orders, Remote& remote, Memory& memory)
      : orders_(orders),
        remote_(remote),
        memory_(memory),
        server_(remote),
        dossier_(server_, remote, memory),
        continuity_(server_, remote, memory),
        bookmark_(memory.bookmark()),
        resumed_at_(bookmark_.audited) {
    if (orders.server_key) server_.insist_on_key(*orders.server_key);
    report_["extends"] = nullptr;
  }

  base::Json run() {
    try {
      examine();
    } catch (const BrokenLog& fault) {
      dossier_.add({found::kBrokenLog, fault.what()});
    } catch (const base::InputError& trouble) {
      // Failing to answer must not hide what has been found.
      if (dossier_.is_empty()) throw;
      report_["stoppedBy"] = trouble.what();
    }
    return conclude();
  }

 private:
  /// Returns whether all is well.
  bool note(const std::optional<Finding>& finding) {
    if (finding && finding->kind == found::kUnreadable) {
      unreadable_ = fmt::format("game {} can't be read, and may need a newer verifier: {}",
                                base::printable(finding->game_id), finding->detail);
    } else if (finding) {
      dossier_.add(*finding);
    }
    return !finding;
  }

  bool is_done() const { return orders_.stops_at_proof && dossier_.has_proof(); }

  void examine() {
    const Bookmark last = memory_.bookmark();
    if (!note(continuity_.follow_from_last_audit())) return;
    if (last.log_key == server_.current().key.text()) report_["extends"] = head_in(last.checkpoint).size;
    bookmark_ = memory_.bookmark();
    resumed_at_ = bookmark_.audited;

    compare_with_witnesses();
    follow_logs();
    if (is_done()) return;
    inquire();
    compare_with_seen();
    for (const std::string& id :
         memory_.pick_settled_games(resumed_at_, orders_.is_brief ? 0 : kSpotChecks)) {
      note(fetch_again(id, server_, remote_, memory_));
    }
    continuity_.accept(orders_.accepted_restarts);
    if (unreadable_) throw base::InputError(*unreadable_);
  }

  void compare_with_witnesses() {
    for (const std::string& checkpoint : orders_.witnessed) {
      if (server_.find(origin_in(checkpoint)) != nullptr) note(continuity_.hold_to(checkpoint));
    }
    if (orders_.policy == nullptr) return;
    const Quorum& quorum = quorum_.emplace(*orders_.policy, server_, remote_);
    if (!quorum.checkpoint().empty()) note(continuity_.hold_to(quorum.checkpoint()));
  }

  // The next stretch is fetched while this one is replayed.
  void follow_logs() {
    const auto fetch = [this](std::int64_t begin) {
      return std::async(std::launch::async,
                        [this, begin] { return remote_.stretch_from(begin, server_.log_at(begin)); });
    };
    const std::int64_t end = server_.current().end();
    if (bookmark_.audited == end) return;
    base::ProgressBar progress(end - bookmark_.audited, "entries");
    for (std::future<Stretch> next = fetch(bookmark_.audited); next.valid() && !is_done();) {
      const Stretch stretch = next.get();
      if (stretch.end < end) next = fetch(stretch.end);
      Bookmark moved = bookmark_;
      moved.audited = stretch.end;
      memory_.transact([&] {
        judge(stretch, server_.log_at(bookmark_.audited));
        memory_.keep(moved);
      });
      bookmark_ = std::move(moved);
      progress.advance(stretch.leaves.size());
    }
  }

  void judge(const Stretch& stretch, const ServedLog& log) {
    if (const auto changed =
            memory_.keep_leaves(log.key.name(), bookmark_.audited - log.first, stretch.leaves)) {
      dossier_.add({.kind = found::kAltered,
                    .detail = fmt::format("entry {} of {} isn't the one that was there before the restart",
                                          *changed, log.key.name()),
                    .leaves = {log.first + *changed},
                    .is_for_good = true});
    }
    // The others are of games that stay unsettled, and so are asked after.
    for (const Finding& finding : judge_games(stretch, log, memory_)) {
      if (finding.is_for_good) dossier_.add(finding);
    }
    if (quorum_) quorum_->weigh_stamps(stretch);
  }

  void inquire() {
    base::ProgressBar progress(memory_.count_unsettled_games(), "unfinished games");
    for (auto game = memory_.unsettled_game_after(std::nullopt); game;
         game = memory_.unsettled_game_after(game->id)) {
      if (const std::optional<std::int64_t> ended_by = game->ended_by) {
        judge_again(game->id, *ended_by);
      } else if (!orders_.is_brief) {
        const Inquiry inquiry = inquire_after(*game, server_, remote_);
        note(inquiry.finding);
        oldest_age_ms_ = std::max(oldest_age_ms_, inquiry.age_ms);
      }
      ++games_asked_after_;
      progress.advance();
    }
  }

  void judge_again(const std::string& game_id, std::int64_t ended_by) {
    const ServedLog& log = server_.log_at(ended_by);
    Stretch stretch{.leaves = {remote_.leaf_at(ended_by, log)}};
    const net::HttpResponse answer = remote_.game(game_id);
    if (answer.status == 200) stretch.proofs.emplace(ended_by, stretch.page.emplace(answer.body).root());
    memory_.transact([&] {
      for (const Finding& finding : judge_games(stretch, log, memory_)) note(finding);
    });
  }

  void compare_with_seen() {
    for (const Seen& seen : orders_.seen) {
      on_seen(seen, [&] {
        if (!seen.proof) return note(continuity_.hold_to(seen.checkpoint));
        return note(compare_with_log_in(seen.proof->root(), server_, continuity_)) &&
               look_for(seen.proof->root());
      });
    }
  }

  bool look_for(const base::JsonField& proof) {
    const std::optional<Finding> finding = look_for_in_log(proof, server_, remote_, memory_);
    if (!finding || !is_lost_in_restart(*finding, proof, continuity_)) return note(finding);
    report_["lostGames"].push_back(finding->game_id);
    return true;
  }

  base::Json conclude() {
    continuity_.write_to(report_, dossier_);
    if (quorum_) {
      if (const auto why = quorum_->shortfall(); why && dossier_.is_empty()) throw base::InputError(*why);
      report_["witnessing"] = quorum_->json();
    }
    dossier_.write_to(report_);
    report_["server"] = remote_.address();
    report_["logKey"] = server_.current().key.text();
    report_["vouchers"] = remote_.self_portrait()["vouchers"].value();
    report_["keyVouchedFor"] = orders_.server_key.has_value();
    report_["checkpoint"] = server_.current().checkpoint;
    report_["size"] = server_.current().head.size;
    report_["resumedAt"] = resumed_at_;
    report_["audited"] = bookmark_.audited;
    report_["openGames"] = {{"asked", games_asked_after_}, {"oldestAgeMs", oldest_age_ms_}};
    report_["figures"] =
        figures_of(memory_.counts(), [this](const std::string& id) { return memory_.rules(id); });
    return std::move(report_);
  }

  const Orders& orders_;
  Remote& remote_;
  Memory& memory_;
  Identity server_;
  Dossier dossier_;
  Continuity continuity_;
  std::optional<Quorum> quorum_;  ///< Only under a policy.
  Bookmark bookmark_;
  std::int64_t resumed_at_;
  std::int64_t games_asked_after_ = 0;
  base::Millis oldest_age_ms_ = 0;
  std::optional<std::string> unreadable_;
  base::Json report_;
};

}  // namespace

base::Json run_audit(const Orders& orders, Remote& remote, Memory& memory) {
  // Asking for a game has it put under a checkpoint, even if it has only just ended.
  for (const Seen& seen : orders.seen) {
    if (!seen.proof) continue;
    remote.game(
        on_seen(seen, [&proof = *seen.proof] { return proof.root()["result"]["body"]["gameId"].text(); }));
  }
  return Auditor(orders, remote, memory).run();
}

}  // namespace fairdelve::fairness::audit
