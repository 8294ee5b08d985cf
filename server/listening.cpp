#include "server/listening.hpp"

#include <spdlog/spdlog.h>

#include "base/file.hpp"
#include "base/text.hpp"
#include "net/protocol/server_messages.hpp"
#include "net/url/url.hpp"
#include "server/limits/rate_limit.hpp"

namespace fairdelve::server {
namespace {

template <class List>
List read_list(std::string_view variable, const std::string& text) {
  try {
    return List(text);
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("{}: {}", variable, error.what()));
  }
}

std::shared_ptr<net::TlsIdentity> tls_of(const config::AccessSettings& settings) {
  if (settings.tls_cert_file.empty() && settings.tls_key_file.empty()) return nullptr;
  if (settings.tls_cert_file.empty() || settings.tls_key_file.empty()) {
    throw base::InputError("TLS_CERT_FILE and TLS_KEY_FILE must be set together");
  }
  try {
    return std::make_shared<net::TlsIdentity>(settings.tls_cert_file, settings.tls_key_file);
  } catch (const net::TlsError& error) {
    throw base::InputError(explain(error, settings));
  }
}

}  // namespace

net::ListenerOptions players_port_options(const config::ServerSettings& settings) {
  const config::AccessSettings& access = settings.access;
  net::ListenerOptions options{.address = settings.bind_address,
                               .port = settings.port,
                               .websocket_path = std::string(net::protocol::kPath)};
  options.limits.max_connections = access.max_connections;
  if (access.rate_limits) {
    options.limits.max_connections_per_address = access.max_connections_per_address;
    options.limits.frames = RateLimits::kFramesPerConnection;
  }
  options.tls = tls_of(access);
  options.proxies = read_list<net::TrustedProxies>("TRUSTED_PROXIES", access.trusted_proxies);
  options.untrusted_proxy_advice =
      "A request seems to come through a proxy that isn't in TRUSTED_PROXIES, so all its players share the "
      "limits of one address. If the proxy is yours, add it there, and have it send X-Forwarded-For.";
  options.origins = read_list<net::AllowedOrigins>("ALLOWED_ORIGINS", access.allowed_origins);
  return options;
}

std::unique_ptr<net::Listener> bind_port(const std::vector<net::EventLoop*>& loops,
                                         net::ListenerOptions options, std::string_view address_variable,
                                         std::string_view port_variable) {
  options.on_trouble = [](const std::string& trouble) { spdlog::warn("{}", trouble); };
  try {
    return std::make_unique<net::Listener>(loops, std::move(options));
  } catch (const net::ListenError& error) {
    const bool is_port = error.fault() == net::ListenError::Fault::port;
    throw base::InputError(fmt::format("{}: {}", is_port ? port_variable : address_variable, error.what()));
  }
}

std::string node_url_of(const config::ServerSettings& settings, const net::Listener& listener) {
  try {
    const net::Url url = net::parse_url(settings.node_url.empty() ? listener.url() : settings.node_url);
    if (url.host == "0.0.0.0" || url.host == "::") {
      throw base::InputError("it must name the address at which the other nodes reach this one");
    }
    if (url.target != "/") throw base::InputError("it must have no path");
    return url.origin();
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("NODE_URL: {}", error.what()));
  }
}

std::string explain(const net::TlsError& error, const config::AccessSettings& settings) {
  const bool is_key = error.fault() == net::TlsError::Fault::key;
  return base::unusable(is_key ? "TLS_KEY_FILE" : "TLS_CERT_FILE",
                        is_key ? settings.tls_key_file : settings.tls_cert_file, error.what())
      .what();
}

web::Site site_of(const config::AccessSettings& settings) {
  const std::string& url = settings.site_url;
  if (!url.empty() && !base::to_lower(url).starts_with("https://") &&
      !base::to_lower(url).starts_with("http://")) {
    throw base::InputError("SITE_URL must begin with https:// or http://");
  }
  return {settings.site_name, url,
          read_list<net::AllowedOrigins>("ALLOWED_ORIGINS", settings.allowed_origins).named()};
}

}  // namespace fairdelve::server
