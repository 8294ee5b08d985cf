#include "server/console/reports.hpp"

#include <set>

#include <fmt/chrono.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/http/responses.hpp"
#include "net/url/query.hpp"

namespace fairdelve::server {
namespace {

constexpr std::int64_t kUsualDays = 31;
constexpr std::int64_t kMostDays = 3660;

net::HttpResponse unknown(std::string_view what) {
  return net::respond::refusal("/api/", 404, "not_found",
                               fmt::format("There is no record of that {}.", what));
}

net::HttpResponse closed(base::JsonWriter& json) {
  return net::respond::json(json.close_object().text());
}

void write_bet(base::JsonWriter& json, const BetRow& row) {
  json.member("id", row.bet.id).member("amount", row.bet.amount).member("currency", row.bet.currency);
  json.member("playerId", row.player_id).member("spentAt", row.spent_at).member_if_any("payout", row.payout);
  write_state(json, row);
}

template <class Item, class Write>
void write_objects(base::JsonWriter& json, std::string_view name, const Item& items, Write write) {
  json.key(name).open_list();
  for (const auto& item : items) {
    write(json.open_object(), item);
    json.close_object();
  }
  json.close_list();
}

void write_online(base::JsonWriter& json, const std::vector<std::string>& rolls) {
  std::int64_t count = 0;
  std::set<std::string> players;
  for (const std::string& text : rolls) {
    const base::JsonDocument roll(text);
    count += roll.root()["count"].integer();
    for (const base::JsonField& id : roll.root()["players"].items()) players.insert(id.text());
  }
  json.key("online").open_object().member("count", count).list("players", players).close_object();
}

Listing status_report(const Registry& registry, const std::function<std::string()>& own_roll) {
  return {ask::Overview{}, [&registry, own_roll](const ask::Overview::Answer& found) {
            const std::shared_ptr<const OrdersInForce> orders = registry.orders.in_force();
            base::JsonWriter json;
            json.open_object().member("paused", orders->is_paused);
            write_online(json, found.rolls.empty() ? std::vector{own_roll()} : found.rolls);
            write_objects(json, "bans", orders->bans, [](base::JsonWriter& row, const auto& ban) {
              row.member("playerId", ban.first).member("note", ban.second);
            });
            write_objects(json, "actions", found.orders, [](base::JsonWriter& row, const Order& order) {
              row.member("at", order.at).member("action", order.kind).member("subject", order.subject);
              row.member("note", order.note).member("address", order.address);
            });
            return closed(json);
          }};
}

Listing player_report(const std::string& id, const Registry& registry) {
  return {ask::FileOnPlayer{id}, [id, &registry](const ask::FileOnPlayer::Answer& found) {
            const bool is_banned = registry.orders.in_force()->bans.contains(id);
            if (!found.player && found.bets.empty() && !is_banned) return unknown("player");
            base::JsonWriter json;
            write_player(json.open_object(), found.player.value_or(Player{id}));
            write_objects(json.member("banned", is_banned), "bets", found.bets, write_bet);
            return closed(json);
          }};
}

void write_seats(base::JsonWriter& json, const FoundGame& game) {
  const fairness::Proof proof =
      game.finished ? fairness::read_proof(base::JsonDocument(game.finished->proof_json).root())
                    : game.opening;
  const base::JsonDocument opening(
      proof.game_proof.value_or(proof.roster.value_or(fairness::Statement{})).body);
  json.member("startedAt", opening.root()[proof.game_proof ? "startedAt" : "sealedAt"].integer());
  if (game.finished) {
    json.member("endedAt", game.finished->ended_at).member("outcome", game.finished->outcome);
  }
  write_objects(json, "seats", opening.root()["seats"].items(),
                [](base::JsonWriter& row, const base::JsonField& seat) {
                  row.member("playerId", seat["playerId"].text());
                });
}

Listing game_report(const std::string& id) {
  return {ask::FileOnGame{id}, [id](const ask::FileOnGame::Answer& found) {
            if (!found.game && !found.is_dropped) return unknown("game");
            base::JsonWriter json;
            json.open_object().member("gameId", id);
            if (found.game) {
              write_seats(json.member("state", found.game->finished ? "finished" : "live"), *found.game);
            } else {
              json.member("state", "dropped");
            }
            write_objects(json, "bets", found.bets, write_bet);
            write_objects(json, "incidents", found.incidents,
                          [](base::JsonWriter& row, const Incident& incident) {
                            row.member("kind", incident.kind).member("at", incident.at);
                            row.member_if_any("seat", incident.seat).member_if_any("until", incident.until);
                          });
            return closed(json);
          }};
}

Listing bet_report(const std::string& id) {
  return {ask::Bets{{id}}, [](const ask::Bets::Answer& found) {
            if (found.bets.empty()) return unknown("bet");
            base::JsonWriter json;
            write_bet(json.open_object(), found.bets.front());
            return closed(json);
          }};
}

Listing totals_report(std::string_view query, base::Millis now) {
  const net::Query parameters = net::parse_query(query);
  const auto asked = parameters.find("days");
  const auto days = asked == parameters.end() ? kUsualDays : base::parse_integer(asked->second, 1, kMostDays);
  if (!days) throw base::InputError(fmt::format("days must be from 1 to {}", kMostDays));
  return {ask::DayTotals{(now / kMsPerDay) - *days + 1}, [](const std::vector<DayTotal>& totals) {
            base::JsonWriter json;
            write_objects(
                json.open_object(), "days", totals, [](base::JsonWriter& row, const DayTotal& total) {
                  row.member("day", fmt::format("{:%F}", fmt::gmtime(total.day * kMsPerDay / 1000)));
                  row.member("currency", total.currency).member("bets", total.bets);
                  row.member("stakes", total.stakes).member("payouts", total.payouts);
                });
            return closed(json);
          }};
}

}  // namespace

std::optional<Listing> report_at(std::string_view path, std::string_view query, const Registry& registry,
                                 const std::function<std::string()>& own_roll, base::Millis now) {
  if (path == "status") return status_report(registry, own_roll);
  if (path == "totals") return totals_report(query, now);
  if (base::take_prefix(path, "players/")) return player_report(net::percent_decoded(path), registry);
  if (base::take_prefix(path, "games/")) return game_report(net::percent_decoded(path));
  if (base::take_prefix(path, "bets/")) return bet_report(net::percent_decoded(path));
  return std::nullopt;
}

void write_state(base::JsonWriter& json, const BetRow& bet) {
  if (bet.game_id) {
    json.member("state", bet.is_live ? "live" : "settled").member("gameId", *bet.game_id);
  } else {
    json.member("state", "cancelled");
  }
}

}  // namespace fairdelve::server
