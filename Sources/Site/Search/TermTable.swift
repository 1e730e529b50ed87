import Rendering
import Text

/// The terms of some commits, each with the numbers of the commits that have it.
///
/// A history has millions of words, so no word becomes a `String`: the terms lie end to end in one array of bytes.
struct TermTable {
    /// A run of terms in the order of their bytes, as a JSON list.
    struct Shard {
        /// No term in it is less, and every term of the shards before it is. Nil if it has none.
        var firstTerm: String?
        var json: ArraySlice<UInt8> = "[]".bytes
    }

    private struct Term {
        let place: Range<Int>
        let hash: UInt64
        var lastCommit: Int32 = -1
        var commitCount: Int32 = 0
    }

    private static let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)
    private static let base = 32
    private static let noTerm: Int32 = -1

    private var spellings: [UInt8] = []
    private var terms: [Term] = []
    /// An open hash table of positions in `terms`, at most half full.
    private var slots = [Int32](repeating: noTerm, count: 1024)
    /// The terms of each commit in turn.
    private var uses: [Int32] = []
    private var commitEnds: [Int] = []

    mutating func add(_ term: String) { add(0..<term.utf8.count, of: Array(term.utf8)) }

    /// Gives the current commit a term.
    mutating func add(_ range: Range<Int>, of bytes: [UInt8]) {
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for index in range { hash = (hash ^ UInt64(bytes[index])) &* 0x100_0000_01B3 }
        var slot = firstSlot(for: hash)
        while slots[slot] != Self.noTerm, !isTerm(Int(slots[slot]), range, of: bytes, hash: hash) {
            slot = (slot + 1) & (slots.count - 1)
        }
        if slots[slot] == Self.noTerm {
            slots[slot] = Int32(terms.count)
            terms.append(Term(place: spellings.count..<spellings.count + range.count, hash: hash))
            spellings += bytes[range]
        }
        let term = Int(slots[slot])
        guard terms[term].lastCommit != commitEnds.count else { return }
        terms[term].lastCommit = Int32(commitEnds.count)
        terms[term].commitCount += 1
        uses.append(Int32(term))
        if terms.count * 2 > slots.count { grow() }
    }

    mutating func endCommit() { commitEnds.append(uses.count) }

    /// Exactly `count` shards of about one size.
    ///
    /// A term is written as one digit for how much of the term before it repeats, then the gaps between its commits, a
    /// space, and the rest of its letters. A gap is in base 32, lowest digit first, with 32 added to all but the last.
    func shards(count: Int) -> [Shard] {
        let order = sortedTerms()
        let (commits, ends) = commitsOfTerms()
        func weight(_ term: Int) -> Int { terms[term].place.count + Int(terms[term].commitCount) }
        var remainingWeight = order.reduce(0) { $0 + weight($1) }
        var remaining = order[...]
        return (0..<count).map { number in
            guard let first = remaining.first else { return Shard() }
            let goal = remainingWeight - remainingWeight / (count - number)
            let members = remaining.prefix { term in
                guard term == first || remainingWeight > goal else { return false }
                remainingWeight -= weight(term)
                return true
            }
            remaining = remaining.dropFirst(members.count)
            let output = TextBuffer()
            var previous = spellings[0..<0]
            output.append(list: members) { term in
                let spelling = spellings[terms[term].place]
                write(
                    spelling, after: previous, in: commits[..<ends[term]].suffix(Int(terms[term].commitCount)), output)
                previous = spelling
            }
            return Shard(firstTerm: spellings[terms[first].place].text, json: output.bytes)
        }
    }

    private func write(
        _ spelling: ArraySlice<UInt8>, after previous: ArraySlice<UInt8>, in commits: ArraySlice<Int32>,
        _ output: TextBuffer
    ) {
        let digits = Self.digits
        // Only ASCII is as long in bytes as it is in JavaScript.
        let longest = min(digits.count - 1, spelling.count, previous.count)
        var shared = 0
        while shared < longest, case let byte = spelling[spelling.startIndex + shared], byte < 0x80,
            byte == previous[previous.startIndex + shared]
        {
            shared += 1
        }
        output.append(byte: .ascii("\""))
        output.append(byte: digits[shared])
        var last: Int32 = 0
        for commit in commits {
            var gap = Int(commit - last)
            while gap >= Self.base {
                output.append(byte: digits[Self.base + gap % Self.base])
                gap /= Self.base
            }
            output.append(byte: digits[gap])
            last = commit
        }
        output.append(byte: .space)
        output.append(spelling.dropFirst(shared), escaping: .json)
        output.append(byte: .ascii("\""))
    }

    private func sortedTerms() -> [Int] {
        // The first eight bytes settle most comparisons.
        let keyed = terms.indices.map { term in
            let start = spellings[terms[term].place].prefix(8)
            return (key: start.reduce(0) { $0 << 8 | UInt64($1) } << (8 * (8 - start.count)), term: term)
        }
        return keyed.sorted {
            $0.key != $1.key
                ? $0.key < $1.key
                : spellings[terms[$0.term].place].lexicographicallyPrecedes(spellings[terms[$1.term].place])
        }.map(\.term)
    }

    /// The commits of each term in turn, and where those of each end.
    private func commitsOfTerms() -> (commits: [Int32], ends: [Int]) {
        var next: [Int] = []
        var total = 0
        for term in terms {
            next.append(total)
            total += Int(term.commitCount)
        }
        var commits = [Int32](repeating: 0, count: total)
        var start = 0
        for (commit, end) in commitEnds.enumerated() {
            for term in uses[start..<end] {
                commits[next[Int(term)]] = Int32(commit)
                next[Int(term)] += 1
            }
            start = end
        }
        return (commits, next)
    }

    private func firstSlot(for hash: UInt64) -> Int { Int(truncatingIfNeeded: hash ^ hash >> 32) & (slots.count - 1) }

    private func isTerm(_ term: Int, _ range: Range<Int>, of bytes: [UInt8], hash: UInt64) -> Bool {
        let place = terms[term].place
        guard terms[term].hash == hash, place.count == range.count else { return false }
        for offset in 0..<range.count where spellings[place.lowerBound + offset] != bytes[range.lowerBound + offset] {
            return false
        }
        return true
    }

    private mutating func grow() {
        slots = Array(repeating: Self.noTerm, count: slots.count * 4)
        for term in terms.indices {
            var slot = firstSlot(for: terms[term].hash)
            while slots[slot] != Self.noTerm { slot = (slot + 1) & (slots.count - 1) }
            slots[slot] = Int32(term)
        }
    }
}
