#include "server/http/routes.hpp"

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/rules/catalog_json.hpp"
#include "net/http/responses.hpp"
#include "web/site.hpp"

namespace fairdelve::server {
namespace {

constexpr int kMostLookupsAtOnce = 256;
/// A browser opens six connections.
constexpr std::size_t kMostReplaysPerAddress = 8;

net::HttpResponse too_busy(std::string_view path) {
  return net::respond::retry_later(
      net::respond::refusal(path, 503, "unavailable", "The server can't look that up just now."),
      kStoreRetryMs);
}

net::HttpResponse too_fast(const net::HttpRequest& request, base::Millis wait_ms) {
  const std::string why =
      net::respond::with_proxy_advice(request, "That is more than the rate limit allows.");
  return net::respond::retry_later(net::respond::refusal(request.path, 429, "rate_limited", why), wait_ms);
}

/// With what has been signed so far, which spectators get too. By that an auditor tells when it must end.
net::HttpResponse still_live(const fairness::Proof& opening, std::string_view path) {
  constexpr std::string_view kCode = "game_live";
  constexpr std::string_view kMessage = "The game is still being played.";
  if (!path.starts_with("/api/verify/")) return net::respond::refusal(path, 409, kCode, kMessage);
  base::JsonWriter json;
  write_opening(json.open_object().member("code", kCode).member("message", kMessage), opening);
  return net::respond::json(json.close_object().text(), 409);
}

/// A damaged row costs its own page, and not the server.
template <class Render>
net::HttpResponse guarded(std::string_view path, Render render) {
  try {
    return render();
  } catch (const std::exception& failure) {
    spdlog::error("{} can't be shown: {}", base::printable(path), base::printable(failure.what()));
    return net::respond::refusal(path, 500, "unreadable", "What is stored for that can't be read.");
  }
}

net::HttpResponse answer_with(const std::optional<ask::Game::Answer>& found, const GamePage& page,
                              std::string_view path) {
  if (!found) return page.explain(too_busy(path));
  const std::optional<FoundGame>& game = found->game;
  if (!game) return page.explain(net::respond::refusal(path, 404, "not_found", "There is no such game."));
  if (!game->finished) return page.explain(still_live(game->opening, path));
  return guarded(path, [&, &whole = *game, &ending = *game->finished] { return page.render(whole, ending); });
}

std::string info_page(const net::protocol::ServerInfo& info, const fairness::Policy* witnesses) {
  base::JsonWriter json;
  write_info(json.open_object(), info);
  game::write_catalog(json);
  if (witnesses != nullptr) json.member("witnessPolicy", witnesses->public_text());
  return json.close_object().str();
}

/// These pages read their own address, and ask for the rest.
std::string_view page_name_at(std::string_view path) {
  if (path == "/") return "play";
  if (path == "/watch") return "live";
  if (path.starts_with("/watch/")) return "watch";
  if (path == "/leaderboards") return "leaderboards";
  if (path == "/transparency") return "transparency";
  return path.starts_with("/players/") ? "player" : "";
}

bool is_page_with_a_slash(std::string_view path) {
  if (!path.ends_with('/')) return false;
  path.remove_suffix(1);
  return !path.ends_with('/') &&
         (!page_name_at(path).empty() || path == "/verify" || path.starts_with("/verify/"));
}

/// What a verifier or an auditor on another site needs.
bool is_public_record(std::string_view path) {
  return path.starts_with("/api/verify/") || path.starts_with("/log/") || path == "/api/proofs" ||
         path == "/api/transparency" || path == "/api/info";
}

}  // namespace

void Routes::serve(const net::HttpRequest& request, const net::Responder& respond) {
  const net::Responder answer =
      is_public_record(request.path)
          ? [respond](net::HttpResponse response) { respond(net::respond::shared(std::move(response))); }
          : respond;
  try {
    route(request, answer);
  } catch (const base::InputError& error) {
    answer(
        net::respond::refusal(request.path, 400, "bad_request", fmt::format("Bad query: {}.", error.what())));
  }
}

void Routes::route(const net::HttpRequest& request, net::Responder answer) {
  if (is_page_with_a_slash(request.path)) {
    answer(net::respond::without_slash(request));
  } else if (std::optional<GamePage> page = game_page_at(request.path, registry_.keys, site_)) {
    if (page->replays) {
      serve_replay(request, std::move(*page), std::move(answer));
    } else {
      serve_game(request, std::move(*page), std::move(answer));
    }
  } else if (std::optional<Listing> listing = listing_at(request, registry_.rules, worker_.now())) {
    serve_listing(request, *listing, answer);
  } else if (std::optional<Listing> of_log = log_pages_.listing_at(request)) {
    serve_listing(request, *of_log, answer);
  } else if (request.path == "/api/live") {
    serve_live_games(request, answer);
  } else if (const base::Millis wait_ms = limits_.take_page(request.peer_address, worker_.now())) {
    answer(too_fast(request, wait_ms));
  } else {
    answer(page_at(request));
  }
}

net::HttpResponse Routes::page_at(const net::HttpRequest& request) const {
  const std::string& path = request.path;
  const web::Encoding encoding = request.takes_gzip ? web::Encoding::gzip : web::Encoding::plain;
  if (const std::string_view name = page_name_at(path); !name.empty()) {
    return net::respond::file(web::page(name, path, site_));
  }
  if (path == "/verify" || path == "/fairdelve-verify.html") {
    return net::respond::file(web::standalone_verifier(encoding));
  }
  if (path == "/api/info") return net::respond::json(info_page(registry_.rules.info(), log_pages_.policy()));
  if (std::optional<net::HttpResponse> of_log = log_pages_.page_at(path)) return std::move(*of_log);
  if (path == "/health/live") return net::respond::text(200, "live");
  if (path == "/health/ready") {
    const std::optional<Refusal> refusal = registry_.capacity.refusal();
    return refusal ? net::respond::text(503, refusal->message) : net::respond::text(200, "ready");
  }
  std::optional<web::File> file = web::static_file(path, encoding);
  return file ? net::respond::file(std::move(*file)) : net::respond::not_found(path);
}

bool Routes::begin_lookup(const net::HttpRequest& request, const net::Responder& answer,
                          std::atomic<int>& under_way, int weight) {
  if (const base::Millis wait_ms = limits_.take_lookup(request.peer_address, worker_.now(), weight)) {
    answer(too_fast(request, wait_ms));
    return false;
  }
  if (under_way >= kMostLookupsAtOnce) {
    registry_.metrics.refusals.add(refused_for::kOverload);
    answer(too_busy(request.path));
    return false;
  }
  ++under_way;
  return true;
}

void Routes::serve_listing(const net::HttpRequest& request, const Listing& listing,
                           const net::Responder& answer) {
  if (!begin_lookup(request, answer, lookups_under_way_, listing.weight())) return;
  listing.ask(registry_.store, worker_, [this, path = request.path, answer](const Listing::Render& render) {
    --lookups_under_way_;
    answer(render ? guarded(path, render) : too_busy(path));
  });
}

void Routes::serve_live_games(const net::HttpRequest& request, const net::Responder& answer) {
  const LivePage page(request.query);
  const ask::LiveGames question = page.question();
  if (is_one_of_many_) {
    serve_listing(request, {question, [page](const auto& games) { return page.render(games); }}, answer);
  } else if (const base::Millis wait_ms = limits_.take_lookup(request.peer_address, worker_.now())) {
    answer(too_fast(request, wait_ms));
  } else {
    answer(page.render(registry_.games.list(question, registry_.names)));
  }
}

void Routes::serve_game(const net::HttpRequest& request, GamePage page, net::Responder answer) {
  if (!begin_lookup(request, answer, lookups_under_way_)) return;
  ask::Game question{page.game_id, page.needs_log};
  registry_.store.look_up(std::move(question), worker_,
                          [this, path = request.path, page = std::move(page),
                           answer = std::move(answer)](const std::optional<ask::Game::Answer>& found) {
                            --lookups_under_way_;
                            answer(answer_with(found, page, path));
                          });
}

void Routes::serve_replay(const net::HttpRequest& request, GamePage page, net::Responder answer) {
  if (const base::Millis wait_ms = limits_.wait_for_work(request.peer_address, worker_.now())) {
    answer(too_fast(request, wait_ms));
    return;
  }
  if (!begin_lookup(request, answer, replays_under_way_)) return;
  if (!replays_by_address_.add(request.peer_address, limits_.are_on() ? kMostReplaysPerAddress : SIZE_MAX)) {
    --replays_under_way_;
    registry_.metrics.refusals.add(refused_for::kLookupRate);
    answer(too_fast(request, kStoreRetryMs));
    return;
  }
  ask::Game question{page.game_id, page.needs_log};
  registry_.store.look_up(std::move(question), worker_,
                          [this, request, page = std::move(page),
                           answer = std::move(answer)](std::optional<ask::Game::Answer> found) {
                            replayers_.post(limits_.owner_at(request.peer_address),
                                            [this, request, page, answer, found = std::move(found)] {
                                              net::HttpResponse response = replay(request, page, found);
                                              --replays_under_way_;
                                              replays_by_address_.remove(request.peer_address);
                                              answer(std::move(response));
                                            });
                          });
}

// Its cost is known only afterwards, so the replays that were waiting behind a costly one are refused here.
net::HttpResponse Routes::replay(const net::HttpRequest& request, const GamePage& page,
                                 const std::optional<ask::Game::Answer>& found) {
  if (const base::Millis wait_ms = limits_.wait_for_work(request.peer_address, worker_.now())) {
    return too_fast(request, wait_ms);
  }
  net::HttpResponse response;
  const Cost cost = cost_of([&] { response = answer_with(found, page, request.path); });
  limits_.charge_work(request.peer_address, worker_.now(), cost);
  return response;
}

}  // namespace fairdelve::server
