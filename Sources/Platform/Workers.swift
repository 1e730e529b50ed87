import Foundation
import Synchronization

/// Work on a thread of its own. Dispatch's pool would stall here, since these threads block on pipes.
package final class Background<Value: Sendable>: Sendable {
    private let finished = NSCondition()
    /// Guarded by `finished`.
    private nonisolated(unsafe) var outcome: Result<Value, any Error>?
    /// Belongs to the thread once that has started.
    private nonisolated(unsafe) var work: (@Sendable () throws -> Value)?

    package init(_ work: @escaping @Sendable () throws -> Value) {
        self.work = work
        let thread = Thread { [self] in
            // What the work holds must be let go first. A store that outlived the run would not be closed.
            let result = self.work.take().map { Result(catching: $0) }
            finished.lock()
            outcome = result
            finished.broadcast()
            finished.unlock()
        }
        thread.stackSize = 8 << 20
        thread.start()
    }

    /// Waits for the work to end.
    package func value() throws -> Value {
        finished.lock()
        defer { finished.unlock() }
        while true {
            if let outcome { return try outcome.get() }
            finished.wait()
        }
    }
}

package enum Workers {
    package static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    /// Runs `work` for each item on up to `jobs` threads. The first error stops further items and is thrown.
    package static func map<Item: Sendable, Value: Sendable>(
        _ items: [Item], jobs: Int, _ work: @escaping @Sendable (Item) throws -> Value
    ) throws -> [Value] {
        let next = Atomic(0)
        let drain: @Sendable () throws -> [(index: Int, value: Value)] = {
            var results: [(Int, Value)] = []
            while case let index = next.add(1, ordering: .relaxed).oldValue, index < items.count {
                do {
                    results.append((index, try work(items[index])))
                } catch {
                    next.store(items.count, ordering: .relaxed)
                    throw error
                }
            }
            return results
        }
        let others = (0..<max(0, min(jobs, items.count) - 1)).map { _ in Background(drain) }
        let outcomes = [Result(catching: drain)] + others.map { Result(catching: $0.value) }
        var ordered = [Value?](repeating: nil, count: items.count)
        for outcome in outcomes {
            for (index, value) in try outcome.get() { ordered[index] = value }
        }
        return ordered.compactMap { $0 }
    }
}
