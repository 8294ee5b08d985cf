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
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

std::optional<File> find_file(const std::string& path) {
  const auto asset = std::ranges::find(assets(), path, &Asset::path);
  if (asset == assets().end()) return std::nullopt;
  return File{content_type_of(path), std::string(asset->text)};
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
  return html;
}

}  // namespace

File page(std::string_view name, std::string_view title) {
  std::optional<File> file = find_file("pages/" + std::string(name) + ".html");
  if (!file) throw std::logic_error("the build holds no such page");
  replace_all(file->body, "{{static}}", std::string(kStaticPath).append(assets_version()));
  replace_all(file->body, "{{title}}", escaped(title));
  return std::move(*file);
}

std::optional<File> static_file(std::string_view url_path) {
  if (!url_path.starts_with(kStaticPath)) return std::nullopt;
  url_path.remove_prefix(kStaticPath.size());
  const std::string_view version = url_path.substr(0, url_path.find('/'));
  std::optional<File> file = find_file("static" + std::string(url_path.substr(version.size())));
  // A page from just before an upgrade gets today's file, but must not keep it under the old name.
  if (file) file->never_changes = version == assets_version();
  return file;
}

}  // namespace fairdelve::web
