#include "fairness/log/inclusion.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "fairness/log/checkpoint.hpp"

namespace fairdelve::fairness {

std::string inclusion_json(const Statement& voucher, const std::string& checkpoint, MerkleTree& tree,
                           const std::vector<LoggedLeaf>& leaves) {
  const std::int64_t size = head_in(checkpoint).size;
  base::Json entries = base::Json::array();
  for (const auto& [index, leaf] : leaves) {
    entries.push_back(
        {{"index", index}, {"leaf", leaf}, {"path", path_to_json(tree.inclusion_path(index, size))}});
  }
  return fmt::format(R"({{"key":{},"checkpoint":{},"entries":{}}})", voucher.json(),
                     base::Json(checkpoint).dump(), base::lenient_json(entries));
}

std::string with_inclusion(std::string proof_json, const std::string& inclusion) {
  return std::move(proof_json.insert(proof_json.rfind('}'), R"(,"log":)" + inclusion));
}

base::Json path_to_json(const std::vector<Hash>& path) {
  base::Json json = base::Json::array();
  for (const Hash& hash : path) json.push_back(to_base64(hash));
  return json;
}

}  // namespace fairdelve::fairness
