#include "fairness/bet.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace fairdelve::fairness {
namespace {

constexpr std::size_t kDigitsOfMilli = 3;

/// Counted from the last. 0 past the first.
int digit_of(std::string_view number, std::size_t place) {
  return place < number.size() ? number[number.size() - 1 - place] - '0' : 0;
}

/// Adds up as on paper. `column` gives what each of that many places holds before any carry.
template <class Column>
std::string carried(std::size_t places, Column column) {
  std::string digits;
  std::int64_t carry = 0;
  for (std::size_t place = 0; place < places || carry > 0; ++place) {
    carry += column(place);
    digits += static_cast<char>('0' + (carry % 10));
    carry /= 10;
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  std::ranges::reverse(digits);
  return digits;
}

}  // namespace

std::optional<Bet> bet_in(const base::JsonField& holder) {
  const std::optional<base::JsonField> bet = holder.find("bet");
  if (!bet) return std::nullopt;
  return Bet{(*bet)["id"].text(), (*bet)["amount"].text(), (*bet)["currency"].text()};
}

void add_bet(base::Json& holder, const std::optional<Bet>& bet) {
  if (bet) holder["bet"] = {{"id", bet->id}, {"amount", bet->amount}, {"currency", bet->currency}};
}

void write_bet(base::JsonWriter& json, const std::optional<Bet>& bet) {
  if (!bet) return;
  json.key("bet").open_object().member("amount", bet->amount).member("currency", bet->currency);
  json.member("id", bet->id).close_object();
}

void write_json(base::JsonWriter& json, const Bet& bet) {
  json.open_object().member("id", bet.id).member("amount", bet.amount).member("currency", bet.currency);
  json.close_object();
}

bool is_amount(std::string_view text) {
  return !text.empty() && text.size() <= kMostAmountDigits && text.front() != '0' &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string payout_of(std::string_view amount, std::int64_t multiplier_milli) {
  const std::string product =
      carried(amount.size(), [&](std::size_t place) { return digit_of(amount, place) * multiplier_milli; });
  return product.size() > kDigitsOfMilli ? product.substr(0, product.size() - kDigitsOfMilli) : "0";
}

std::string sum_of(std::string_view left, std::string_view right) {
  const std::string sum = carried(std::max(left.size(), right.size()), [&](std::size_t place) {
    return digit_of(left, place) + digit_of(right, place);
  });
  return sum.empty() ? "0" : sum;
}

}  // namespace fairdelve::fairness
