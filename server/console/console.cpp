#include "server/console/console.hpp"

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "net/http/responses.hpp"
#include "net/url/query.hpp"
#include "server/console/reports.hpp"

namespace fairdelve::server {
namespace {

using net::respond::json_refusal;

constexpr base::Millis kSuspectsWaitMs = 1000;
constexpr std::size_t kMostNoteBytes = 500;
constexpr std::array kOrdersOnAPlayer{orders::kBan, orders::kUnban, orders::kEraseName};
constexpr std::array kOrdersOnAll{orders::kPause, orders::kResume, orders::kReloadRules};

net::HttpResponse unavailable() {
  return net::respond::retry_later(
      json_refusal(503, "unavailable", "The store can't take that just now. Ask again."), kStoreRetryMs);
}

void log(const Order& order) {
  spdlog::info("the console at {} did {}{}{}", order.address, order.kind, order.subject.empty() ? "" : " ",
               order.subject);
}

/// Without the line feed that a shell or an editor adds.
std::string_view trimmed(const std::optional<std::string>& posted) {
  const std::string_view text = posted ? std::string_view(*posted) : "";
  return base::trim(text.substr(0, text.find_last_not_of("\r\n") + 1));
}

net::HttpResponse state_of(const std::optional<ask::Bets::Answer>& found, base::Millis issued_at) {
  base::JsonWriter json;
  if (found && !found->bets.empty()) {
    write_state(json.open_object(), found->bets.front());
  } else if (found && issued_at < found->known_from) {
    json.open_object().member("state", "unknown");
  } else {
    return unavailable();
  }
  return net::respond::json(json.close_object().text());
}

}  // namespace

Console::Console(Registry& registry, Overseer& overseer, const std::string& token, TicketPolicy tickets,
                 std::string site_name)
    : registry_(registry),
      overseer_(overseer),
      executor_(overseer.executor()),
      token_hash_(base::sha256_hex(token)),
      tickets_(std::move(tickets)),
      site_{.name = std::move(site_name)} {
  if (!std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw base::InputError("ADMIN_TOKEN must be ASCII without spaces, since it is sent in a header");
  }
}

void Console::serve(const net::HttpRequest& request, const net::Responder& respond) {
  if (request.path.size() <= kPath.size() && !request.posted) {
    respond(net::respond::file(web::page("admin", request.path, site_)));
    return;
  }
  const net::Responder answer = [respond](net::HttpResponse response) {
    for (auto& [name, value] : response.headers) {
      if (name == "Cache-Control") value = "no-store";
    }
    respond(std::move(response));
  };
  executor_.post([this, request, answer] {
    if (wrong_tokens_.wait_ms(request.peer_address, executor_.now()) == 0) {
      admit(request, answer);
      return;
    }
    // The right token waits as long as a wrong one, so that each guess costs a connection a second.
    const auto timer = timers_.emplace(timers_.end());
    *timer = executor_.at(executor_.now() + kSuspectsWaitMs, [this, request, answer, timer] {
      admit(request, answer);
      timers_.erase(timer);
    });
  });
}

void Console::admit(const net::HttpRequest& request, const net::Responder& respond) try {
  std::string_view token = request.authorization;
  if (base::to_lower(base::take_until(token, ' ')) != "bearer" ||
      !base::secrets_equal(base::sha256_hex(base::trim(token)), token_hash_)) {
    respond(turn_away(request));
    return;
  }
  const std::string_view path = std::string_view(request.path).substr(kPath.size());
  request.posted ? act(path, request, respond) : report(path, request, respond);
} catch (const base::InputError& error) {
  respond(
      json_refusal(400, "bad_request", fmt::format("That is refused: {}.", base::printable(error.what()))));
}

net::HttpResponse Console::turn_away(const net::HttpRequest& request) {
  registry_.metrics.refusals.add(refused_for::kAdminToken);
  if (const base::Millis wait_ms = wrong_tokens_.wait_ms(request.peer_address, executor_.now())) {
    const std::string why =
        net::respond::with_proxy_advice(request, "Your address has sent too many wrong tokens.");
    return net::respond::retry_later(json_refusal(429, "rate_limited", why), wait_ms);
  }
  if (!request.authorization.empty()) wrong_tokens_.overdraw(request.peer_address, executor_.now(), 1);
  net::HttpResponse response =
      json_refusal(401, "bad_token", "That needs the header Authorization: Bearer, with ADMIN_TOKEN.");
  response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

void Console::report(std::string_view path, const net::HttpRequest& request, const net::Responder& respond) {
  const std::optional<Listing> listing =
      report_at(path, request.query, registry_, [this] { return overseer_.roll(); }, executor_.now());
  if (!listing) {
    respond(json_refusal(404, "not_found", "There is no such report. An action needs POST."));
    return;
  }
  listing->ask(registry_.store, executor_, [respond](const Listing::Render& render) {
    try {
      respond(render ? render() : unavailable());
    } catch (const std::exception& damage) {
      spdlog::error("the console can't show a report: {}", base::printable(damage.what()));
      respond(json_refusal(500, "unreadable", "What is stored for that can't be read."));
    }
  });
}

void Console::act(std::string_view path, const net::HttpRequest& request, const net::Responder& respond) {
  Order order{.address = request.peer_address, .at = executor_.now()};
  if (path == "bets/cancel") {
    cancel_bet(trimmed(request.posted), std::move(order), respond);
    return;
  }
  const bool is_of_player = base::take_prefix(path, "players/");
  if (is_of_player) order.subject = net::percent_decoded(base::take_until(path, '/'));
  order.kind = path;
  order.note = trimmed(request.posted);
  if (std::ranges::count(is_of_player ? kOrdersOnAPlayer : kOrdersOnAll, path) == 0) {
    respond(json_refusal(404, "not_found", "There is no such action."));
    return;
  }
  if (is_of_player && !is_id(order.subject)) throw base::InputError("no player can have that id");
  if (order.note.size() > kMostNoteBytes || !base::is_plain_text(order.note)) {
    throw base::InputError(fmt::format("the note must be one line of at most {} bytes", kMostNoteBytes));
  }
  path == orders::kReloadRules ? reload_rules(std::move(order), respond) : give(std::move(order), respond);
}

// Whether or not the write is taken, the store then knows what became of the bet.
void Console::cancel_bet(std::string_view ticket_text, Order order, const net::Responder& respond) {
  const Ticket ticket = read_ticket(ticket_text, tickets_);
  if (!ticket.wager) throw base::InputError("the ticket holds no bet");
  const SharedWager wager = ticket.wager;
  order.kind = orders::kCancelBet;
  order.subject = wager->bet.id;
  const SpentBet spent{wager->bet, ticket.player_id, std::nullopt, wager->issued_at, order.at};
  registry_.store.write({spent, order}, executor_, [this, order, wager, respond](bool stored) {
    if (stored) log(order);
    registry_.store.look_up(ask::Bets{{wager->bet.id}}, executor_, [wager, respond](const auto& found) {
      respond(state_of(found, wager->issued_at));
    });
  });
}

void Console::reload_rules(Order order, const net::Responder& respond) try {
  give(std::move(order), respond, [this, fresh = overseer_.read_settings()] {
    const Overseer::Reload reload = overseer_.take_rules_of(fresh);
    base::JsonWriter json;
    return json.open_object()
        .member("changed", reload.has_changed)
        .list("warnings", reload.warnings)
        .close_object()
        .str();
  });
} catch (const base::InputError& error) {
  const std::string why = base::printable(error.what());
  spdlog::error("keeping the old rules: {}", why);
  respond(json_refusal(409, "bad_settings", fmt::format("The old rules are kept: {}", why)));
}

void Console::give(Order order, const net::Responder& respond, std::function<std::string()> then) {
  Batch batch{order};
  registry_.store.write(std::move(batch), executor_,
                        [this, order = std::move(order), respond, then = std::move(then)](bool stored) {
                          if (!stored) {
                            respond(unavailable());
                            return;
                          }
                          log(order);
                          registry_.orders.refresh(registry_.store, executor_,
                                                   [respond, json = then()](bool /*is_fresh*/) {
                                                     respond(net::respond::json(json));
                                                   });
                        });
}

}  // namespace fairdelve::server
