#include <algorithm>

#include "base/catching.hpp"
#include "base/error.hpp"
#include "base/wording.hpp"
#include "fairness/checks/record/durations.hpp"
#include "fairness/checks/record/opening.hpp"
#include "fairness/checks/record/play.hpp"
#include "fairness/checks/record/receipts.hpp"
#include "fairness/log/leaf.hpp"

namespace fairdelve::fairness {
namespace {

/// Picks a game's messages out of a record, and has each judged.
class RecordAudit {
 public:
  explicit RecordAudit(const Evidence& evidence)
      : evidence_(evidence),
        opening_(evidence),
        sent_(evidence.rules()),
        durations_(evidence, opening_, sent_) {}

  bool is_done() const { return durations_.is_over(); }

  void take(const RecordEntry& entry) {
    const std::string_view type = entry.message.text_at("type");
    durations_.note_time(entry);
    if (type == "welcome") opening_.take_welcome();
    if (entry.kind == RecordEntry::Kind::gap) {
      marks_its_gaps_ = true;
      sent_.set_gap(entry.message.boolean());
    } else if (entry.kind == RecordEntry::Kind::sent) {
      take_sent(type, entry);
    } else if (type == "game_over") {
      take_game_over(entry);
    } else if (type == "game_exiting") {
      take_exiting(entry);
    } else if (type == "fairness_offer") {
      opening_.take_offer(entry.message);
    } else if (type == "bet_ready") {
      opening_.take_bet(entry.message);
    } else if (type == "roster") {
      opening_.take_roster(entry.message);
    } else if (type == "game_start") {
      take_start(entry);
    } else if (has_begun()) {
      take_news(type, entry);
    }
  }

  std::string conclude(Report& report) {
    if (!has_begun()) fail(Fault::wrong_record, "the record is of another game");
    opening_.conclude(report.doubts);
    const int seat = opening_.seat();
    report.own_seat = seat;
    if (evidence_.is_cancelled()) {
      durations_.conclude(report.doubts);
      return "you were shown these statements";
    }
    play().play_out();
    if (evidence_.ended_from_outside == game::Outcome::forfeit && !durations_.could_have_idled_out()) {
      sent_.account_for_forfeit();
    }
    add_doubts(report.doubts);
    durations_.conclude(report.doubts);

    const std::size_t unseen = sent_.unseen_moves();
    std::string detail =
        fmt::format("{} true, and {} yours", base::counted(play().views(), "view"),
                    base::counted(evidence_.result.seats[seat].moves.size() - unseen, "move"));
    if (evidence_.rules().match) detail += fmt::format(" or silent, in seat {}", seat + 1);
    if (!opening_.has_offer()) {
      detail += "; it begins after the offer, so it can't show that the seed was yours";
    }
    if (unseen > 0) detail += fmt::format("; {} fell in a gap", base::counted(unseen, "more move"));
    if (sent_.has_unseen_forfeit()) detail += "; the forfeit fell in a gap";
    return detail;
  }

 private:
  const std::string& game_id() const { return evidence_.offer.game_id; }
  bool is_of_this_game(const base::JsonField& message) const {
    return message.text_at("gameId") == game_id();
  }
  bool has_begun() const { return opening_.has_begun() || durations_.has_started() || durations_.is_over(); }

  /// Spectating before the game, or playing after leaving it. What names this game is judged all the same.
  /// News of a watched game can cross the player's acceptance.
  bool is_elsewhere() const { return has_left_ || !durations_.has_started(); }

  void note_another_game() { was_shown_another_game_ = was_shown_another_game_ || opening_.has_accepted(); }

  /// The server can say this at will, so it excuses nothing in a record that marks its own gaps.
  void note_reconnection(const RecordEntry& entry) {
    sent_.set_gap(sent_.in_gap() || !marks_its_gaps_);
    durations_.note_reconnection(entry);
  }

  PlayAudit& play() {
    if (evidence_.is_cancelled()) {
      fail(Fault::false_statement, "you were shown play in a game that is said never to have begun");
    }
    if (!play_) play_.emplace(evidence_, opening_.seat(), sent_);
    return *play_;
  }

  void take_sent(std::string_view type, const RecordEntry& entry) {
    if (type == "seal" && is_of_this_game(entry.message)) opening_.take_seal(entry);
    if (type == "start" && is_of_this_game(entry.message)) opening_.take_reveal(entry);
    if (has_left_ || (!opening_.revealed_at() && !durations_.has_started())) return;
    if ((type == "player_move" || type == "forfeit") && was_shown_another_game_ &&
        !durations_.has_started()) {
      fail(Fault::false_statement, "you were shown another game in the place of this one");
    }
    if (type == "player_move") sent_.add_move(entry);
    if (type == "forfeit") sent_.add_forfeit(entry.steady_at);
    if (type == "match_leave") asked_to_leave_ = evidence_.rules().match && durations_.has_started();
  }

  void take_start(const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    const bool is_this_game = game_id_in(message, "gameProof") == game_id();
    const bool may_be_of_another = !opening_.has_accepted() || message.find("spectating");
    if (!is_this_game &&
        (!has_begun() || has_left_ || asked_to_leave_ || (may_be_of_another && is_elsewhere()))) {
      has_left_ = asked_to_leave_ || has_left_;
      note_another_game();
      return;
    }
    const auto flag = message.find("resumed");
    const bool resumed = flag && flag->boolean();
    if (resumed) note_reconnection(entry);
    // The player finished or left this game elsewhere, and began the next.
    if (!is_this_game && resumed && !evidence_.rules().match) {
      durations_.note_over(entry);
      return;
    }
    if (!is_this_game && resumed && sent_.in_gap()) {
      has_left_ = true;
      return;
    }
    opening_.take_start(message, resumed);
    if (const auto explored = message.find("explored")) play().take_explored(*explored);
    durations_.note_start(entry);
  }

