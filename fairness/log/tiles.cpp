#include "fairness/log/tiles.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::fairness {
namespace {

constexpr int kTileHeight = 8;
/// A tile above it, or one further right, would span more leaves than an integer counts.
constexpr int kHighestLevel = 6;
constexpr std::int64_t kHighestTileIndex = std::int64_t{1} << 48;
constexpr int kLowestKeptHeight = 4;

}  // namespace

TileId TileId::in_tree(int level, std::int64_t index, std::int64_t tree_size) {
  const std::int64_t hashes = tree_size >> (kTileHeight * std::max(level, 0));
  return {level, index,
          static_cast<int>(std::clamp<std::int64_t>(hashes - (index * kTileWidth), 0, kTileWidth))};
}

std::string path_of(const TileId& tile) {
  std::string number = fmt::format("{:03}", tile.index % 1000);
  for (std::int64_t rest = tile.index / 1000; rest > 0; rest /= 1000) {
    number.insert(0, fmt::format("x{:03}/", rest % 1000));
  }
  return fmt::format("tile/{}/{}{}", tile.level == kEntries ? "entries" : std::to_string(tile.level), number,
                     tile.width < kTileWidth ? fmt::format(".p/{}", tile.width) : "");
}

std::optional<TileId> tile_at(std::string_view path) {
  std::string_view rest = path;
  if (!base::take_prefix(rest, "tile/")) return std::nullopt;
  const std::string_view level_name = rest.substr(0, rest.find('/'));
  rest.remove_prefix(level_name.size());
  const std::size_t mark = rest.find(".p/");
  std::string digits(rest.substr(0, mark));
  std::erase_if(digits, [](char letter) { return letter == 'x' || letter == '/'; });

  const auto level = level_name == "entries" ? kEntries : base::parse_integer(level_name, 0, kHighestLevel);
  const auto index = base::parse_integer(digits, 0, kHighestTileIndex);
  const auto width =
      mark == std::string_view::npos ? kTileWidth : base::parse_integer(rest.substr(mark + 3), 1, kTileWidth);
  if (!level || !index || !width) return std::nullopt;
  const TileId tile{static_cast<int>(*level), *index, static_cast<int>(*width)};
  return path_of(tile) == path ? std::optional(tile) : std::nullopt;
}

std::set<TileId> tiles_for_proof(std::int64_t index, std::int64_t tree_size) {
  std::set<TileId> tiles;
  for (int level = 0; (tree_size >> (kTileHeight * level)) > 0; ++level) {
    for (const std::int64_t leaf : {index, tree_size}) {
      const TileId tile = TileId::in_tree(level, leaf >> (kTileHeight * (level + 1)), tree_size);
      if (tile.width > 0) tiles.insert(tile);
    }
  }
  return tiles;
}

void append_to_bundle(std::string& bundle, std::string_view leaf) {
  base::expect(leaf.size() <= UINT16_MAX, "a leaf is too long for its bundle");
  bundle += static_cast<char>(leaf.size() / 256);
  bundle += static_cast<char>(leaf.size() % 256);
  bundle += leaf;
}

std::vector<std::string> read_bundle(std::string_view bundle, int width) {
  std::vector<std::string> leaves;
  while (bundle.size() >= 2 && std::ssize(leaves) < width) {
    const std::size_t length = (base::bytes_of(bundle)[0] * std::size_t{256}) + base::bytes_of(bundle)[1];
    if (bundle.size() < 2 + length) break;
    leaves.emplace_back(bundle.substr(2, length));
    bundle.remove_prefix(2 + length);
  }
  if (!bundle.empty() || std::ssize(leaves) != width) {
    throw base::InputError(fmt::format("a bundle doesn't hold its {} entries", width));
  }
  return leaves;
}

void TiledTree::append(std::string_view leaf) {
  Hash hash = leaf_hash(leaf);
  std::int64_t position = size_++;
  for (int level = 0;; ++level) {
    tile(level, position / kTileWidth) += base::text_of(hash);
    if ((position + 1) % kTileWidth != 0) return;
    position /= kTileWidth;
    const Hash left = full_subtree((kTileHeight * (level + 1)) - 1, 2 * position);
    hash = node_hash(left, full_subtree((kTileHeight * (level + 1)) - 1, (2 * position) + 1));
  }
}

std::map<TileId, std::string> TiledTree::grown_tiles() const {
  std::map<TileId, std::string> grown;
  for (const auto& [place, hashes] : tiles_) {
    const TileId now = TileId::in_tree(place.first, place.second, size_);
    if (now != TileId::in_tree(place.first, place.second, stored_size_)) grown[now] = hashes;
  }
  return grown;
}

Hash TiledTree::full_subtree(int height, std::int64_t index) {
  Hash hash{};
  if (height % kTileHeight == 0) {
    const std::string& hashes = tile(height / kTileHeight, index / kTileWidth);
    const std::size_t at = (index % kTileWidth) * hash.size();
    base::expect(at < hashes.size(), "a hash beyond the tree was asked for");
    std::ranges::copy(base::bytes_of(hashes).subspan(at, hash.size()), hash.begin());
    return hash;
  }
  if (const auto kept = subtrees_.find({height, index}); kept != subtrees_.end()) return kept->second;
  const Hash left = full_subtree(height - 1, 2 * index);
  hash = node_hash(left, full_subtree(height - 1, (2 * index) + 1));
  if (height % kTileHeight >= kLowestKeptHeight) subtrees_[{height, index}] = hash;
  return hash;
}

std::string& TiledTree::tile(int level, std::int64_t index) {
  if (const auto kept = tiles_.find({level, index}); kept != tiles_.end()) return kept->second;
  const TileId id = TileId::in_tree(level, index, stored_size_);
  std::string hashes = id.width > 0 ? fetch_(id) : "";
  if (hashes.size() != id.width * sizeof(Hash)) {
    throw base::InputError(fmt::format("{} doesn't hold its {} hashes", path_of(id), id.width));
  }
  return tiles_[{level, index}] = std::move(hashes);
}

}  // namespace fairdelve::fairness
