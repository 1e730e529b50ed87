import Testing

@testable import GitSource
@testable import Support

@Suite struct GitOutputFuzzTests {
    @Test func gitOutput() throws {
        let (one, zero) = (String(repeating: "1", count: 40), String(repeating: "0", count: 40))
        let header = "\(one)\0\(one) \(one)\0Ada\0a@x\017 17 -0130\0Ben\0b@x\0 \0Subject\n\0"
        try fuzz([
            header, header + "\n:000000 160000 \(zero) \(one) A\0a\0:100644 100644 \(one) \(one) R100\0a\0b\0" + header,
        ]) { bytes in
            var output = DiffTreeOutput(bytes)
            var changes: [RawChange] = []
            while try output.next(addingChangesTo: &changes) != nil {}
        }
    }
}
