#include "server/server.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "net/http/responses.hpp"
#include "server/cluster/router.hpp"
#include "server/gauges.hpp"
#include "server/listening.hpp"
#include "server/process.hpp"

namespace fairdelve::server {
namespace {

/// How long a stop waits for clients to answer the close frame.
constexpr base::Millis kClosingPatienceMs = 1000;
constexpr std::string_view kMetricsPath = "/metrics";
constexpr std::size_t kMostScrapers = 64;
/// Even on fewer cores, so that a few long jobs share the processor with a short one, and don't block it.
constexpr int kFewestWorkers = 4;
constexpr std::size_t kMostUnreadBytesPerAddress = std::size_t{8} << 20;

template <class Base>
std::vector<Base*> addresses_of(std::vector<net::EventLoop>& loops) {
  std::vector<Base*> addresses;
  addresses.reserve(loops.size());
  for (net::EventLoop& loop : loops) addresses.push_back(&loop);
  return addresses;
}

}  // namespace

Server::Server(config::Settings settings, SettingsSource read_settings)
    : settings_(std::move(settings)),
      witness_policy_(read_witness_policy(settings_.server.witness_policy_file)),
      storage_(open_storage(settings_.server)),
      io_loops_(settings_.server.io_threads),
      opener_loops_(std::max(kFewestWorkers, settings_.server.io_threads)),
      dealer_loops_(opener_loops_.size()),
      replay_loops_(kFewestWorkers),
      openers_(addresses_of<net::Executor>(opener_loops_)),
      dealers_(addresses_of<net::Executor>(dealer_loops_)),
      replayers_(addresses_of<net::Executor>(replay_loops_)),
      chain_(report_loop_, settings_.server.daemon.poll_interval_ms),
      listener_(bind_players_port()),
      node_(take_lease()),
      lone_store_(node_ ? nullptr
                        : std::make_unique<ThreadedStore>(std::move(storage_.tables), &metrics_.commits)),
      hosting_(settings_, storage_.keys,
               {addresses_of<net::Executor>(io_loops_), openers_, dealers_, store(), chain_, metrics_,
                Chance{}, base::this_boot(report_loop_.now())}),
      cluster_(make_cluster()),
      sessions_(hosting_.session_services(cluster_ ? static_cast<Placement&>(*cluster_) : alone_)),
      routes_(hosting_.registry, hosting_.limits, report_loop_, replayers_, cluster_ != nullptr,
              site_of(settings_.server.access), witness_policy_.get()),
      overseer_(hosting_.registry, hosting_.lobby, report_loop_, settings_, std::move(read_settings)) {
  if (const config::AccessSettings& access = settings_.server.access; !access.admin_token.empty()) {
    console_ = std::make_unique<Console>(hosting_.registry, overseer_, access.admin_token, sessions_.tickets,
                                         access.site_name);
  }
  if (follows_daemon(settings_)) {
    watch_ = std::make_unique<ChainWatch>(settings_.server.daemon, *settings_.rules.front(), chain_,
                                          [this] { hosting_.registry.games.wake_all(); });
  }
  if (witness_policy_) {
    submitter_ = std::make_unique<Submitter>(
        *witness_policy_, storage_.keys.log().key, store(), report_loop_,
        [this] { return !cluster_ || cluster_->members().node_for("witnesses") == cluster_->self(); });
  }
  bind_metrics_port();
  for (net::EventLoop& loop : opener_loops_) loop.post(yield_to_other_threads);
  for (net::EventLoop& loop : replay_loops_) loop.post(yield_to_other_threads);
  for (const game::SharedRules& rules : settings_.rules) hosting_.costs.sample(*rules);

  if (!storage_.live_games.empty()) spdlog::info("resuming live games: {}", storage_.live_games.size());
  hosting_.launcher.resume(std::exchange(storage_.live_games, {}), Countdown::full);
  hosting_.registry.names.follow(store(), report_loop_);
  hosting_.start();
  if (watch_) watch_->start();
  if (cluster_) cluster_->start();
  overseer_.start();
  if (submitter_) submitter_->start();
  if (!listener_->has_io_uring()) {
    spdlog::info("the system refuses io_uring, so a move takes a little more CPU");
  }
  listener_->start();
  if (metrics_listener_) metrics_listener_->start();
}

Server::~Server() {
  hosting_.stop();
  cluster_loop_.stop();
  metrics_listener_.reset();
  listener_->stop(kClosingPatienceMs);
  listener_.reset();
  watch_.reset();

  // Tasks hold games and connections of other loops, so all stop before any task is destroyed.
  std::vector<net::EventLoop*> loops{&report_loop_, &metrics_loop_, &cluster_loop_};
  for (std::vector<net::EventLoop>* group : {&io_loops_, &opener_loops_, &dealer_loops_, &replay_loops_}) {
    for (net::EventLoop& loop : *group) loops.push_back(&loop);
  }
  for (net::EventLoop* loop : loops) loop->stop();
  store().stop();
  submitter_.reset();
  if (cluster_) cluster_->give_up_lease();
  for (FairQueue* queue : {&openers_, &dealers_, &replayers_}) queue->clear();
  for (net::EventLoop* loop : loops) loop->clear();
}

void Server::drain() {
  hosting_.registry.capacity.drain();
  if (cluster_) cluster_->drain();
}

std::optional<std::string> Server::metrics_url() const {
  if (!metrics_listener_) return std::nullopt;
  return metrics_listener_->url() + std::string(kMetricsPath);
}

void Server::reload_certificate() {
  if (!tls_) {
    spdlog::info("there is no certificate to reload");
    return;
  }
  try {
    tls_->reload();
    spdlog::info("reloaded the certificate");
  } catch (const net::TlsError& error) {
    spdlog::error("keeping the old certificate: {}", explain(error, settings_.server.access));
  }
}

std::unique_ptr<net::Listener> Server::bind_players_port() {
  net::ListenerOptions options = players_port_options(settings_.server);
  tls_ = options.tls;
  if (settings_.server.access.rate_limits) {
    options.limits.max_unread_bytes_per_address = kMostUnreadBytesPerAddress;
  }
  options.on_websocket =
      [this](std::shared_ptr<net::Connection> connection) -> std::shared_ptr<net::ConnectionHandler> {
    if (cluster_) {
      return std::make_shared<Router>(std::move(connection), sessions_, *cluster_, dialer_);
    }
    return std::make_shared<Session>(std::move(connection), sessions_);
  };
  options.on_request = [this](const net::HttpRequest& request, const net::Responder& respond) {
    if (console_ && Console::is_asked_by(request)) {
      console_->serve(request, respond);
    } else {
      routes_.serve(request, respond);
    }
  };
  if (!settings_.server.access.admin_token.empty()) options.posts_under = Console::kPath;
  options.on_refusal = [this](std::string_view reason) { metrics_.refusals.add(reason); };
  options.may_connect = [this](const std::string& address) {
    return hosting_.limits.take_connection(address, report_loop_.now()) == 0;
  };
  return bind_port(addresses_of<net::EventLoop>(io_loops_), std::move(options), "BIND_ADDRESS", "PORT");
}

std::unique_ptr<PostgresNode> Server::take_lease() try {
  if (settings_.server.database_url.empty()) return nullptr;
  // That player's connection has missed a game, and coming back leads to it.
  const auto send_away = [this](const std::string& player_id) {
    hosting_.registry.presence.send_away(player_id);
  };
  return std::make_unique<PostgresNode>(settings_.server, node_url_of(settings_.server, *listener_),
                                        storage_.keys, metrics_, send_away);
} catch (const StoreError& error) {
  throw unusable_database(error.what());
}

std::unique_ptr<Cluster> Server::make_cluster() try {
  if (!node_) return nullptr;
  return std::make_unique<Cluster>(
      Cluster::Parts{node_->lease(), node_->tables(), cluster_loop_, hosting_.registry, hosting_.launcher,
                     hosting_.lobby, hosting_.relay_outages},
      node_->url());
} catch (const StoreError& error) {
  throw unusable_database(error.what());
}

void Server::bind_metrics_port() {
  const std::optional<std::uint16_t> port = settings_.server.metrics_port;
  if (!port) return;
  net::ListenerOptions options{.address = settings_.server.metrics_address, .port = *port};
  options.limits.max_connections = kMostScrapers;
  options.on_request = [this](const net::HttpRequest& request, const net::Responder& respond) {
    respond(request.path == kMetricsPath
                ? net::respond::with(200, "text/plain; version=0.0.4; charset=utf-8", metrics_text())
                : net::respond::not_found(request.path));
  };
  metrics_listener_ = bind_port({&metrics_loop_}, std::move(options), "METRICS_ADDRESS", "METRICS_PORT");
}

std::string Server::metrics_text() const {
  MetricsPage page;
  write_gauges(page, hosting_.registry, hosting_.load, *listener_);
  if (watch_) write_gauges(page, chain_, *watch_, *settings_.rules.front());
  page.gauge("fairdelve_cluster_nodes", "Nodes that hold a lease, or 1 for a server on its own.",
             cluster_ ? static_cast<double>(cluster_->members().size()) : 1);
  if (!cluster_) write_disk_gauge(page, settings_.server.data_dir);
  if (tls_) write_gauges(page, *tls_);
  if (submitter_) submitter_->write(page);
  metrics_.write(page);
  return page.text();
}

}  // namespace fairdelve::server
