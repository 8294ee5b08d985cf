#include "fairness/checks/record/opening.hpp"

#include <algorithm>

#include "fairness/seeds.hpp"

namespace fairdelve::fairness {

std::string_view game_id_in(const base::JsonField& message, std::string_view statement) {
  const auto found = message.find(statement);
  const auto body = found ? found->find("body") : std::nullopt;
  return body ? body->text_at("gameId") : std::string_view();
}

void OpeningAudit::take_offer(const base::JsonField& message) {
  if (!is_about_the_game(message, "offer")) return;
  expect_the_statements(message);
  has_offer_ = true;
}

void OpeningAudit::take_bet(const base::JsonField& message) {
  if (has_roster_ || has_start_) return;
  was_told_bet_ = true;
  bet_ = bet_in(message);
}

void OpeningAudit::take_welcome() {
  if (!sealed_at_) was_told_bet_ = false;
}

void OpeningAudit::take_seal(const RecordEntry& entry) {
  if (!evidence_.roster || !has_offer_ || sealed_at_) return;
  const std::vector<SealedSeat>& seats = evidence_.roster->seats;
  const auto own = std::ranges::find(seats, entry.message.text_at("seedHash"), &SealedSeat::seed_hash);
  if (own == seats.end()) return;
  sealed_at_ = entry.at;
  seat_ = static_cast<int>(own - seats.begin());
}

void OpeningAudit::take_roster(const base::JsonField& message) {
  if (!is_about_the_game(message, "roster")) {
    if (!sealed_at_) was_told_bet_ = false;  // That game has spent it.
    return;
  }
  expect_the_statements(message);
  take_seat(message);
  has_roster_ = true;
}

void OpeningAudit::take_reveal(const RecordEntry& entry) {
  if (!has_begun() && !has_start_) fail(Fault::out_of_order, "your seed was sent before the offer came");
  if (revealed_at_ || has_start_) return;
  const std::string_view seed = entry.message.text_at("clientSeed");
  if (const std::optional<Roster>& roster = evidence_.roster) {
    const SealedSeat& own = roster->seats[seat()];
    if (seal_of(roster->offer_hash, own.player_id, seed) != own.seed_hash) return;
    revealed_early_ = !has_roster_;
  } else if (seed != evidence_.promise.seats.front().client_seed) {
    return;
  }
  revealed_at_ = entry.at;
}

void OpeningAudit::take_start(const base::JsonField& message, bool resumed) {
  if (read_statement(message["gameProof"]) != evidence_.proof.game_proof) {
    fail(Fault::false_statement, "you were shown another gameProof");
  }
  if (!has_begun() && !resumed) fail(Fault::wrong_record, "the record doesn't hold this game's offer");
  expect_the_statements(message);
  take_seat(message);
  has_start_ = true;
}

void OpeningAudit::take_seat(const base::JsonField& message) {
  const auto told = message.find("seat");
  if (!told) return;
  const int seat = told->small_integer(0, static_cast<int>(evidence_.player_ids().size()) - 1);
  if (seat_ && seat_ != seat) {
    fail(Fault::false_statement, "you were told that your seat is {}, and it is {}", seat + 1, *seat_ + 1);
  }
  seat_ = seat;
}

void OpeningAudit::conclude(std::vector<std::string>& doubts) const {
  if (has_offer_ && !revealed_at_ && !evidence_.is_cancelled()) {
    fail(Fault::invented_seed, "the game's client seed isn't one that you sent");
  }
  if (was_told_bet_ && sealed_at_ && evidence_.bet_of(seat()) != bet_) {
    fail(Fault::false_bet, "the roster doesn't hold the bet that you made");
  }
  if (revealed_early_) {
    doubts.emplace_back("You sent your seed before the roster came, so its seal bound nobody.");
  }
  if (revealed_at_ && std::ranges::count(evidence_.result.missing, seat()) > 0) {
    doubts.emplace_back(
        "You are blamed for a seed that you sent. Unless it was late or lost, the server saw the map and "
        "backed out.");
  }
}

int OpeningAudit::seat() const {
  if (has_offer_ && evidence_.roster && !sealed_at_) {
    fail(Fault::invented_seed, "the roster doesn't hold a seal that you sent");
  }
  if (!seat_ && evidence_.rules().match) {
    fail(Fault::wrong_record, "the record doesn't say which seat was yours");
  }
  return seat_.value_or(0);
}

void OpeningAudit::expect_the_statements(const base::JsonField& message) const {
  if (const auto offer = message.find("offer"); offer && read_statement(*offer) != evidence_.proof.offer) {
    fail(Fault::false_statement, "you were shown another offer");
  }
  if (const auto roster = message.find("roster");
      roster && read_statement(*roster) != evidence_.proof.roster) {
    fail(Fault::false_statement, "you were shown another roster");
  }
}

bool OpeningAudit::is_about_the_game(const base::JsonField& message, std::string_view statement) const {
  return game_id_in(message, statement) == evidence_.offer.game_id;
}

}  // namespace fairdelve::fairness
