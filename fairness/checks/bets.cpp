// The checks that a stake stays as it was signed, and is paid as the multiplier says.

#include <set>

#include "base/text.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

void check_bets(const Evidence& evidence) {
  std::set<std::string> ids;
  const std::optional<Bet> first = evidence.bet_of(0);
  for (std::size_t seat = 0; seat < evidence.player_ids().size(); ++seat) {
    const std::optional<Bet> bet = evidence.bet_of(seat);
    if (!evidence.is_cancelled() && evidence.promise.seats[seat].bet != bet) {
      fail(Fault::false_bet, "the bet of seat {} isn't the one that was signed before its seed was known",
           seat + 1);
    }
    if (!bet && !first) continue;
    if (!bet || !first || bet->amount != first->amount || bet->currency != first->currency) {
      fail(Fault::false_bet, "seats 1 and {} have unequal stakes", seat + 1);
    }
    if (!is_amount(bet->amount)) {
      fail(Fault::false_bet, "the stake {} is no whole number from 1, of up to {} digits",
           base::quote(bet->amount), kMostAmountDigits);
    }
    if (!ids.insert(bet->id).second) fail(Fault::false_bet, "two seats hold one bet");
  }
}

void check_payouts(const Evidence& evidence) {
  const auto spell = [](const std::optional<std::string>& payout) {
    return payout ? base::quote(*payout) : "none";
  };
  for (std::size_t i = 0; i < evidence.result.seats.size(); ++i) {
    const SeatResult& seat = evidence.result.seats[i];
    const std::optional<Bet> bet = evidence.bet_of(i);
    const auto owed = bet ? std::optional(payout_of(bet->amount, seat.multiplier_milli)) : std::nullopt;
    if (seat.payout == owed) continue;
    fail(Fault::false_payout, "the result gives the payout{} as {}, and the stake and the multiplier give {}",
         evidence.rules().match ? fmt::format(" of seat {}", i + 1) : "", spell(seat.payout), spell(owed));
  }
}

}  // namespace fairdelve::fairness
