import Foundation
import Platform
import Testing

@testable import Support

@Suite struct BackgroundTests {
    private final class SlowToClose: Sendable {
        let isClosed: Serialized<Bool>

        init(isClosed: Serialized<Bool>) { self.isClosed = isClosed }

        deinit {
            usleep(50_000)
            isClosed.update { $0 = true }
        }
    }

    @Test func whatTheWorkHoldsIsClosedBeforeItsValueArrives() throws {
        let isClosed = Serialized(false)
        func start() -> Background<Void> {
            Background { [held = SlowToClose(isClosed: isClosed)] in withExtendedLifetime(held) { _ = usleep(50_000) } }
        }
        try start().value()
        #expect(isClosed.update { $0 })
    }
}
