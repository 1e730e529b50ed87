import Text

/// The list, kept in the site's folder, of the files that we wrote there.
struct Manifest {
    struct Entry: Equatable {
        let fingerprint: Int
        let size: Int

        /// For a file that is ours but whose content is in doubt.
        static let unknown = Entry(fingerprint: 0, size: -1)
    }

    static let fileName = ".commitreport-manifest"
    private static let header = "commitreport manifest 1"

    var entries: [String: Entry] = [:]
    /// The entries' paths in order, and perhaps some that have since been removed.
    private(set) var paths: [String] = []
    /// What the whole site was made from; nil while it is being changed.
    var state: Int?

    init() {}

    /// Nil for a manifest that is cut short or not ours. Lines that name a path outside the site are dropped.
    init?(_ bytes: ArraySlice<UInt8>) {
        let lines = bytes.lines.map(\.trimmedAtEnd).filter { !$0.isEmpty }
        guard lines.first?.text == Self.header, let last = lines.last, last.has("end ", at: last.startIndex) else {
            return nil
        }
        state = Int(last.dropFirst(4).text)
        entries.reserveCapacity(lines.count)
        for line in lines.dropFirst().dropLast() {
            guard let first = line.position(of: .space, from: line.startIndex),
                let second = line.position(of: .space, from: first + 1),
                Address.isOurs(line[(second + 1)...]), let fingerprint = Int(line[..<first].text),
                let size = Int(line[(first + 1)..<second].text)
            else { continue }
            let path = line[(second + 1)...].text
            if entries.updateValue(Entry(fingerprint: fingerprint, size: size), forKey: path) == nil {
                paths.append(path)
            }
        }
    }

    /// Lists these files as ours, with contents unknown.
    mutating func claim(_ claimed: [String]) {
        paths += claimed.filter { entries.updateValue(.unknown, forKey: $0) == nil }
        paths.sort()
    }

    var text: TextBuffer {
        let output = TextBuffer()
        output.append(Self.header + "\n")
        for path in paths {
            guard let entry = entries[path] else { continue }
            for number in [entry.fingerprint, entry.size] {
                output.append(number: number)
                output.append(byte: .space)
            }
            output.append(path)
            output.append(byte: .newline)
        }
        output.append("end \(state.map(String.init) ?? "unfinished")\n")
        return output
    }
}
