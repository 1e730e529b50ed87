/// How badly a place between two lines suits as the start or end of a hunk, by git's indent heuristic. The best places
/// are beside blank lines, and before lines that are little indented. The weights are git's.
struct BoundaryCost {
    private static let startOfFile = 1
    private static let endOfFile = 21
    private static let eachBlankBefore = -30
    private static let eachBlankAfter = -24
    private static let deeperIndent = (besideBlanks: 10, otherwise: -4)
    /// A line such as `else`, which is less indented than those before and after it.
    private static let newBlock = (besideBlanks: 17, otherwise: 24)
    private static let endOfBlock = (besideBlanks: 17, otherwise: 23)
    /// What it is worth to be less indented, by however much.
    private static let indentWeight = 60

    private static let tabWidth = 8
    private static let indentLimit = 200
    /// After so many blank lines, git supposes a line that is not indented.
    private static let blankLimit = 20

    private var indent: Int
    private var penalty: Int

    /// `text` is what `lines` was read from. `line` may be the one after the last.
    init(before line: Int, in lines: NumberedText, text: [UInt8]) {
        func nearestText(from start: Int, step: Int) -> (blanks: Int, indent: Int?) {
            for blanks in 0..<Self.blankLimit {
                let position = start + step * blanks
                guard (0..<lines.lineCount).contains(position) else { return (blanks, nil) }
                if let indent = Self.indent(of: text[lines.bytes(ofLine: position)]) { return (blanks, indent) }
            }
            return (Self.blankLimit, 0)
        }
        let own = line < lines.lineCount ? Self.indent(of: text[lines.bytes(ofLine: line)]) : nil
        let above = nearestText(from: line - 1, step: -1)
        let below = nearestText(from: line + 1, step: 1)
        let blanksAfter = own == nil ? 1 + below.blanks : 0
        indent = own ?? below.indent ?? -1
        penalty = Self.eachBlankBefore * above.blanks + Self.eachBlankAfter * blanksAfter
        if line == 0 { penalty += Self.startOfFile }
        if line == lines.lineCount { penalty += Self.endOfFile }
        guard indent >= 0, let indentAbove = above.indent, indent != indentAbove else { return }
        let weights =
            indent > indentAbove ? Self.deeperIndent : below.indent ?? 0 > indent ? Self.newBlock : Self.endOfBlock
        penalty += above.blanks + blanksAfter > 0 ? weights.besideBlanks : weights.otherwise
    }

    static func + (left: BoundaryCost, right: BoundaryCost) -> BoundaryCost {
        var sum = left
        sum.indent += right.indent
        sum.penalty += right.penalty
        return sum
    }

    func isNoWorse(than other: BoundaryCost) -> Bool {
        Self.indentWeight * (indent - other.indent).signum() + penalty <= other.penalty
    }

    /// Nil for a blank line.
    private static func indent(of line: ArraySlice<UInt8>) -> Int? {
        var width = 0
        for byte in line {
            switch Unicode.Scalar(byte) {
            case " ": width += 1
            case "\t": width += tabWidth - width % tabWidth
            case "\r", "\n": break
            default: return width
            }
            if width >= indentLimit { return indentLimit }
        }
        return nil
    }
}
