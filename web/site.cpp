#include "web/site.hpp"

#include <algorithm>
#include <stdexcept>

#include "web/assets.hpp"

namespace fairdelve::web {
namespace {

constexpr std::string_view kStaticPath = "/static/";

std::string_view content_type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".wasm")) return "application/wasm";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

const Asset* find_asset(std::string_view path) {
  const auto asset = std::ranges::find(assets(), path, &Asset::path);
  return asset == assets().end() ? nullptr : &*asset;
}

const Asset& asset_at(std::string_view path) {
  const Asset* asset = find_asset(path);
  if (asset == nullptr) throw std::logic_error("the build holds no such file");
  return *asset;
}

File file_of(const Asset& asset, Encoding encoding) {
  const bool is_gzipped = encoding == Encoding::gzip;
  return {.content_type = content_type_of(asset.path),
          .body = std::string(is_gzipped ? asset.gzipped : asset.text),
          .is_gzipped = is_gzipped};
}

/// The way from a page up to the site's first.
std::string root_from(std::string_view url_path) {
  std::string root;
  for (auto slashes = std::ranges::count(url_path, '/'); slashes > 1; --slashes) root += "../";
  return root.empty() ? "./" : root;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

std::string escaped(std::string_view text) {
  std::string html(text);
  replace_all(html, "&", "&amp;");
  replace_all(html, "<", "&lt;");
  replace_all(html, "\"", "&quot;");
  replace_all(html, "{", "&#123;");  // Or it could be taken for a blank to fill in.
  return html;
}

}  // namespace

File page(std::string_view name, std::string_view url_path, const Site& site, std::string_view title) {
  File file = file_of(asset_at("pages/" + std::string(name) + ".html"), Encoding::plain);
  replace_all(file.body, "{{static}}", "{{root}}static/" + std::string(assets_version()));
  replace_all(file.body, "{{root}}", root_from(url_path));
  replace_all(file.body, "{{title}}", escaped(title));
  replace_all(file.body, "{{site}}", escaped(site.name));
  replace_all(file.body, "{{siteUrl}}", escaped(site.url));
  replace_all(file.body, "{{framers}}", escaped(site.framers));
  file.framers = site.framers;
  return file;
}

std::optional<File> static_file(std::string_view url_path, Encoding encoding) {
  if (!url_path.starts_with(kStaticPath)) return std::nullopt;
  url_path.remove_prefix(kStaticPath.size());
  const std::string_view version = url_path.substr(0, url_path.find('/'));
  const Asset* asset = find_asset("static" + std::string(url_path.substr(version.size())));
  if (asset == nullptr) return std::nullopt;
  File file = file_of(*asset, encoding);
  // A page from just before an upgrade gets today's file, but must not keep it under the old name.
  file.never_changes = version == assets_version();
  return file;
}

File standalone_verifier(Encoding encoding) {
  File file = file_of(asset_at("standalone/page.html"), encoding);
  file.own_policy = asset_at("standalone/policy.txt").text;
  return file;
}

}  // namespace fairdelve::web
