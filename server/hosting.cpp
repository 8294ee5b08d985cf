#include "server/hosting.hpp"

#include "base/error.hpp"

namespace fairdelve::server {
namespace {

Capacity::Limits capacity_in(const config::Settings& settings) {
  const config::AccessSettings& access = settings.server.access;
  return {.games = static_cast<std::size_t>(access.max_games),
          .games_per_address =
              access.rate_limits ? static_cast<std::size_t>(access.max_games_per_address) : SIZE_MAX,
          .lag_ms = access.max_lag_ms,
          .daemon_silence_ms = settings.rules.front()->daemon_silence_ms};
}

Chain* chain_if_followed(const config::Settings& settings, Chain& chain) {
  return follows_daemon(settings) ? &chain : nullptr;
}

}  // namespace

bool follows_daemon(const config::Settings& settings) {
  return settings.rules.front()->block_source == game::BlockSource::daemon;
}

Hosting::Hosting(const config::Settings& all_settings, const KeyRing& keys, const Machine& machine)
    : settings(all_settings.server),
      first_io(*machine.io.front()),
      outages(machine.io.size(), first_io.now(), machine.boot),
      relay_outages(settings.database_url.empty() ? 0 : 1, first_io.now()),
      uptime(outages, relay_outages, machine.store),
      signs_of_life(uptime, chain_if_followed(all_settings, machine.chain)),
      load(machine.io, outages),
      limits(settings.access.rate_limits, machine.metrics),
      registry{.keys = keys,
               .store = machine.store,
               .metrics = machine.metrics,
               .rules = {all_settings.rules, all_settings.match_rules, keys},
               .capacity = {capacity_in(all_settings), machine.store, load, machine.openers,
                            chain_if_followed(all_settings, machine.chain)}},
      game_services{.surroundings = {keys, registry.names, uptime},
                    .store = machine.store,
                    .outages = outages,
                    .signs_of_life = signs_of_life,
                    .metrics = machine.metrics,
                    .openers = machine.openers,
                    .dealers = machine.dealers,
                    .costs = costs,
                    .chain = chain_if_followed(all_settings, machine.chain)},
      launcher(registry, game_services, limits, machine.io, machine.chance),
      lobby(registry, launcher, limits, uptime, first_io, settings.lobby.seats, settings.lobby.wait_ms),
      heartbeat(
          machine.store, outages, signs_of_life, first_io,
          [this] { return !settings.database_url.empty() || registry.games.size() > 0; },
          // Players are told how long their multipliers stand still.
          [this, told = 0]() mutable {
            const int endings = uptime.endings();
            if (std::exchange(told, endings) != endings) registry.games.wake_all();
          }) {
  if (settings.access.tickets_required && settings.access.ticket_secret.empty()) {
    throw base::InputError("TICKET_SECRET must be set, since TICKETS_REQUIRED is true");
  }
}

void Hosting::start() {
  load.start();
  heartbeat.start();
}

void Hosting::stop() {
  registry.capacity.drain();
  outages.note_stop(first_io.now());
}

SessionServices Hosting::session_services(Placement& placement) {
  return {.registry = registry,
          .launcher = launcher,
          .lobby = lobby,
          .limits = limits,
          .costs = costs,
          .placement = placement,
          .tickets = {settings.access.ticket_secret, settings.access.tickets_required,
                      settings.access.ticket_audience, settings.access.allows_beatable_odds},
          .max_spectators = settings.lobby.max_spectators};
}

}  // namespace fairdelve::server
