import SQLite
import Text

extension Snapshot {
    /// The ledger that was kept for such a site, if the history still tells all that has changed since.
    package func ledger(_ label: Ledger.Label) throws -> Ledger? {
        let found = try rows(
            """
            SELECT id, shared, token FROM ledger WHERE state = \(label.state) AND selection = \(label.selection)
            AND token + 1 >= (SELECT min(token) FROM history)
            """
        ) { (id: $0.int(), shared: $0.int(), token: $0.int()) }
        guard let (id, shared, token) = found.first else { return nil }
        var ledger = Ledger()
        (ledger.id, ledger.shared) = (id, shared)
        ledger.touched = try rows("SELECT commit_id, max(is_new) FROM touch WHERE token > \(token) GROUP BY 1") {
            ($0.int(), $0.flag())
        }
        try forEachRow("SELECT * FROM total WHERE ledger_id = \(id) ORDER BY 2 DESC, 3 DESC, 4 DESC, 5 DESC") { row in
            guard case (_, let kind?) = (row.int(), Ledger.Subject.Kind(rawValue: row.int())) else { return }
            let subject = Ledger.Subject(kind, of: row.int32(), in: row.int32())
            ledger.series[subject, default: []].append((row.int(), row.sums()))
        }
        return ledger
    }

    package func folders(in ledger: Ledger) throws -> [Place] { try places(in: ledger, where: "is_folder = 1") }

    /// The `limit` files with most commits, and any that tie with the last.
    package func busiestFiles(in ledger: Ledger, limit: Int) throws -> [Place] {
        try places(
            in: ledger,
            where: """
                is_folder = 0 AND commit_count >= (SELECT min(commit_count) FROM (
                    SELECT commit_count FROM place WHERE ledger_id = \(ledger.id) AND is_folder = 0
                    ORDER BY 1 DESC LIMIT \(limit)))
                """)
    }

    package func fileCount(in ledger: Ledger) throws -> Int {
        try rows("SELECT count(*) FROM place WHERE ledger_id = \(ledger.id) AND is_folder = 0") { $0.int() }[0]
    }

    /// The files with these path ids that are not excluded, with the totals that the ledger has for them.
    package func files(_ pathIDs: [Int], in ledger: Ledger) throws -> [Place] {
        try rows(
            """
            SELECT p.id, p.repository_id, p.path, commit_count, additions, deletions, authors
            FROM \(.table(of: pathIDs)) batch CROSS JOIN path p ON p.id = batch.value
            LEFT JOIN place ON ledger_id = \(ledger.id) AND is_folder = 0 AND number = p.id
            WHERE p.id NOT IN excluded_path
            """
        ) { $0.place() }
    }

    private func places(in ledger: Ledger, where condition: SQL) throws -> [Place] {
        try rows(
            """
            SELECT number, repository_id, path, commit_count, additions, deletions, authors FROM place
            WHERE ledger_id = \(ledger.id) AND \(condition) ORDER BY number
            """
        ) { $0.place() }
    }

    /// Has the store keep the ledger, with the places that changed, once this read is over. It takes the place of the
    /// one for `formerState`.
    package func keep(
        _ ledger: Ledger, files: [Place], folders: [Place], as label: Ledger.Label, after formerState: Int?
    )
        throws
    {
        let (pass, token) = try connection.use {
            (try $0.int("SELECT pass FROM derivation"), try History($0).nextToken() - 1)
        }
        func save(in connection: Connection) throws {
            // Another run may have got there first, or have derived everything again under other ids.
            guard try pass == connection.int("SELECT pass FROM derivation"),
                let id = try ledger.saveRow(as: label, after: formerState, token: token, in: connection)
            else { return }
            try ledger.saveSums(as: id, in: connection)
            try Place.save(files, areFolders: false, inLedger: id, in: connection)
            try Place.save(folders, areFolders: true, inLedger: id, in: connection)
        }
        laterWrites.update { $0.append(save) }
    }
}

extension Ledger {
    /// One for each site that is built from the store, in practice.
    private static let keptCount = 8

    /// Returns the row's id, unless the row that this ledger continues is gone.
    fileprivate func saveRow(as label: Label, after formerState: Int?, token: Int, in connection: Connection) throws
        -> Int?
    {
        if let id {
            return try connection.int(
                """
                UPDATE OR IGNORE ledger SET state = \(label.state), token = \(token)
                WHERE id = \(id) AND state = \(formerState) RETURNING id
                """)
        }
        try connection.run(
            """
            DELETE FROM ledger WHERE state IN (\(label.state), \(formerState))
            OR id IN (SELECT id FROM ledger ORDER BY token DESC, id DESC LIMIT -1 OFFSET \(Self.keptCount - 1))
            """)
        return try connection.int(
            "INSERT INTO ledger VALUES (NULL, \(label.state), \(label.selection), \(shared), \(token)) RETURNING id")
    }

    fileprivate func saveSums(as id: Int, in connection: Connection) throws {
        let rows = Inserter("INSERT OR REPLACE INTO total", in: connection)
        // SQLite is quickest with rows in the order of their key.
        let keys = unsaved.map { ($0.subject.kind.rawValue, $0.subject.owner, $0.subject.repositoryID, $0.period) }
        for index in keys.indices.sorted(by: { keys[$0] < keys[$1] }) {
            let (subject, period, sums) = unsaved[index]
            try rows.add(
                id, subject.kind.rawValue, Int(subject.owner), Int(subject.repositoryID), period, sums.commitCount,
                sums.mergeCount, sums.uncounted, sums.fileCount, sums.additions, sums.deletions, sums.firstDate,
                sums.lastDate, sums.authorCount, sums.dayCount, sums.newcomerCount, sums.digest)
        }
        try rows.flush()
    }
}

extension Place {
    fileprivate static func save(_ places: [Place], areFolders: Bool, inLedger id: Int, in connection: Connection)
        throws
    {
        let rows = Inserter("INSERT OR REPLACE INTO place", in: connection)
        for place in places {
            let authors = TextBuffer(capacity: 8 * place.authors.count)
            for number in place.authors.flatMap({ [$0, $1] }) {
                authors.append(number: Int(number))
                authors.append(byte: .space)
            }
            try rows.add(
                id, areFolders, place.number, Int(place.repositoryID), place.path, place.commitCount, place.additions,
                place.deletions, authors.text)
        }
        try rows.flush()
    }
}

extension Statement {
    fileprivate func sums() -> Sums {
        var sums = Sums()
        (sums.commitCount, sums.mergeCount, sums.uncounted, sums.fileCount) = (int(), int(), int(), int())
        (sums.additions, sums.deletions, sums.firstDate, sums.lastDate) = (int(), int(), optionalInt(), optionalInt())
        (sums.authorCount, sums.dayCount, sums.newcomerCount, sums.digest) = (int(), int(), int(), int())
        return sums
    }

    fileprivate func place() -> Place {
        var place = Place(number: int(), repositoryID: int32(), path: text())
        (place.commitCount, place.additions, place.deletions) = (int(), int(), int())
        let numbers = withBytes { text in
            text.split(separator: .space).map { $0.reduce(Int32(0)) { $0 &* 10 &+ Int32($1 &- .ascii("0")) } }
        }
        for index in stride(from: 1, to: numbers.count, by: 2) { place.authors[numbers[index - 1]] = numbers[index] }
        return place
    }
}