  void take_news(std::string_view type, const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    if (type == "welcome") {
      note_reconnection(entry);
    } else if (type == "match_left") {
      has_left_ = has_left_ || asked_to_leave_;
    } else if (is_elsewhere() && !is_of_this_game(message)) {
      if (type == "game_update") note_another_game();
    } else if (type == "game_update") {
      if (!is_of_this_game(message)) {
        fail(Fault::false_statement, "{} is a view of another game", message.path());
      }
      if (!durations_.has_started()) {
        fail(Fault::out_of_order, "you were shown a view before the levels were committed to");
      }
      play().take_update(message);
    } else if (type == "game_event") {
      play().take_event(message);
    } else if (type == "match_standings" && is_of_this_game(message)) {
      play().take_standings(message);
    } else if (type == "game_race" && is_of_this_game(message)) {
      take_race(message["height"].integer());
    }
  }

  void take_race(std::int64_t raced) const {
    if (const std::optional<Block>& end = evidence_.result.end_block; end && end->height < raced) {
      fail(Fault::false_view, "you were told that you raced block {}, and block {} ended the game", raced,
           end->height);
    }
  }

  void take_exiting(const RecordEntry& entry) {
    if (!is_of_this_game(entry.message)) return;
    durations_.note_exiting(entry);
    if (const auto told = entry.message.find("multiplierMilli")) {
      promised_milli_ = std::max(promised_milli_, told->integer());
    }
  }

  void take_game_over(const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    if (!is_of_this_game(message)) return;
    // A client may leave out the copy of the proof.
    const auto proof = message.find("proof");
    if (proof && read_proof(*proof) != evidence_.proof) {
      fail(Fault::false_statement, "you were shown another ending");
    }
    opening_.take_seat(message);
    const SeatResult& own = evidence_.result.seats[opening_.seat()];
    const auto rank = message.find("rank");
    // Whoever has left a match may watch the rest, and is then told the winner's outcome.
    const bool is_watching = asked_to_leave_ && !message.find("seat");
    const std::string_view outcome = message.text_at("outcome");
    const bool is_true = outcome == own.outcome || (is_watching && outcome == outcome_of(evidence_.result));
    if (!is_true || (rank && rank->integer() != own.rank)) {
      fail(Fault::false_statement, "you were shown another ending");
    }
    if (!has_begun()) sent_.set_gap(true);  // The game ended while the player was away.
    durations_.note_over(entry);
  }

  void add_doubts(std::vector<std::string>& doubts) const {
    if (sent_.unseen_moves() > 0 || sent_.has_unseen_forfeit()) {
      doubts.emplace_back(
          "Part of the play fell in a gap of your record. Unless you played on elsewhere, the server "
          "invented it.");
    }
    if (play_ && play_->was_ignored()) {
      doubts.emplace_back(
          "For seconds on end your seat waited, though you sent steps that were open. Unless your network "
          "was slow, the server passed over them.");
    }
    if (const std::int64_t paid_milli = evidence_.result.seats.front().multiplier_milli;
        !evidence_.ended_from_outside && paid_milli < promised_milli_) {
      doubts.push_back(
          fmt::format("At your last move you were told a multiplier of {} thousandths, and got {}. Unless "
                      "the server found out "
                      "about an outage only afterwards, it inflated safeMs.",
                      promised_milli_, paid_milli));
    }
  }

  const Evidence& evidence_;
  OpeningAudit opening_;
  SentMoves sent_;
  DurationAudit durations_;
  std::optional<PlayAudit> play_;  ///< Once the seat is known.

  std::int64_t promised_milli_ = 0;
  bool marks_its_gaps_ = false;
  bool asked_to_leave_ = false;
  bool has_left_ = false;
  bool was_shown_another_game_ = false;  ///< After accepting this one.
};

}  // namespace

std::vector<RecordEntry> read_record(const base::JsonField& proof) {
  std::vector<RecordEntry> record;
  const auto entries = proof.find("record");
  if (!entries) return record;
  base::Millis steady_at = 0;
  std::optional<base::Millis> last_at;  // Nothing at the start and after a gap, where the clock says nothing.
  for (const base::JsonField& entry : entries->items()) {
    const base::Millis at = entry["at"].integer();
    const auto leap = entry.find("leap");
    const auto gap = entry.find("gap");
    if (last_at && !gap) steady_at += at - *last_at - (leap ? leap->integer(0) : 0);
    steady_at = std::clamp(steady_at, -base::kMaxSafeInteger, base::kMaxSafeInteger);
    last_at = gap ? std::nullopt : std::optional(at);
    if (const auto message = entry.find("sent")) {
      record.push_back({at, steady_at, RecordEntry::Kind::sent, *message});
    }
    if (const auto message = entry.find("received")) {
      record.push_back({at, steady_at, RecordEntry::Kind::received, *message});
    }
    if (gap) record.push_back({at, steady_at, RecordEntry::Kind::gap, *gap});
  }
  return record;
}

std::string check_record(const Evidence& evidence, std::span<const RecordEntry> record, Report& report) {
  RecordAudit audit(evidence);
  std::size_t receipts = 0;
  const auto malformed = base::failure_of<base::InputError>([&] {
    receipts = check_receipts(evidence, record, report.doubts);
    for (const RecordEntry& entry : record) {
      if (!audit.is_done()) audit.take(entry);
    }
  });
  if (malformed) fail(Fault::broken_message, "you were sent a broken message: {}", malformed->what());
  const std::string detail = audit.conclude(report);
  return receipts == 0
             ? detail
             : fmt::format("{}; the result keeps to {}", detail, base::counted(receipts, "receipt"));
}

}  // namespace fairdelve::fairness
