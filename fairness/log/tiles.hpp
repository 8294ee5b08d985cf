#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "fairness/log/merkle.hpp"

/// The tree and its leaves in pieces, as C2SP's tlog-tiles has them.
namespace fairdelve::fairness {

inline constexpr int kTileWidth = 256;
/// The level of a tile that holds the leaves themselves.
inline constexpr int kEntries = -1;

struct TileId {
  friend auto operator<=>(const TileId&, const TileId&) = default;

  /// As wide as it is in a tree of that size.
  static TileId in_tree(int level, std::int64_t index, std::int64_t tree_size);

  int level = 0;
  std::int64_t index = 0;
  int width = kTileWidth;
};

/// Such as `tile/0/x001/234.p/5`.
std::string path_of(const TileId& tile);
/// Nothing unless `path_of` writes just that.
std::optional<TileId> tile_at(std::string_view path);

/// All that the root, and a proof for the leaf at `index`, are made of.
std::set<TileId> tiles_for_proof(std::int64_t index, std::int64_t tree_size);

void append_to_bundle(std::string& bundle, std::string_view leaf);
/// Throws InputError unless it holds just `width` leaves.
std::vector<std::string> read_bundle(std::string_view bundle, int width);

/// A tree that reads each tile when it first needs it, and keeps it.
class TiledTree final : public MerkleTree {
 public:
  /// Gives a tile's hashes, end to end. For any other number of bytes, the tree throws InputError.
  using Fetch = std::function<std::string(const TileId&)>;

  TiledTree(std::int64_t size, Fetch fetch) : stored_size_(size), size_(size), fetch_(std::move(fetch)) {}

  std::int64_t size() const { return size_; }
  void append(std::string_view leaf);
  /// What appending has changed, each tile whole.
  std::map<TileId, std::string> grown_tiles() const;

 protected:
  Hash full_subtree(int height, std::int64_t index) override;

 private:
  using Place = std::pair<int, std::int64_t>;

  std::string& tile(int level, std::int64_t index);

  std::int64_t stored_size_;
  std::int64_t size_;
  Fetch fetch_;
  std::map<Place, std::string> tiles_;
  std::map<Place, Hash> subtrees_;  ///< The larger ones, which several proofs share.
};

}  // namespace fairdelve::fairness
