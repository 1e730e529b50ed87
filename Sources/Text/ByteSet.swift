/// Bytes to look for. Its table is never freed, so that threads can read it without contending for a reference count.
package struct ByteSet: Sendable {
    private nonisolated(unsafe) let table = UnsafeMutablePointer<UInt8>.allocate(capacity: 256)

    package init(where isMember: (UInt8) -> Bool) {
        for byte in 0...UInt8.max { table[Int(byte)] = isMember(byte) ? 1 : 0 }
    }

    package func occurs(in text: String) -> Bool {
        var text = text
        return text.withUTF8 { position(in: $0) } != nil
    }

    package func position(in bytes: ArraySlice<UInt8>, from start: Int) -> Int? {
        let skipped = start - bytes.startIndex
        return bytes.withUnsafeBufferPointer { position(in: $0.extracting(skipped...)) }.map { start + $0 }
    }

    @inline(__always) func position(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        func test(_ index: Int) -> UInt8 { table[Int(bytes[index])] }
        var index = 0
        // Most text has none, so four bytes share a branch.
        while index &+ 4 <= bytes.count, test(index) | test(index &+ 1) | test(index &+ 2) | test(index &+ 3) == 0 {
            index &+= 4
        }
        while index < bytes.count, test(index) == 0 { index &+= 1 }
        return index < bytes.count ? index : nil
    }
}
