/// A path as people type it for `--path` and `--exclude-path`. As in git, it stands for itself and for everything inside
/// it, `*` is any run of characters, slashes included, `?` is one, and `[ab]` is one of a set. `{a,b}` and `a,b` are either.
package struct PathPattern: Hashable, Sendable {
    /// More alternatives than this are taken as they stand.
    private static let mostAlternatives = 64

    /// From the top of the repository.
    package let text: String
    private let wildcards: [Wildcard]

    package init(_ typed: String) {
        var path = Substring(typed)
        while path.hasPrefix("./") || path.hasPrefix("/") { path = path.drop { $0 == "." }.dropFirst() }
        while path.hasSuffix("/") { path = path.dropLast() }
        text = path.isEmpty || path == "." ? "*" : String(path).folded()
        // "**/" also stands for no folder at all.
        let forms = Set(([text] + Self.parts(of: text)).flatMap { [$0, $0.replacing("**/", with: "")] })
        // A name may really hold brackets, as `[id].tsx` does.
        wildcards = forms.sorted().flatMap { [$0, $0 + "/*"] }.flatMap { form in
            [Wildcard(form)] + (form.contains("[") ? [Wildcard(form, allowsSets: true)] : [])
        }
    }

    package func matches(_ path: String) -> Bool {
        let path = path.folded()
        return wildcards.contains { $0.matches(path) }
    }

    /// Those of its alternatives that match none of the paths.
    package func unmatchedParts(among paths: [String]) -> [String] {
        guard !paths.contains(where: { $0 == text || $0.hasPrefix(text + "/") }) else { return [] }
        let parts = text.contains("{") ? [text] : Self.parts(of: text)
        return parts.filter { !paths.contains(where: PathPattern($0).matches) }
    }

    private static func parts(of text: String) -> [String] {
        let parts = alternatives(in: text).flatMap { $0.split(separator: ",") }.map { String($0).trimmed }
        return parts.map { $0.hasSuffix("/") ? String($0.dropLast()) : $0 }.filter { !$0.isEmpty }
    }

    private static func alternatives(in text: String) -> [String] {
        var done: [String] = []
        var pending = [text]
        while let form = pending.popLast(), done.count + pending.count < mostAlternatives {
            guard let close = form.firstIndex(of: "}"), let open = form[..<close].lastIndex(of: "{") else {
                done.append(form)
                continue
            }
            let choices = form[open..<close].dropFirst().split(separator: ",", omittingEmptySubsequences: false)
            pending += choices.map { String(form[..<open] + $0 + form[close...].dropFirst()) }
        }
        return done
    }
}
