#include "tools/bot/proof_folder.hpp"

#include <cerrno>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "fairness/bodies.hpp"
#include "fairness/statement.hpp"
#include "fairness/wording.hpp"
#include "net/client.hpp"

namespace fairdelve::bot {
namespace {

std::string download(const net::Url& url) {
  net::HttpResponse response = net::http_get(url, fairness::kMaxProofBytes);
  if (response.status != 200) throw base::InputError(fmt::format("HTTP status {}", response.status));
  return std::move(response.body);
}

std::string describe(const base::JsonField& proof) {
  const fairness::Result result = fairness::read_result(proof["result"]["body"]);
  if (result.seats.empty()) throw base::InputError("its result has no seat");
  const fairness::SeatResult& seat = result.seats.front();
  return fmt::format("{}{} on level {} of {}, after {}", base::printable(seat.outcome),
                     seat.treasure ? " with the treasure" : "", seat.depth,
                     proof["offer"]["body"]["rules"]["maxDepth"].integer(),
                     fairness::counted(seat.moves.size(), "move"));
}

}  // namespace

ProofFolder::ProofFolder(std::filesystem::path folder, net::Url server)
    : folder_(std::move(folder)), server_(std::move(server)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (!error && ::access(folder_.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) {
    throw base::InputError(
        fmt::format("--out: can't use {}: {}", base::printable(folder_.string()), error.message()));
  }
}

std::string ProofFolder::save(const PlayedGame& game) const {
  const net::Url source{server_.host, server_.port, "/api/verify/" + game.game_id};
  const std::filesystem::path file = folder_ / (game.game_id + ".json");
  const std::string name = base::printable(file.string());
  try {
    const std::string proof = game.proof_json ? *game.proof_json : download(source);
    const std::optional<std::string> with_record = game.record.joined_to(proof);
    base::write_new_file(file, with_record.value_or(proof), base::Readers::anyone);
    return fmt::format("{}: {}{}", name, describe(base::JsonDocument(proof).root()),
                       with_record ? "" : "; the record was too long to keep");
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("can't save {}: {}; the proof is at http://{}{}", name, error.what(),
                                       net::authority(source.host, source.port), source.target));
  }
}

}  // namespace fairdelve::bot
