#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "fairness/checks/checks.hpp"
#include "fairness/wording.hpp"
#include "game/view.hpp"
#include "game/view_json.hpp"

namespace fairdelve::fairness {
namespace {

/// For the two clocks' drift and rounding.
constexpr base::Millis kSlackMs = 1000;

/// What the player's clock says of a moment that the server timed.
struct Window {
  std::optional<base::Millis> earliest;
  std::optional<base::Millis> latest;
};

std::string_view game_id_in(const base::JsonField& message, std::string_view statement) {
  const auto found = message.find(statement);
  const auto body = found ? found->find("body") : std::nullopt;
  return body ? body->text_at("gameId") : std::string_view();
}

/// Reads a record beside the replay of its game. Only what the player sent before an answer can explain it.
class RecordAudit {
 public:
  explicit RecordAudit(const Evidence& evidence)
      : evidence_(evidence), replay_(evidence.begin_replay()), view_(view_of(replay_.engine(), 0)) {
    explored_.add(view_);
  }

  bool is_done() const { return end_.latest.has_value(); }

  void take(const RecordEntry& entry) {
    const std::string_view type = entry.message.text_at("type");
    if (entry.kind == RecordEntry::Kind::gap) {
      marks_its_gaps_ = true;
      in_gap_ = entry.message.boolean();
    } else if (entry.kind == RecordEntry::Kind::sent) {
      take_sent(type, entry);
    } else if (type == "fairness_offer") {
      take_offer(entry.message);
    } else if (type == "game_start") {
      take_start(entry);
    } else if (type == "game_over") {
      take_game_over(entry);
    } else if (!has_begun()) {
      return;  // It is from before this game.
    } else if (type == "welcome") {
      note_reconnection();
    } else if (type == "game_update") {
      take_update(entry.message);
    } else if (type == "game_event") {
      take_event(entry.message);
    } else if (type == "game_race") {
      take_race(entry.message);
    }
  }

  std::string conclude() {
    if (!has_begun()) fail("the record is of another game");
    if (has_offer_ && !start_.earliest) fail("the game's client seed isn't one that you sent");
    advance_to(static_cast<int>(evidence_.seat().moves.size()));
    if (evidence_.claims(game::Outcome::forfeit)) account_for_forfeit();
    check_duration();

    std::string detail = fmt::format("{} true, and {} yours", counted(views_, "view"),
                                     counted(evidence_.seat().moves.size() - unseen_moves_, "move"));
    if (!has_offer_) detail += "; it begins after the offer, so it can't show that the seed was yours";
    if (unseen_moves_ > 0) detail += fmt::format("; {} fell in a gap", counted(unseen_moves_, "more move"));
    if (unseen_forfeit_) detail += "; the forfeit fell in a gap";
    return detail;
  }

  std::vector<std::string> doubts() const {
    std::vector<std::string> doubts;
    if (unseen_moves_ > 0 || unseen_forfeit_) {
      doubts.emplace_back(
          "Part of the play fell in a gap of your record. Unless you played on elsewhere, the server "
          "invented it.");
    }
    if (!end_.latest) {
      doubts.emplace_back(
          "Your record doesn't say when you learnt the result, so the game may have been cut short.");
    }
    return doubts;
  }

 private:
  /// The server can say this at will, so it excuses nothing in a record that marks its own gaps.
  void note_reconnection() { in_gap_ = in_gap_ || !marks_its_gaps_; }

  const std::string& game_id() const { return evidence_.offer.game_id; }
  bool has_begun() const { return has_offer_ || start_.latest || end_.latest; }

  void take_sent(std::string_view type, const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    if (type == "start" && message.text_at("gameId") == game_id()) {
      if (!has_begun()) fail("your seed was sent before the offer came");
      const bool is_the_seed = message.text_at("clientSeed") == evidence_.promise.seats.front().client_seed;
      if (is_the_seed && !start_.earliest && !start_.latest) start_.earliest = entry.at;
    } else if (!start_.earliest && !start_.latest) {
      return;
    } else if (type == "player_move") {
      const auto turn = message.find("turn");
      const auto move = game::move_named(message.text_at("direction"));
      if (turn && turn->is_integer() && move) sent_at_.try_emplace({turn->integer(), *move}, entry.at);
    } else if (type == "forfeit") {
      forfeits_at_.push_back(entry.at);
    }
  }

