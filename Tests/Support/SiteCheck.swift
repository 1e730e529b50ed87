import Foundation
import Platform
import Testing
import Text

extension String {
    /// The first group of each match.
    func captures(_ pattern: String) throws -> [String] {
        let text = NSString(string: self)
        return try NSRegularExpression(pattern: pattern).matches(
            in: self, range: NSRange(location: 0, length: text.length)
        ).map {
            text.substring(with: $0.range(at: 1))
        }
    }

    /// What a reader sees of some HTML.
    var visibleText: String {
        var isInTag = false
        let kept = utf8.filter { byte in
            defer { isInTag = byte == .ascii("<") || (isInTag && byte != .ascii(">")) }
            return !isInTag && byte != .ascii("<")
        }
        return [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")].reduce(kept[...].text) {
            $0.replacingOccurrences(of: $1.0, with: $1.1, options: .literal)
        }
    }
}

extension Sandbox {
    /// Returns the site's files, having checked that every link and anchor resolves and that nothing loads from elsewhere.
    @discardableResult func checkedSite(
        _ folder: String = "Output/site", sourceLocation: SourceLocation = #_sourceLocation
    ) throws -> [String: String] {
        let site = try files(in: folder)
        let pages = site.filter { $0.key.hasSuffix(".html") }
        let anchors = try pages.mapValues { try $0.captures(#"<[^>]* id="([^"]*)""#) }
        #expect(Set(site.keys.map { $0.lowercased() }).count == site.count, sourceLocation: sourceLocation)
        #expect(pages["index.html"] != nil, sourceLocation: sourceLocation)
        for (name, html) in pages {
            #expect(
                Set(anchors[name] ?? []).count == anchors[name]?.count, "repeated id in \(name)",
                sourceLocation: sourceLocation)
            #expect(try html.captures(#"<[^>]* (src="[a-z]*:?//)"#) == [], sourceLocation: sourceLocation)
            for link in Set(try html.captures(#"<[^>]* (?:href|src)="([^"]*)""#)) where !link.hasPrefix("http") {
                let withoutQuery = link.prefix { $0 != "?" }
                let parts = withoutQuery.split(separator: "#", omittingEmptySubsequences: false).map(String.init)
                let target =
                    parts[0].isEmpty
                    ? name
                    : parts[0].hasPrefix("../")
                        ? String(parts[0].dropFirst(3)) : Files.join(Files.parent(of: name), parts[0])
                let resolves = site[target] != nil && (parts.count == 1 || anchors[target]?.contains(parts[1]) == true)
                #expect(
                    resolves && (name.contains("/") || !link.hasPrefix("../")), "\(name) links to \(link)",
                    sourceLocation: sourceLocation)
            }
        }
        return site
    }
}
