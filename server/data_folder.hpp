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

std::filesystem::path store_file_of(const config::ServerSettings& settings);
/// Makes it if it is missing. Throws InputError if a server has it.
base::Descriptor lock_folder(const std::filesystem::path& folder);
/// The text of a key file that has been found sound. Throws InputError, naming the setting.
std::string read_key_file(const std::filesystem::path& file);

/// Makes what is missing on a first start. Throws InputError, naming the setting.
DataFolder open_data_folder(const config::ServerSettings& settings);

}  // namespace fairdelve::server
