#include "fairness/log/checkpoint.hpp"
#include "fairness/log/leaf.hpp"
#include "fairness/log/tiles.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {
namespace {

void read_entries(std::string_view bundle, int width) {
  std::string rewritten;
  for (const std::string& leaf : fairness::read_bundle(bundle, width)) {
    fairness::append_to_bundle(rewritten, leaf);
    or_refused([&] { fairness::Leaf::read(leaf).json(); });
  }
  base::expect(rewritten == bundle, "a bundle changes when it is written again");
}

void walk_tree(const fairness::TreeHead& head, std::int64_t index, std::string_view bytes) {
  // A server that is out to deceive sends tiles of the right length.
  fairness::TiledTree tree(head.size, [bytes](const fairness::TileId& tile) {
    std::string hashes(bytes);
    if (hashes.size() % 2 == 0) hashes.resize(tile.width * sizeof(fairness::Hash));
    return hashes;
  });
  tree.head_at(head.size);
  if (index >= head.size) return;
  fairness::tiles_for_proof(index, head.size);
  proves_inclusion(tree.inclusion_path(index, head.size), bytes, index, head);
  proves_consistency(tree.consistency_path(index + 1, head.size), tree.head_at(index + 1), head);
}

}  // namespace

void log_tile(std::string_view input) {
  const fairness::TileId tile = fairness::tile_at(take_part(input)).value_or(fairness::TileId{});
  const std::string_view key = take_part(input);
  const std::string_view note = take_part(input);
  or_refused([&] { fairness::LogKey(key).open(note); });
  or_refused([&] { read_entries(input, tile.width); });
  or_refused([&] { walk_tree(fairness::head_in(note), tile.index, input); });
}

}  // namespace fairdelve::fuzz
