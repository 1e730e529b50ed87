/// Two versions of a file in which equal lines have equal numbers. It is quickest when each new version is the old one
/// of the pair before.
struct NumberedPair {
    /// The table is begun again once it takes this much, plus `tableSizePerByte` for each byte of the file.
    private static let tableSizeLimit = 16 << 20
    private static let tableSizePerByte = 8

    let old = NumberedText()
    let new = NumberedText()
    private var table = LineTable()
    /// The text that `old` was read from.
    private var lastOld: ArraySlice<UInt8> = []

    /// Forgets the lines seen so far, which another file has no use for.
    mutating func beginFile() {
        guard table.count > 0 else { return }
        table = LineTable()
        old.removeAll()
    }

    /// Returns the lines of each side that lie between those that both begin and end with.
    mutating func read(old oldText: ArraySlice<UInt8>, new newText: ArraySlice<UInt8>) -> Hunk {
        if table.size > Self.tableSizeLimit + Self.tableSizePerByte * newText.count { beginFile() }
        newText.withUnsafeBytes { newBytes in
            lastOld.withUnsafeBytes { new.read(Text(newBytes), like: old, whoseText: Text($0), in: &table) }
            oldText.withUnsafeBytes { old.read(Text($0), like: new, whoseText: Text(newBytes), in: &table) }
        }
        lastOld = oldText
        let (head, tail) = old.sharedEnds(with: new)
        return Hunk(old: head..<old.lineCount - tail, new: head..<new.lineCount - tail)
    }
}
