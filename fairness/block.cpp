#include "fairness/block.hpp"

namespace fairdelve::fairness {

void write_json(base::JsonWriter& json, const Block& block) {
  json.open_object().member("hash", block.hash);
  json.member_unless_empty("header", block.header_hex);
  json.member("height", block.height);
  json.member_unless_empty("network", block.network);
  json.member_unless_empty("previousHash", block.previous_hash);
  json.member("seenAt", block.seen_at).close_object();
}

std::optional<Block> read_block(const std::optional<base::JsonField>& json) {
  if (!json) return std::nullopt;
  const auto text_if_any = [&](std::string_view key) { return json->find(key) ? (*json)[key].text() : ""; };
  Block block;
  block.height = (*json)["height"].integer();
  block.hash = (*json)["hash"].text();
  block.seen_at = (*json)["seenAt"].integer();
  block.previous_hash = text_if_any("previousHash");
  block.header_hex = text_if_any("header");
  block.network = text_if_any("network");
  return block;
}

}  // namespace fairdelve::fairness
