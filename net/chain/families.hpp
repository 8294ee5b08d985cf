#pragma once

#include <memory>

#include "net/chain/daemon.hpp"

namespace fairdelve::net::chain {

std::unique_ptr<Daemon> bitcoin_daemon(Endpoint endpoint);
std::unique_ptr<Daemon> grin_daemon(Endpoint endpoint);
std::unique_ptr<Daemon> monero_daemon(Endpoint endpoint);

}  // namespace fairdelve::net::chain
