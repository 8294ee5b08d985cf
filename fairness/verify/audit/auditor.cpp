#include "fairness/verify/audit/auditor.hpp"

#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "fairness/log/figures.hpp"
#include "fairness/verify/audit/games.hpp"
#include "fairness/verify/audit/history.hpp"
#include "fairness/verify/audit/open_games.hpp"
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
        bookmark_(memory.bookmark()),
        resumed_at_(bookmark_.audited) {
    if (orders.server_key && !server_.vouchers.contains(*orders.server_key)) {
      throw base::InputError("--key doesn't vouch for its log, so this isn't the server that you mean");
    }
    report_["extends"] = nullptr;
  }

  base::Json run() {
    try {
      if (is_the_same_log() && extends_the_last()) {
        follow_log();
        inquire();
        compare_with_seen();
        for (const std::string& id : memory_.pick_settled_games(resumed_at_, kSpotChecks)) {
          note(fetch_again(id, server_, remote_, memory_));
        }
        if (unreadable_) throw base::InputError(*unreadable_);
      }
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

  bool is_the_same_log() {
    if (bookmark_.log_key.empty() || bookmark_.log_key == server_.log.text()) return true;
    if (bookmark_.address != remote_.address()) {
      throw base::InputError(
          fmt::format("--state is of another server, {}", base::printable(bookmark_.address)));
    }
    const base::Json before{{"earlierLogKey", bookmark_.log_key},
                            {"earlierVouchers", base::Json::parse(bookmark_.vouchers_json)},
                            {"earlier", bookmark_.checkpoint}};
    return note(Finding{.kind = found::kReplaced,
                        .detail = "it has put another log in place of the one that was audited",
                        .evidence_json = before.dump()});
  }

  bool extends_the_last() {
    if (!bookmark_.checkpoint.empty()) {
      if (!note(compare_histories(bookmark_.checkpoint, server_.checkpoint, remote_))) return false;
      report_["extends"] = head_in(bookmark_.checkpoint).size;
    }
    bookmark_ = {remote_.address(), server_.log.text(), remote_.self_portrait()["vouchers"].dump(),
                 server_.checkpoint, bookmark_.audited};
    memory_.keep(bookmark_);
    return true;
  }

  // The next stretch is fetched while this one is replayed.
  void follow_log() {
    const auto fetch = [this](std::int64_t begin) {
      return std::async(std::launch::async,
                        [this, begin] { return remote_.stretch_from(begin, server_.head); });
    };
    if (bookmark_.audited == server_.head.size) return;
    base::ProgressBar progress(server_.head.size - bookmark_.audited, "entries");
    for (std::future<Stretch> next = fetch(bookmark_.audited); next.valid();) {
      const Stretch stretch = next.get();
      if (stretch.end < server_.head.size) next = fetch(stretch.end);
      Bookmark moved = bookmark_;
      moved.audited = stretch.end;
      memory_.transact([&] {
        // The others are of games that stay unsettled, and so are asked after.
        for (const Finding& finding : judge_games(stretch, memory_)) {
          if (finding.is_for_good) dossier_.add(finding);
        }
        memory_.keep(moved);
      });
      bookmark_ = std::move(moved);
      progress.advance(stretch.leaves.size());
    }
  }

  void inquire() {
    base::ProgressBar progress(memory_.count_unsettled_games(), "unfinished games");
    for (auto game = memory_.unsettled_game_after(std::nullopt); game;
         game = memory_.unsettled_game_after(game->id)) {
      if (const std::optional<std::int64_t> ended_by = game->ended_by) {
        judge_again(game->id, *ended_by);
      } else {
        const Inquiry inquiry = inquire_after(*game, server_, remote_);
        note(inquiry.finding);
        oldest_age_ms_ = std::max(oldest_age_ms_, inquiry.age_ms);
      }
      ++games_asked_after_;
      progress.advance();
    }
  }

  void judge_again(const std::string& game_id, std::int64_t ended_by) {
    Stretch stretch{.leaves = {remote_.leaf_at(ended_by, server_.head)}};
    const net::HttpResponse answer = remote_.game(game_id);
    if (answer.status == 200) stretch.proofs.emplace(ended_by, stretch.page.emplace(answer.body).root());
    memory_.transact([&] {
      for (const Finding& finding : judge_games(stretch, memory_)) note(finding);
    });
  }

  void compare_with_seen() {
    for (const Seen& seen : orders_.seen) {
      on_seen(seen, [&] {
        if (!seen.proof) {
          return note(
              compare_histories(server_.log.own_part_of(seen.checkpoint), server_.checkpoint, remote_));
        }
        return note(compare_with_log_in(seen.proof->root(), server_, remote_)) &&
               note(look_for_in_log(seen.proof->root(), server_, remote_, memory_));
      });
    }
  }

  base::Json conclude() {
    dossier_.write_to(report_);
    report_["server"] = remote_.address();
    report_["logKey"] = server_.log.text();
    report_["vouchers"] = remote_.self_portrait()["vouchers"].value();
    report_["keyVouchedFor"] = orders_.server_key.has_value();
    report_["checkpoint"] = server_.checkpoint;
    report_["size"] = server_.head.size;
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
