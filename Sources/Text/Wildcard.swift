/// A pattern for a whole text, in which `*` is any run, `?` is one character and `\` escapes the next.
package struct Wildcard: Hashable, Sendable {
    private enum Piece: Hashable {
        case run, one
        case literal(Unicode.Scalar)
        case set([ClosedRange<Unicode.Scalar>], isNegated: Bool)

        func takes(_ scalar: Unicode.Scalar) -> Bool {
            switch self {
            case .run, .one: true
            case .literal(let own): own == scalar
            case .set(let ranges, let isNegated): ranges.contains { $0.contains(scalar) } != isNegated
            }
        }
    }

    private var pieces: [Piece] = []

    /// With `allowsSets`, `[0-9a]` is one of those characters, and `[!0-9]` any other.
    package init(_ pattern: String, allowsSets: Bool = false) {
        var rest = ArraySlice(pattern.unicodeScalars)
        while let scalar = rest.popFirst() {
            switch scalar {
            case "*": pieces.append(.run)
            case "?": pieces.append(.one)
            case "\\": pieces.append(.literal(rest.popFirst() ?? scalar))
            case "[" where allowsSets: pieces.append(Self.takeSet(from: &rest) ?? .literal(scalar))
            default: pieces.append(.literal(scalar))
            }
        }
    }

    package func matches(_ text: String) -> Bool {
        let scalars = text.unicodeScalars
        var piece = 0
        var position = scalars.startIndex
        // Where to go on if the last run must take one more character.
        var retry: (piece: Int, position: String.Index)?
        while position < scalars.endIndex {
            if piece < pieces.count, case .run = pieces[piece] {
                piece += 1
                if piece == pieces.count { return true }
                retry = (piece, position)
            } else if piece < pieces.count, pieces[piece].takes(scalars[position]) {
                piece += 1
                position = scalars.index(after: position)
            } else if let last = retry {
                piece = last.piece
                position = scalars.index(after: last.position)
                retry = (piece, position)
            } else {
                return false
            }
        }
        return pieces[piece...].allSatisfy { $0 == .run }
    }

    private static func takeSet(from rest: inout ArraySlice<Unicode.Scalar>) -> Piece? {
        let isNegated = rest.first == "!" || rest.first == "^"
        var members = rest.dropFirst(isNegated ? 1 : 0)
        guard let close = members.dropFirst().firstIndex(of: "]") else { return nil }
        rest = rest[(close + 1)...]
        members = members[..<close]
        var ranges: [ClosedRange<Unicode.Scalar>] = []
        while let low = members.popFirst() {
            let high = members.first == "-" ? members.dropFirst().first : nil
            if high != nil { members = members.dropFirst(2) }
            ranges.append(low...max(low, high ?? low))
        }
        return .set(ranges, isNegated: isNegated)
    }
}
