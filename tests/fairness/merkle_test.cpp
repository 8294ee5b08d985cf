#include <gmock/gmock.h>

#include "base/hash.hpp"
#include "fairness/log/checkpoint.hpp"
#include "fairness/log/tiles.hpp"
#include "tests/fairness/forger.hpp"
#include "tests/support/refusal.hpp"

// tests/e2e/log_test.cpp holds all this to another implementation.
namespace fairdelve::fairness {
namespace {

/// The leaves "0", "1" and so on, appended in steps as a store does.
class NumberedLog {
 public:
  void grow_to(std::int64_t size) {
    TiledTree growing = tree();
    for (; size_ < size; ++size_) growing.append(std::to_string(size_));
    for (const auto& [id, hashes] : growing.grown_tiles()) tiles_[{id.level, id.index}] = hashes;
  }

  TiledTree tree() {
    return {size_, [this](const TileId& id) {
              fetched.insert(id);
              return tiles_.at({id.level, id.index});
            }};
  }

  std::set<TileId> fetched;

 private:
  std::int64_t size_ = 0;
  std::map<std::pair<int, std::int64_t>, std::string> tiles_;
};

/// Straight from the RFC's definition.
Hash plain_root(std::int64_t begin, std::int64_t end) {
  if (end - begin == 1) return base::sha256(std::string(1, '\0') + std::to_string(begin));
  std::int64_t left = 1;
  while (2 * left < end - begin) left *= 2;
  return base::sha256(std::string("\x01")
                          .append(base::text_of(plain_root(begin, begin + left)))
                          .append(base::text_of(plain_root(begin + left, end))));
}

TEST(MerkleTree, HasTheRootOfItsDefinitionAtEachEdgeOfATile) {
  NumberedLog log;
  EXPECT_EQ(log.tree().head_at(0).root, base::sha256(""));
  for (const int size : {1, 2, 3, 255, 256, 257, 700, 65'535, 65'536, 65'537, 70'000}) {
    log.grow_to(size);
    EXPECT_EQ(log.tree().head_at(size).root, plain_root(0, size)) << size;
  }
  for (const int index : {0, 300, 65'536, 69'999}) {
    log.fetched.clear();
    TiledTree tree = log.tree();
    EXPECT_TRUE(proves_inclusion(tree.inclusion_path(index, 70'000), std::to_string(index), index,
                                 tree.head_at(70'000)));
    EXPECT_THAT(log.fetched, ::testing::IsSubsetOf(tiles_for_proof(index, 70'000)));
  }
}

TEST(MerkleTree, ProvesEachLeafAndEachEarlierStateAndNothingElse) {
  NumberedLog log;
  log.grow_to(20);
  TiledTree tree = log.tree();
  const auto expect_only = [](const std::vector<Hash>& path, const auto& proves) {
    EXPECT_TRUE(proves(path));
    std::vector<Hash> longer = path;
    longer.emplace_back();
    EXPECT_FALSE(proves(longer));
    for (std::size_t i = 0; i < path.size(); ++i) {
      std::vector<Hash> changed = path;
      changed[i][0] ^= 1;
      EXPECT_FALSE(proves(changed));
    }
  };
  for (int size = 1; size <= 20; ++size) {
    const TreeHead head = tree.head_at(size);
    for (int index = 0; index < size; ++index) {
      SCOPED_TRACE(::testing::Message() << index << " of " << size);
      const std::vector<Hash> path = tree.inclusion_path(index, size);
      expect_only(path, [&](const auto& tried) {
        return proves_inclusion(tried, std::to_string(index), index, head);
      });
      EXPECT_FALSE(proves_inclusion(path, "other", index, head));
      EXPECT_FALSE(proves_inclusion(path, std::to_string(index), index + 1, head));

      const TreeHead older = tree.head_at(index + 1);
      const std::vector<Hash> link = tree.consistency_path(older.size, size);
      expect_only(link, [&](const auto& tried) { return proves_consistency(tried, older, head); });
      EXPECT_FALSE(proves_consistency(link, {older.size, leaf_hash("other")}, head));
    }
  }
}

TEST(Tile, HasOnePath) {
  EXPECT_EQ(path_of({2, 1'234'067}), "tile/2/x001/x234/067");
  EXPECT_EQ(tile_at("tile/2/x001/x234/067"), (TileId{2, 1'234'067}));
  EXPECT_EQ(tile_at("tile/entries/000.p/17"), (TileId{kEntries, 0, 17}));
  for (const char* path : {"tile/0/0", "tile/00/000", "tile/0/x000/001", "tile/0/001/002", "tile/0/000.p/0",
                           "tile/0/000.p/256", "tile/0/000.p/01", "tile/-1/000", "tile/0/000/", "tile/0",
                           "tile/", "tile/63/000", "tile/0/x999/x999/x999/x999/x999/x999/999"}) {
    EXPECT_FALSE(tile_at(path)) << path;
  }
}

TEST(Tile, OfEntriesHoldsJustItsWidth) {
  std::string bundle;
  for (const std::string& leaf : {std::string("a"), std::string(300, 'b')}) append_to_bundle(bundle, leaf);
  EXPECT_TRUE(bundle.starts_with(std::string("\0\1a\1\x2c", 5)));
  EXPECT_THAT(read_bundle(bundle, 2), ::testing::ElementsAre("a", std::string(300, 'b')));
  EXPECT_THROW(read_bundle(bundle, 1), base::InputError);
  EXPECT_THROW(read_bundle(bundle, 3), base::InputError);
  EXPECT_THROW(read_bundle(bundle.substr(0, 100), 2), base::InputError);
}

TEST(Checkpoint, OpensOnlyUnchangedAndUnderItsOwnKeyWhoeverElseSignsIt) {
  const TreeHead head{7, leaf_hash("root")};
  const LogKey key(LogKey::of(key_numbered(1)).text());
  const std::string note = sign_checkpoint(head, key_numbered(1));
  EXPECT_EQ(key.open(note), head);
  EXPECT_EQ(key.own_part_of(note + "\xe2\x80\x94 witness.example \xff\n"), note);

  const auto refusal = [&key](const std::string& text) {
    return testing::refusal_of([&] { key.open(text); });
  };
  EXPECT_THAT(refusal(sign_checkpoint(head, key_numbered(2))), ::testing::HasSubstr("another log"));
  EXPECT_THAT(refusal(std::string(note).replace(note.find("\n7\n"), 3, "\n8\n")),
              ::testing::HasSubstr("was changed"));
  EXPECT_THAT(refusal(note.substr(0, note.find("\n\n") + 1)), ::testing::HasSubstr("no signed checkpoint"));
  for (const std::string& text : {std::string(), "x" + key.text(), key.text() + "=", key.name()}) {
    EXPECT_THROW(LogKey{text}, base::InputError) << text;
  }
}

}  // namespace
}  // namespace fairdelve::fairness
