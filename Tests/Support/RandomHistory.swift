import Commits

/// Two repositories in memory that mostly grow, as real ones do, and now and then change in any other way.
struct RandomHistory {
    private static let regulars = ["Ada", "Ada", "Ada", "Ben", "Cléo", "x[bot]"]

    var random: Seeded
    var sources = [MemorySource(), MemorySource()]
    private var now = firstTime
    private var versionCount = 0

    init(seed: Int) {
        random = Seeded(seed)
        sources[1].identity = RepositoryIdentity(key: "example.org/team/lib", fullName: "team/lib", forge: nil)
    }

    /// New commits and perhaps a release, which no earlier commit can have foreseen.
    mutating func grow(_ number: Int, by count: Int = 1) throws {
        for _ in 0..<count { try add(to: number) }
        if random.chance(15) { tag(sources[number].branches["main"], in: number) }
    }

    /// One of the things that a night may bring.
    mutating func change(_ number: Int) throws {
        let known = sources[number].history().map(\.hash)
        switch known.isEmpty ? 0 : random.number(0...39) {
        case 0...17: try grow(number, by: random.number(1...3))
        case 18...27:
            let (tip, age) = (sources[number].branches["main"], random.pick([0, 3, 40, 900, 3000]) * 86400)
            let side = try add(to: number, at: now - age, parents: random.chance(90) ? [random.pick(known)] : [])
            try add(to: number, parents: [tip ?? side, side])
        case 28...30: tag(random.pick(known), in: number)
        case 31: sources[number].tags["latest"] = random.pick(known)
        case 32: sources[number].tags["v1.\(random.number(0...versionCount))"] = random.chance(50) ? nil : known[0]
        case 33: try add(to: number, parents: [random.pick(known)])
        case 34: sources[number].mailmap = random.pick(["", "Ada <ben@example.org>", "Émile <cléo@example.org>"])
        case 35...37:
            // A commit that names one which arrives only later.
            let later = try sources[number].add("Later", at: now, parents: [random.pick(known)], on: "side")
            try add(to: number, mentioning: later)
        case 38: try add(to: number, parents: Set(sources[number].branches.values).sorted())
        default:
            guard let root = sources[1 - number].history().first(where: \.parents.isEmpty) else { return }
            sources[number].commits[root.hash] = root
            try add(to: number, parents: Set([sources[number].branches["main"] ?? root.hash, root.hash]).sorted())
        }
    }

    private mutating func tag(_ hash: ObjectID?, in number: Int) {
        versionCount += 1
        sources[number].tags["v1.\(versionCount)"] = hash
    }

    private mutating func person() -> String {
        random.chance(80) ? random.pick(Self.regulars) : "Guest\(random.number(1...30))"
    }

    @discardableResult private mutating func add(
        to number: Int, at time: Int? = nil, parents: [ObjectID]? = nil, mentioning named: ObjectID? = nil
    ) throws -> ObjectID {
        now += random.pick([0, 3600, 40000, 86400, 400_000, 3_000_000])
        let files = (0..<random.number(0...3)).map {
            FileChange(
                path: random.pick(["", "src/", "src/a/", "src/b/", "vendor/"]) + "\($0)-\(random.number(1...20))",
                additions: random.number(0...9), deletions: random.number(0...2))
        }
        let known = sources[number].commits.keys.sorted()
        let mention = named ?? (known.isEmpty || random.chance(70) ? nil : random.pick(known))
        let credit = random.chance(25) ? person() : nil
        let hash = try sources[number].add(
            "Work on \(mention?.description.prefix(9) ?? "it")"
                + (credit.map { "\n\nCo-authored-by: \($0) <\($0.lowercased())@example.org>" } ?? ""),
            by: person(), at: time ?? now, files: random.chance(97) ? files : nil, parents: parents)
        if random.chance(15) {
            let name = person()
            let identity = Identity(name: name, email: "\(name.lowercased())@example.org")
            sources[number].commits[hash]?.committer = Signature(
                identity, time: random.chance(90) ? time ?? now : nil, offset: 0)
        }
        return hash
    }
}
