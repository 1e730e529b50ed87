/// A pattern for a whole text, in which `*` is any run, `?` is one character and `\` escapes the next.
package struct Wildcard: Sendable {
    private enum Piece: Equatable {
        case run, one
        case literal(Unicode.Scalar)
    }

    private var pieces: [Piece] = []

    package init(_ pattern: String) {
        var scalars = pattern.unicodeScalars.makeIterator()
        while let scalar = scalars.next() {
            switch scalar {
            case "*": pieces.append(.run)
            case "?": pieces.append(.one)
            case "\\": pieces.append(.literal(scalars.next() ?? scalar))
            default: pieces.append(.literal(scalar))
            }
        }
    }

    /// The patterns that a typed path stands for, as in git: itself, and everything inside it.
    package static func patterns(forPath glob: String) -> [String] {
        var path = Substring(glob)
        while path.hasPrefix("./") || path.hasPrefix("/") { path = path.drop { $0 == "." }.dropFirst() }
        while path.hasSuffix("/") { path = path.dropLast() }
        if path.isEmpty || path == "." { return ["*"] }
        // "**/" also stands for no folder at all.
        let forms = Set([String(path), String(path.replacing("**/", with: ""))]).sorted()
        return forms.flatMap { $0.hasSuffix("*") ? [$0] : [$0, $0 + "/*"] }
    }

    package func matches(_ text: String) -> Bool {
        let scalars = text.unicodeScalars
        var (piece, position) = (0, scalars.startIndex)
        var retry: (piece: Int, position: String.Index)?
        while position < scalars.endIndex {
            if piece < pieces.count, pieces[piece] == .run {
                piece += 1
                if piece == pieces.count { return true }
                retry = (piece, position)
            } else if piece < pieces.count, pieces[piece] == .one || pieces[piece] == .literal(scalars[position]) {
                (piece, position) = (piece + 1, scalars.index(after: position))
            } else if let last = retry {
                (piece, position) = (last.piece, scalars.index(after: last.position))
                retry = (piece, position)
            } else {
                return false
            }
        }
        return pieces[piece...].allSatisfy { $0 == .run }
    }
}
