#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "net/http/http.hpp"
#include "server/keys/key_ring.hpp"
#include "server/store/store.hpp"
#include "web/site.hpp"

namespace fairdelve::server {

/// An address that shows a finished game in some form.
struct GamePage {
  std::string game_id;
  /// It may replay the whole game, which is too slow for an I/O thread.
  std::function<net::HttpResponse(const FoundGame&, const FinishedGame&)> render;
  /// Dresses up the refusal for a game that can't be shown, where a person will see it.
  std::function<net::HttpResponse(net::HttpResponse refusal)> explain = std::identity();
  bool replays = false;  ///< Rendering it runs the engine, which is slow.
  bool needs_log = false;
};

std::optional<GamePage> game_page_at(std::string_view path, const KeyRing& keys, const web::Site& site);

}  // namespace fairdelve::server
