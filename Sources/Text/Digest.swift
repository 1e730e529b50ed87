/// A 64-bit summary of values that is the same in every run, unlike `Hasher`'s. It detects change; it is no signature.
package struct Digest: Hashable, Sendable {
    package private(set) var value = 0x243F_6A88_85A3_08D3

    package init() {}

    package init(of texts: [String]) {
        for text in texts { add(text) }
    }

    package mutating func add(_ number: Int) {
        var mixed = UInt64(truncatingIfNeeded: value) &* 0x9E37_79B9_7F4A_7C15 &+ UInt64(truncatingIfNeeded: number)
        mixed = (mixed ^ (mixed >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        value = Int(truncatingIfNeeded: mixed ^ (mixed >> 31))
    }

    package mutating func add(_ number: Int?) { add(number ?? .min) }

    package mutating func add(_ flag: Bool) { add(flag ? 1 : 0) }

    package mutating func add(_ text: String?) {
        guard var text else { return add(-1) }
        text.withUTF8 { bytes in
            let raw = UnsafeRawBufferPointer(bytes)
            add(raw.count)
            var offset = 0
            while offset + 8 <= raw.count {
                add(Int(littleEndian: raw.loadUnaligned(fromByteOffset: offset, as: Int.self)))
                offset += 8
            }
            add(raw[offset...].reduce(0) { $0 << 8 | Int($1) })
        }
    }

    /// Ten lower-case letters and digits, for file names.
    package var tag: String {
        let length = 10
        let digits = String(UInt64(truncatingIfNeeded: value), radix: 36)
        return String((String(repeating: "0", count: length) + digits).suffix(length))
    }
}
