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
        var people = DisjointSets(count: uses.count)
        let found = uses.indices.flatMap { index in clues(in: uses[index].mapped).map { (clue: $0, use: index) } }
        for holders in Dictionary(grouping: found, by: \.clue.text).values {
            let names = Set(holders.map { uses[$0.use].mapped.name.folded(.all) })
            guard names.count <= Identity.mostNamesOfOnePerson, holders.contains(where: \.clue.isTelling) else {
                continue
            }
            for holder in holders { people.join(holder.use, to: holders[0].use) }
        }
        return Dictionary(grouping: uses.indices) { people.root(of: $0) }.values.compactMap { indices -> [String]? in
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

    /// Something that two identities of one person may have in common.
    private struct Clue {
        let text: String
        /// False for a name of one word. Strangers share a first name, so it counts only where it equals a better clue.
        var isTelling = true
    }

    private static func clues(in identity: Identity) -> [Clue] {
        let words = identity.name.folded(.all).split { !$0.isLetter && !$0.isNumber }
        var clues = words.isEmpty ? [] : [Clue(text: "name " + words.joined(), isTelling: words.count > 1)]
        if words.count > 1 {
            clues.append(Clue(text: "words " + words.sorted().joined(separator: " ")))
            if let whole = nicknames[words[0]] {
                clues.append(Clue(text: "name " + whole + words.dropFirst().joined()))
            }
        }
        // Someone who commits under their login is called what their no-reply address says.
        if let login = identity.gitHubLogin {
            clues.append(Clue(text: "name " + login.filter { $0.isLetter || $0.isNumber }))
        }
        if !Identity.isPlaceholder(address: identity.email) {
            clues.append(Clue(text: "address " + Identity.account(ofAddress: identity.email)))
        }
        return clues
    }
}
