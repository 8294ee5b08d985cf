# Writes the files in ASSETS into the C++ source OUTPUT, which defines what web/assets.hpp declares.

foreach(asset ${ASSETS})
  file(READ ${asset} hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
  string(APPEND entries "    Asset{\"${asset}\", \"${escaped}\"},\n")
endforeach()
string(SHA256 digest "${entries}")
string(SUBSTRING ${digest} 0 12 version)

file(WRITE ${OUTPUT} "#include <array>

#include \"web/assets.hpp\"

namespace fairdelve::web {

constexpr std::array kAssets{
${entries}};

std::span<const Asset> assets() { return kAssets; }
std::string_view assets_version() { return \"${version}\"; }

}  // namespace fairdelve::web
")
