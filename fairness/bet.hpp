#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/json_writer.hpp"

namespace fairdelve::fairness {

inline constexpr std::size_t kMostAmountDigits = 30;

/// What a seat has at stake. An amount is text, since a double can't hold 30 digits.
struct Bet {
  std::string id;
  std::string amount;  ///< In the currency's smallest unit.
  std::string currency;

  friend bool operator==(const Bet&, const Bet&) = default;
};

/// Checks its shape alone. Nothing if the object has no `bet`.
std::optional<Bet> bet_in(const base::JsonField& holder);
/// Adds `bet` to the object, if there is one.
void add_bet(base::Json& holder, const std::optional<Bet>& bet);
/// The same for an open object, with the keys in canonical order.
void write_bet(base::JsonWriter& json, const std::optional<Bet>& bet);
void write_json(base::JsonWriter& json, const Bet& bet);

/// A whole number from 1, without a sign or a leading zero.
bool is_amount(std::string_view text);
/// floor(amount × multiplier_milli / 1000), for a multiplier of at least 0.
std::string payout_of(std::string_view amount, std::int64_t multiplier_milli);
/// Of two whole numbers of any length.
std::string sum_of(std::string_view left, std::string_view right);

}  // namespace fairdelve::fairness
