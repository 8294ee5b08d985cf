#include "server/http/game_pages.hpp"

#include <algorithm>
#include <climits>

#include <fmt/core.h>

#include "base/text.hpp"
#include "fairness/frames.hpp"
#include "fairness/verifier.hpp"
#include "game/rules/rules.hpp"
#include "net/http/responses.hpp"
#include "server/http/log_pages.hpp"

namespace fairdelve::server {
namespace {

using base::take_prefix;

GamePage proof_page(std::string game_id, const KeyRing& keys) {
  const auto render = [&keys](const FoundGame& found, const FinishedGame& /*game*/) {
    return net::respond::json(published_proof(found, keys));
  };
  return {.game_id = std::move(game_id), .render = render, .needs_log = true};
}

GamePage overview_page(std::string game_id, const KeyRing& keys) {
  const auto render = [&keys](const FoundGame& found, const FinishedGame& game) {
    base::JsonWriter json;
    json.open_object().list("players", game.players());
    fairness::write_overview(
        json, fairness::verify(base::JsonDocument(published_proof(found, keys)).root(), std::nullopt));
    return net::respond::json(json.close_object().str());
  };
  return {.game_id = std::move(game_id), .render = render, .replays = true, .needs_log = true};
}

net::HttpResponse render_names(const FoundGame& /*found*/, const FinishedGame& game) {
  return net::respond::json(
      base::JsonWriter().open_object().list("players", game.players()).close_object().text());
}

GamePage verdict_page(std::string game_id, const std::string& path, const web::Site& site) {
  const auto render = [path, &site](const FoundGame& /*found*/, const FinishedGame& game) {
    return net::respond::file(web::page("verify", path, site,
                                        game.mode ? fmt::format("A {} match: {}", site.name, *game.mode)
                                                  : fmt::format("A {} run: {}", site.name, game.outcome)));
  };
  // The page asks again, and shows the reason.
  const auto explain = [path, &site](const net::HttpResponse& refusal) {
    net::HttpResponse page =
        net::respond::file(web::page("verify", path, site, fmt::format("A {} run", site.name)));
    page.status = refusal.status;
    std::ranges::copy_if(refusal.headers, std::back_inserter(page.headers),
                         [](const auto& header) { return header.first == "Retry-After"; });
    return page;
  };
  return {std::move(game_id), render, explain};
}

std::optional<fairness::Track> take_track(std::string_view& rest) {
  if (take_prefix(rest, "/winning/")) return fairness::Track{};
  if (take_prefix(rest, "/run/")) return fairness::Track{0};
  if (!take_prefix(rest, "/seat/")) return std::nullopt;
  for (int seat = 0; seat < game::kMaxSeats; ++seat) {
    if (take_prefix(rest, fmt::format("{}/", seat))) return fairness::Track{seat};
  }
  return std::nullopt;
}

/// `rest` is `GAME_ID` or `GAME_ID/TRACK/PAGE`.
std::optional<GamePage> replay_page_at(std::string_view rest, const KeyRing& keys) {
  const std::string game_id(rest.substr(0, rest.find('/')));
  rest.remove_prefix(game_id.size());
  if (rest.empty()) return overview_page(game_id, keys);

  const std::optional<fairness::Track> track = take_track(rest);
  const std::optional<std::int64_t> page = base::parse_integer(rest, INT_MIN, INT_MAX);
  if (!track || !page) return std::nullopt;
  return GamePage{.game_id = game_id,
                  .render =
                      [track = *track, number = static_cast<int>(*page)](const FoundGame& /*found*/,
                                                                         const FinishedGame& game) {
                        auto frames = frames_json(base::JsonDocument(game.proof_json).root(), track, number);
                        return frames ? net::respond::json(std::move(*frames))
                                      : net::respond::not_found("/api/");
                      },
                  .replays = true};
}

}  // namespace

std::optional<GamePage> game_page_at(std::string_view path, const KeyRing& keys, const web::Site& site) {
  if (take_prefix(path, "/api/verify/")) return proof_page(std::string(path), keys);
  if (take_prefix(path, "/api/names/")) return GamePage{std::string(path), render_names};
  if (const std::string_view whole = path; take_prefix(path, "/verify/")) {
    return verdict_page(std::string(path), std::string(whole), site);
  }
  if (take_prefix(path, "/api/replay/")) return replay_page_at(path, keys);
  return std::nullopt;
}

}  // namespace fairdelve::server