  void take_offer(const base::JsonField& message) {
    if (game_id_in(message, "offer") != game_id()) return;
    expect_the_offer(message["offer"]);
    has_offer_ = true;
  }

  void expect_the_offer(const base::JsonField& shown) const {
    if (read_statement(shown) != evidence_.proof.offer) fail("you were shown another offer");
  }

  void take_start(const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    const bool is_this_game = game_id_in(message, "gameProof") == game_id();
    if (!is_this_game && !has_begun()) return;
    const auto flag = message.find("resumed");
    const bool resumed = flag && flag->boolean();
    if (resumed) note_reconnection();
    if (!is_this_game && resumed) {
      end_.latest = entry.at;  // The player finished this game elsewhere, and began the next.
      return;
    }
    if (read_statement(message["gameProof"]) != evidence_.proof.game_proof) {
      fail("you were shown another gameProof");
    }
    if (!has_offer_ && !resumed) fail("the record doesn't hold this game's offer");
    if (const auto offer = message.find("offer")) expect_the_offer(*offer);
    if (const auto explored = message.find("explored")) told_explored_ = game::read_explored(*explored);
    if (!start_.latest) start_.latest = entry.at;
  }

  void take_race(const base::JsonField& message) const {
    const std::optional<Block>& end = evidence_.result.end_block;
    if (message.text_at("gameId") != game_id() || !end) return;
    const std::int64_t ending = end->height;
    const std::int64_t raced = message["height"].integer();
    if (ending < raced) {
      fail("you were told that you raced block {}, and block {} ended the game", raced, ending);
    }
  }

  void take_update(const base::JsonField& message) {
    if (message.text_at("gameId") != game_id()) fail("{} is a view of another game", message.path());
    if (!start_.latest) fail("you were shown a view before the levels were committed to");
    const game::SeatView told = game::read_view(message);
    if (told.turn < view_.turn) fail("the game went back from turn {} to {}", view_.turn, told.turn);
    if (told.turn > std::ssize(evidence_.seat().moves)) {
      fail("you were shown turn {}, and the result has {}", told.turn,
           counted(evidence_.seat().moves.size(), "move"));
    }
    advance_to(told.turn);
    if (told != view_) fail("the view that you were shown at turn {} is false", told.turn);
    if (told_explored_ && !told_explored_->shows_the_same_as(explored_)) {
      fail("the explored map that you were shown at turn {} is false", told.turn);
    }
    told_explored_.reset();
    in_gap_ = false;
    ++views_;
  }

  void take_event(const base::JsonField& message) const {
    const bool happened = std::ranges::any_of(events_, [&message](const game::Event& event) {
      return name_of(event.kind) == message.text_at("event") && event.depth == message["depth"].integer();
    });
    if (!happened || message["maxDepth"].integer() != view_.max_depth) {
      fail("you were told of an event at turn {} that didn't happen", view_.turn);
    }
  }

  void take_game_over(const RecordEntry& entry) {
    const base::JsonField& message = entry.message;
    if (message.text_at("gameId") != game_id()) return;
    // A client may leave out the copy of the proof.
    const auto proof = message.find("proof");
    if (message.text_at("outcome") != evidence_.seat().outcome ||
        (proof && read_proof(*proof) != evidence_.proof)) {
      fail("you were shown another ending");
    }
    if (!has_begun()) in_gap_ = true;  // The game ended while the player was away.
    end_.latest = entry.at;
  }

  void advance_to(int turn) {
    while (view_.turn < turn) {
      const auto move = static_cast<game::Move>(evidence_.seat().moves[view_.turn]);
      if (const auto sent = sent_at_.find({view_.turn, move}); sent != sent_at_.end()) {
        note_played(sent->second);
      } else if (in_gap_) {
        ++unseen_moves_;
      } else {
        fail("move {} is {}, which you didn't send", view_.turn + 1, name_of(move));
      }
      events_ = replay_.play_next_turn();
      view_ = view_of(replay_.engine(), 0);
      explored_.add(view_);
    }
  }

