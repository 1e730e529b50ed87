import Text

/// A name and address under which commits were authored.
package struct IdentityUse: Sendable {
    package let raw: Identity
    /// After the mailmap that is already in force.
    package let mapped: Identity
    package let commitCount: Int

    package init(raw: Identity, mapped: Identity, commitCount: Int) {
        self.raw = raw
        self.mapped = mapped
        self.commitCount = commitCount
    }
}

extension Mailmap {
    /// For each set of names that look like one person, the lines that would join them under the most used name.
    package static func suggestions(for uses: [IdentityUse]) -> [[String]] {
        var leaders = Array(uses.indices)
        func leader(of index: Int) -> Int {
            var index = index
            while leaders[index] != index {
                leaders[index] = leaders[leaders[index]]
                index = leaders[index]
            }
            return index
        }
        let holders = Dictionary(
            grouping: uses.indices.flatMap { index in clues(in: uses[index].mapped).map { ($0, index) } }, by: \.0)
        for group in holders.values.map({ $0.map(\.1) }) {
            // An address that many names share is a service's, not a person's.
            guard Set(group.map { uses[$0].mapped.name.folded(.all) }).count <= 4 else { continue }
            for index in group { leaders[leader(of: index)] = leader(of: group[0]) }
        }
        return Dictionary(grouping: uses.indices, by: leader).values.compactMap { indices -> [String]? in
            let group = indices.map { uses[$0] }
            func rank(_ use: IdentityUse) -> (Int, Int, Int) {
                let total = group.filter { $0.mapped.name == use.mapped.name }.reduce(0) { $0 + $1.commitCount }
                return (use.mapped.name.contains(" ") ? 1 : 0, total, use.commitCount)
            }
            guard let main = group.max(by: { rank($0) < rank($1) })?.mapped, !main.email.isEmpty else { return nil }
            let lines = group.filter { $0.mapped.name != main.name }.map {
                "\(main.name) <\(main.email)> \($0.raw.name) <\($0.raw.email)>"
            }
            return lines.isEmpty ? nil : lines
        }.sorted { ($0[0].lowercased(), $0[0]) < ($1[0].lowercased(), $1[0]) }
    }

    private static let nicknames: [Substring: String] = [
        "alex": "alexander", "andy": "andrew", "ben": "benjamin", "bill": "william", "bob": "robert",
        "chris": "christopher", "dan": "daniel", "dave": "david", "greg": "gregory", "jeff": "jeffrey", "jim": "james",
        "joe": "joseph", "jon": "jonathan", "josh": "joshua", "kate": "katherine", "liz": "elizabeth",
        "matt": "matthew", "mike": "michael", "nick": "nicholas", "rob": "robert", "sam": "samuel", "steve": "steven",
        "tim": "timothy", "tom": "thomas", "will": "william",
    ]

    private static func clues(in identity: Identity) -> [String] {
        let words = identity.name.folded(.all).split { !$0.isLetter && !$0.isNumber }
        var clues = words.isEmpty ? [] : ["name " + words.joined(), "words " + words.sorted().joined(separator: " ")]
        if words.count > 1, let whole = nicknames[words[0]] {
            clues.append("name " + whole + words.dropFirst().joined())
        }
        // Someone who commits under their login is called what their no-reply address says.
        if let login = identity.gitHubLogin { clues.append("name " + login.filter { $0.isLetter || $0.isNumber }) }
        guard !Identity.isPlaceholder(address: identity.email) else { return clues }
        let parts = identity.email.lowercased().split(separator: "@")
        // Only the number in a GitHub address survives a change of login.
        let account = parts[1] == "users.noreply.github.com" ? parts[0].prefix { $0 != "+" } : parts[0]
        clues.append("address \(account)@\(parts[1])")
        return clues
    }
}
