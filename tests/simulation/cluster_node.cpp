#include "tests/simulation/cluster_node.hpp"

#include "server/cluster/cluster_store.hpp"
#include "server/cluster/router.hpp"

namespace fairdelve::simulation {

ClusterNode::ClusterNode(server::Sandbox& sandbox, ClusterDatabase& database, const std::string& url,
                         server::Dialer& dialer)
    : dialer_(dialer),
      lease_(sandbox.settings().server.lease_ms, [&sandbox] { return sandbox.now(); }),
      link_(database, lease_),
      server_(sandbox, [&](net::Executor& disk) { return open_store(database, url, disk); }),
      cluster_({lease_, link_, server_.dealer(), server_.hosting.registry, server_.hosting.launcher,
                server_.hosting.lobby, server_.hosting.relay_outages},
               url),
      sessions_(server_.hosting.session_services(cluster_)) {
  link_.on_seated_elsewhere = [this](const std::string& id) {
    server_.hosting.registry.presence.send_away(id);
  };
  server_.hosting.start();
  cluster_.start();
  renew_lease();
}

std::shared_ptr<server::RecordingConnection> ClusterNode::accept(
    server::RecordingConnection::Listener listener) {
  auto connection = server_.accept(std::move(listener), "127.0.0.1");
  connection->handler = std::make_shared<server::Router>(connection, sessions_, cluster_, dialer_);
  return connection;
}

std::unique_ptr<server::Store> ClusterNode::open_store(ClusterDatabase& database, const std::string& url,
                                                       net::Executor& disk) {
  lease_.take([&] { return database.insert_lease(url, lease_.span_ms()); });
  auto writer = std::make_unique<server::ManualStore>(link_, disk);
  writer_ = writer.get();
  return std::make_unique<server::ClusterStore>(
      std::move(writer), std::make_unique<server::ManualStore>(link_, disk), lease_, log_lag_);
}

void ClusterNode::renew_lease() {
  net::Executor& disk = server_.disk();
  renewal_ = disk.at(disk.now() + (lease_.span_ms() / server::Lease::kRenewalsPerSpan), [this] {
    writer_->probe();
    renew_lease();
  });
}

}  // namespace fairdelve::simulation