  /// In a gap, the same command may have come from elsewhere long before this copy, so its time says nothing.
  void note_played(base::Millis sent_at) {
    if (in_gap_) return;
    end_.earliest = std::max(end_.earliest.value_or(sent_at), sent_at);
  }

  void account_for_forfeit() {
    if (could_have_idled_out()) return;
    // A forfeit that was refused is void once the player has played on.
    const auto forfeit =
        std::ranges::find_if(forfeits_at_, [this](base::Millis at) { return at >= end_.earliest; });
    if (forfeit != forfeits_at_.end()) {
      note_played(*forfeit);
    } else if (in_gap_) {
      unseen_forfeit_ = true;
    } else {
      fail("the game is forfeit, and you neither gave up nor sat out its idle limit");
    }
  }

  bool could_have_idled_out() const {
    const game::Rules& rules = evidence_.rules();
    const base::Millis active_ms = end_.earliest && start_.latest ? *end_.earliest - *start_.latest : 0;
    return rules.block_source == game::BlockSource::none &&
           evidence_.duration_ms() - std::max<base::Millis>(0, active_ms - kSlackMs) >= rules.idle_limit_ms;
  }

  void check_duration() const {
    const base::Millis signed_ms = evidence_.duration_ms();
    if (start_.earliest && end_.latest && signed_ms > *end_.latest - *start_.earliest + kSlackMs) {
      fail("the game is signed as lasting {}, and by your clock it lasted at most {}", seconds(signed_ms),
           seconds(*end_.latest - *start_.earliest));
    }
    if (start_.latest && end_.earliest && signed_ms < *end_.earliest - *start_.latest - kSlackMs) {
      fail("the game is signed as lasting {}, and by your clock it lasted at least {}", seconds(signed_ms),
           seconds(*end_.earliest - *start_.latest));
    }
  }

  const Evidence& evidence_;
  Replay replay_;
  game::SeatView view_;
  game::Explored explored_;
  std::vector<game::Event> events_;  ///< Of the turn that led to `view_`.

  bool has_offer_ = false;
  Window start_;
  Window end_;
  std::map<std::pair<std::int64_t, game::Move>, base::Millis> sent_at_;  ///< By turn and move.
  std::vector<base::Millis> forfeits_at_;
  std::optional<game::Explored> told_explored_;

  /// Since a reconnection, the player may have played on from elsewhere.
  bool in_gap_ = false;
  bool marks_its_gaps_ = false;
  std::size_t unseen_moves_ = 0;
  bool unseen_forfeit_ = false;
  std::size_t views_ = 0;
};

}  // namespace

std::vector<RecordEntry> read_record(const base::JsonField& proof) {
  std::vector<RecordEntry> record;
  const auto entries = proof.find("record");
  if (!entries) return record;
  for (const base::JsonField& entry : entries->items()) {
    const base::Millis at = entry["at"].integer();
    if (const auto sent = entry.find("sent")) record.push_back({at, RecordEntry::Kind::sent, *sent});
    if (const auto received = entry.find("received")) {
      record.push_back({at, RecordEntry::Kind::received, *received});
    }
    if (const auto gap = entry.find("gap")) record.push_back({at, RecordEntry::Kind::gap, *gap});
  }
  return record;
}

std::string check_record(const Evidence& evidence, std::span<const RecordEntry> record,
                         std::vector<std::string>& doubts) {
  RecordAudit audit(evidence);
  try {
    for (const RecordEntry& entry : record) {
      if (!audit.is_done()) audit.take(entry);
    }
  } catch (const base::InputError& malformed) {
    fail("you were sent a broken message: {}", malformed.what());
  }
  std::string detail = audit.conclude();
  doubts = audit.doubts();
  return detail;
}

}  // namespace fairdelve::fairness
