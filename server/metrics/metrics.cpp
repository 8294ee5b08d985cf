#include "server/metrics/metrics.hpp"

#include "fairness/bodies.hpp"
#include "net/http/listener.hpp"

namespace fairdelve::server {
namespace {

std::vector<std::string_view> outcome_names() {
  std::vector<std::string_view> names;
  names.reserve(game::kOutcomes.size());
  for (const game::Outcome outcome : game::kOutcomes) names.push_back(name_of(outcome));
  return names;
}

std::vector<std::string_view> refusal_names() {
  std::vector<std::string_view> names{
      refused_for::kMessageRate,  refused_for::kStartRate,      refused_for::kLookupRate,
      refused_for::kPageRate,     refused_for::kTicket,         refused_for::kStopping,
      refused_for::kStore,        refused_for::kTipUnknown,     refused_for::kFull,
      refused_for::kAddressGames, refused_for::kOverload,       refused_for::kSpectators,
      refused_for::kAddressWork,  refused_for::kAddressStorage, refused_for::kQueueBan,
      refused_for::kSeatTaken,    refused_for::kPaused,         refused_for::kBanned,
      refused_for::kAdminToken};
  names.insert(names.end(), net::refusals::kAll.begin(), net::refusals::kAll.end());
  return names;
}

}  // namespace

Metrics::Metrics()
    : endings(outcome_names()),
      voids({fairness::void_reasons::kServerDown, fairness::void_reasons::kStoreUnavailable,
             fairness::void_reasons::kLevelMismatch, fairness::void_reasons::kDaemonSilent,
             fairness::void_reasons::kMissingReveal}),
      refusals(refusal_names()) {}

void Metrics::write(MetricsPage& page) const {
  endings.write(page, "fairdelve_games_total", "outcome", "Games that have ended.");
  voids.write(page, "fairdelve_void_games_total", "reason", "Games that have ended void.");
  refusals.write(page, "fairdelve_refusals_total", "reason", "Connections, requests and messages refused.");
  moves.write(page, "fairdelve_move_duration_seconds", "From accepting a move to sending its view.");
  ticks.write(page, "fairdelve_tick_lateness_seconds",
              "From when a match's tick was due to sending its views.");
  commits.write(page, "fairdelve_commit_duration_seconds", "One commit to the store, with its sync.");
}

}  // namespace fairdelve::server
