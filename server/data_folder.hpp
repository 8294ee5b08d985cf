#pragma once

#include "base/descriptor.hpp"
#include "config/settings.hpp"
#include "server/key_ring.hpp"
#include "server/store/tables.hpp"

namespace fairdelve::server {

/// All that a server keeps on disk, opened and found to belong together.
struct DataFolder {
  base::Descriptor lock;  ///< While it is open, a second server is refused.
  Tables tables;
  KeyRing keys;
  std::vector<StoredGame> live_games;
};

/// Makes what is missing on a first start. Throws InputError, naming the setting.
DataFolder open_data_folder(const config::ServerSettings& settings);

}  // namespace fairdelve::server
