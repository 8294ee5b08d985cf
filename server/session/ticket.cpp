#include "server/session/ticket.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/store/operator_rows.hpp"
#include "server/store/player.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kLongestLifeMs = 3'600'000;
/// For a site whose clock is ahead.
constexpr base::Millis kClockSlackMs = 60'000;
constexpr std::size_t kMostIdBytes = 64;
constexpr std::size_t kMostCurrencyBytes = 16;
constexpr std::string_view kIdLetters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:@|";

std::string decoded(std::string_view part) {
  std::optional<std::string> bytes = base::from_base64url(part);
  if (!bytes) throw base::InputError("it is no JSON Web Token");
  return std::move(*bytes);
}

base::JsonDocument signed_claims(std::string_view ticket, std::string_view secret) {
  if (std::ranges::count(ticket, '.') != 2) throw base::InputError("it is no JSON Web Token");
  const std::string_view signed_part = ticket.substr(0, ticket.rfind('.'));
  const base::Bytes32 tag = base::hmac_sha256(base::bytes_of(secret), signed_part);
  if (!base::secrets_equal(decoded(ticket.substr(signed_part.size() + 1)), base::text_of(tag))) {
    throw base::InputError("it isn't signed with this server's secret under HS256");
  }
  const std::size_t dot = signed_part.find('.');
  const base::JsonDocument header(decoded(signed_part.substr(0, dot)));
  if (header.root()["alg"].text() != "HS256") header.root()["alg"].reject("HS256");
  if (const auto critical = header.root().find("crit")) {
    critical->reject("left out, since no extension is known");
  }
  return base::JsonDocument(decoded(signed_part.substr(dot + 1)));
}

/// A number of seconds, which may have a fraction.
base::Millis time_in(const base::JsonField& field) {
  constexpr auto kFarthest = static_cast<double>(base::kMaxSafeInteger);
  if (!field.value().is_number()) field.reject("a number of seconds");
  return static_cast<base::Millis>(std::clamp(field.value().get<double>() * 1000, -kFarthest, kFarthest));
}

const std::string& id_in(const base::JsonField& field) {
  if (!is_id(field.text())) field.reject("1 to 64 letters, digits and marks of -_.:@|");
  return field.text();
}

void check_audience(const base::JsonField& claims, const std::string& audience) {
  const base::JsonField named = claims["aud"];
  const std::vector<base::JsonField> all = named.is_text() ? std::vector{named} : named.items();
  if (std::ranges::none_of(all, [&](const base::JsonField& each) { return each.text() == audience; })) {
    named.reject("this server's TICKET_AUDIENCE");
  }
}

Wager wager_in(const base::JsonField& claims) {
  const base::JsonField bet = claims["bet"];
  Wager wager{.bet = {id_in(bet["id"]), bet["amount"].text(), bet["currency"].text()},
              .issued_at = time_in(claims["iat"]),
              .expires_at = time_in(claims["exp"])};
  if (!fairness::is_amount(wager.bet.amount)) {
    bet["amount"].reject(fmt::format("a whole number from 1, of up to {} digits with no 0 in front",
                                     fairness::kMostAmountDigits));
  }
  const std::string& currency = wager.bet.currency;
  if (currency.empty() || currency.size() > kMostCurrencyBytes || !base::is_plain_text(currency) ||
      currency.find(' ') != std::string::npos) {
    bet["currency"].reject(fmt::format("1 to {} bytes, without spaces", kMostCurrencyBytes));
  }
  if (const auto mode = bet.find("mode")) wager.mode = id_in(*mode);
  if (const auto generator = bet.find("generator")) wager.generator = id_in(*generator);
  return wager;
}

}  // namespace

Ticket read_ticket(std::string_view text, const TicketPolicy& policy) {
  if (policy.secret.empty()) throw base::InputError("this server takes no tickets");
  const base::JsonDocument document = signed_claims(text, policy.secret);
  const base::JsonField claims = document.root();
  if (!policy.audience.empty()) check_audience(claims, policy.audience);
  Ticket ticket{.expires_at = time_in(claims["exp"])};
  ticket.player_id = id_in(claims["sub"]);
  if (const auto begins = claims.find("nbf")) ticket.begins_at = time_in(*begins);
  if (const auto name = claims.find("playerName")) {
    ticket.name = name->text();
    check_name(*ticket.name, "playerName");
  }
  if (claims.find("bet")) ticket.wager = std::make_shared<Wager>(wager_in(claims));
  return ticket;
}

void check_times(const Ticket& ticket, base::Millis now, base::Millis bets_known_from) {
  if (ticket.expires_at <= now) throw base::InputError("it has expired");
  if (ticket.expires_at > now + kLongestLifeMs + kClockSlackMs) {
    throw base::InputError("exp must be in seconds, and at most an hour away");
  }
  if (ticket.begins_at > now + kClockSlackMs) throw base::InputError("it isn't good yet");
  if (!ticket.wager) return;
  // Or it could pass for one from after a restore.
  if (ticket.wager->issued_at >= now + kBetClockSlackMs) {
    throw base::InputError("its iat is in the future, so the site's clock or the server's is wrong");
  }
  if (ticket.wager->issued_at < bets_known_from) {
    throw base::InputError("it is from before the server was restored from a backup");
  }
}

bool is_id(std::string_view text) {
  return !text.empty() && text.size() <= kMostIdBytes &&
         text.find_first_not_of(kIdLetters) == std::string_view::npos;
}

}  // namespace fairdelve::server
