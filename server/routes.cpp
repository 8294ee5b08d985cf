#include "server/routes.hpp"

#include <fmt/core.h>

#include "base/canonical_json.hpp"
#include "fairness/verifier.hpp"

namespace fairdelve::server {
namespace {

constexpr std::string_view kProofPath = "/api/verify/";
constexpr std::string_view kReportPath = "/verify/";
constexpr int kMostLookupsAtOnce = 256;

constexpr std::string_view kFrontPage =
    "fairdelve: a dungeon race whose fairness anyone can check.\n\n"
    "/ws                  play, over WebSocket\n"
    "/api/info            the server's key and generators\n"
    "/api/verify/GAME_ID  a finished game's proof, for fairdelve-verify\n"
    "/verify/GAME_ID      the same, checked and drawn\n";

net::HttpResponse response(int status, std::string content_type, std::string body) {
  return {status,
          std::move(content_type),
          std::move(body),
          {{"X-Content-Type-Options", "nosniff"}, {"Cache-Control", "no-cache"}}};
}

net::HttpResponse json(std::string body) {
  return response(200, "application/json", std::move(body));
}

net::HttpResponse plain(int status, std::string_view body) {
  return response(status, "text/plain; charset=utf-8", std::string(body));
}

/// JSON for a program, and a line of text for a person.
net::HttpResponse refusal(std::string_view path, int status, std::string_view code,
                          std::string_view message) {
  if (!path.starts_with("/api/")) return plain(status, fmt::format("{}\n", message));
  std::string body = fmt::format(R"({{"code":"{}","message":)", code);
  base::append_json_string(body, message);
  return response(status, "application/json", body + '}');
}

net::HttpResponse retry_later(net::HttpResponse refused, base::Millis wait_ms) {
  refused.headers.emplace_back("Retry-After", std::to_string((wait_ms + 999) / 1000));
  return refused;
}

net::HttpResponse too_busy(std::string_view path) {
  return retry_later(refusal(path, 503, "unavailable", "The server can't look that up just now."),
                     kStoreRetryMs);
}

net::HttpResponse render_proof(const FinishedGame& game) {
  return json(game.proof_json);
}

net::HttpResponse render_report(const FinishedGame& game) {
  try {
    const fairness::Report report =
        fairness::verify(base::JsonDocument(game.proof_json).root(), std::nullopt);
    return plain(200,
                 fmt::format("This is the server's own word. To be sure, run fairdelve-verify on {}{}\n\n{}",
                             kProofPath, game.game_id, report_text(report, fairness::Maps::shown)));
  } catch (const base::InputError& error) {
    return plain(500, fmt::format("The stored proof can't be read: {}\n", error.what()));
  }
}

}  // namespace

void Routes::serve(const net::HttpRequest& request, net::Responder respond) {
  const std::string& path = request.path;
  if (path.starts_with(kProofPath)) {
    serve_game(request, path.substr(kProofPath.size()), render_proof, std::move(respond));
  } else if (path.starts_with(kReportPath)) {
    serve_game(request, path.substr(kReportPath.size()), render_report, std::move(respond));
  } else {
    respond(page_at(path));
  }
}

net::HttpResponse Routes::page_at(const std::string& path) const {
  if (path == "/") return plain(200, kFrontPage);
  if (path == "/api/info") return json(info_json(host_.info()));
  if (path == "/health/live") return plain(200, "live\n");
  if (path == "/health/ready") {
    const auto obstacle = host_.obstacle();
    return obstacle ? refusal(path, 503, "unavailable", *obstacle) : plain(200, "ready\n");
  }
  return refusal(path, 404, "not_found", "There is no such page.");
}

void Routes::serve_game(const net::HttpRequest& request, std::string game_id, Render render,
                        net::Responder respond) {
  if (const base::Millis wait_ms = limits_.take_lookup(request.peer_address, worker_.now())) {
    respond(retry_later(
        refusal(request.path, 429, "rate_limited", "That is more than the rate limit allows."), wait_ms));
    return;
  }
  if (lookups_under_way_ >= kMostLookupsAtOnce) {
    respond(too_busy(request.path));
    return;
  }
  ++lookups_under_way_;
  host_.store().find_game(
      std::move(game_id), worker_,
      [this, path = request.path, render, respond = std::move(respond)](const Lookup& found) {
        --lookups_under_way_;
        if (!found.answered) {
          respond(too_busy(path));
        } else if (!found.game) {
          respond(refusal(path, 404, "not_found", "There is no such game."));
        } else if (!found.game->finished) {
          respond(refusal(path, 409, "game_live", "The game is still being played."));
        } else {
          respond(render(*found.game->finished));
        }
      });
}

}  // namespace fairdelve::server
