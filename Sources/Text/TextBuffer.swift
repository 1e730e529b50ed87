import Foundation

/// Growing UTF-8 output. Pages and exports are millions of short appends, for which `String` and `Array` are slow.
package final class TextBuffer {
    @exclusivity(unchecked) private var storage: UnsafeMutablePointer<UInt8>
    @exclusivity(unchecked) private var capacity: Int
    @exclusivity(unchecked) package private(set) var count = 0

    package init(capacity: Int = 256) {
        storage = .allocate(capacity: capacity)
        self.capacity = capacity
    }

    deinit { storage.deallocate() }

    package var text: String { withBytes { String(decoding: $0, as: UTF8.self) } }

    package var bytes: ArraySlice<UInt8> { withBytes { Array($0)[...] } }

    package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
        try body(UnsafeRawBufferPointer(start: storage, count: count))
    }

    package func removeAll() { count = 0 }

    package func append(byte: UInt8) {
        reserve(1)
        storage[count] = byte
        count += 1
    }

    package func append(_ text: String) {
        var text = text
        text.withUTF8 { append(raw: $0) }
    }

    package func append(_ bytes: ArraySlice<UInt8>) { bytes.withUnsafeBufferPointer { append(raw: $0) } }

    package func append(_ range: Range<Int>, of bytes: [UInt8]) {
        bytes.withUnsafeBufferPointer { append(raw: $0.extracting(range.clamped(to: $0.indices))) }
    }

    package func append(_ text: String, escaping escapes: Escapes) {
        var text = text
        text.withUTF8 { append(raw: $0, escaping: escapes) }
    }

    package func append(_ bytes: ArraySlice<UInt8>, escaping escapes: Escapes) {
        bytes.withUnsafeBufferPointer { append(raw: $0, escaping: escapes) }
    }

    /// Decimal digits, with zeros in front up to `width`.
    package func append(number: Int, width: Int = 1) {
        if number < 0 { append(byte: .ascii("-")) }
        var rest = number.magnitude
        var length = 1
        var probe = rest
        while probe >= 10 {
            probe /= 10
            length += 1
        }
        length = max(length, width)
        reserve(length)
        for offset in (0..<length).reversed() {
            storage[count + offset] = 48 + UInt8(truncatingIfNeeded: rest % 10)
            rest /= 10
        }
        count += length
    }

    package func append(raw bytes: UnsafeBufferPointer<UInt8>) {
        guard let base = bytes.baseAddress else { return }
        reserve(bytes.count)
        memcpy(storage + count, base, bytes.count)
        count += bytes.count
    }

    private func append(raw bytes: UnsafeBufferPointer<UInt8>, escaping escapes: Escapes) {
        var rest = bytes
        while let index = escapes.special.position(in: rest) {
            append(raw: rest.extracting(..<index))
            let length = escapes.write(startOf: rest.extracting(index...), to: self)
            rest = rest.extracting((index + length)...)
        }
        append(raw: rest)
    }

    @inline(__always) private func reserve(_ extra: Int) {
        if count + extra > capacity { grow(to: max(capacity * 2, count + extra)) }
    }

    private func grow(to newCapacity: Int) {
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: newCapacity)
        larger.update(from: storage, count: count)
        storage.deallocate()
        storage = larger
        capacity = newCapacity
    }
}
