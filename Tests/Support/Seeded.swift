import Foundation
import Text

/// Random numbers that are the same in every run.
struct Seeded: RandomNumberGenerator {
    /// `make fuzz` raises it.
    static let scale = ProcessInfo.processInfo.environment["FUZZ_SCALE"].flatMap { Int($0) } ?? 1

    private var digest = Digest()

    init(_ seed: Int) { digest.add(seed) }

    mutating func next() -> UInt64 {
        digest.add(1)
        return UInt64(truncatingIfNeeded: digest.value)
    }

    mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }

    mutating func chance(_ percent: Int) -> Bool { number(1...100) <= percent }

    mutating func pick<Element>(_ elements: [Element]) -> Element { elements[number(0...elements.count - 1)] }

    /// A sample with a few bytes dropped, doubled, changed or taken from another sample.
    mutating func mutation(of samples: [String]) -> [UInt8] {
        var bytes = Array(pick(samples).utf8)
        for _ in 0..<number(1...4) {
            let start = number(0...bytes.count)
            let range = start..<min(bytes.count, start + number(0...6))
            let donor = Array(pick(samples).utf8)
            let (doubled, borrowed) = (
                Array(bytes[range]) + Array(bytes[range]), Array(donor.dropFirst(number(0...donor.count)).prefix(12))
            )
            let options: [[UInt8]] = [
                [], doubled, [UInt8(number(0...255))], borrowed, Array("99999999999999999999".utf8),
            ]
            bytes.replaceSubrange(range, with: pick(options))
        }
        return bytes
    }
}

func numberedLines(_ count: Int, _ word: String = "line") -> String { (0..<count).map { "\(word) \($0)\n" }.joined() }
