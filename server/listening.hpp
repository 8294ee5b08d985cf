#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "config/settings.hpp"
#include "net/http/listener.hpp"
#include "web/site.hpp"

/// From the settings to listeners. Each throws InputError, naming the setting that can't be used.
namespace fairdelve::server {

/// For the players' port: all but the handlers.
net::ListenerOptions players_port_options(const config::ServerSettings& settings);

std::unique_ptr<net::Listener> bind_port(const std::vector<net::EventLoop*>& loops,
                                         net::ListenerOptions options, std::string_view address_variable,
                                         std::string_view port_variable);

/// Where other nodes reach this listener.
std::string node_url_of(const config::ServerSettings& settings, const net::Listener& listener);

/// "TLS_KEY_FILE: can't use PATH: CAUSE"
std::string explain(const net::TlsError& error, const config::AccessSettings& settings);

/// Throws InputError, naming the setting that can't be used.
web::Site site_of(const config::AccessSettings& settings);

}  // namespace fairdelve::server
