import Diagnostics
import Testing

/// Gives a parser mutated samples. It may refuse them with a `Failure`; it may not trap or throw anything else.
func fuzz(_ samples: [String], rounds: Int = 1500, _ parse: (ArraySlice<UInt8>) throws -> Void) throws {
    var random = Seeded(samples.count)
    let accepted = try (0..<rounds * Seeded.scale).count { _ in
        try expectSuccessOrRemedy { try parse(random.mutation(of: samples)[...]) }
    }
    #expect(accepted > rounds / 100)
}

/// Returns whether `work` succeeded.
@discardableResult func expectSuccessOrRemedy(_ work: () throws -> Void) throws -> Bool {
    do {
        try work()
        return true
    } catch let failure as Failure {
        #expect(!failure.remedy.isEmpty && !failure.remedy.contains("bug"), "\(failure)")
        return false
    }
}
